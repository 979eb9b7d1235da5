package gltf

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
)

// maxValues bounds the memory that JSON can ask for, since two bytes of it can be an object of a hundred.
const maxValues = 1 << 21

// parse decodes the JSON. Its errors have lines if the file is text.
func parse(text []byte, hasLines bool) (*document, error) {
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return nil, diag.Errorf(diag.Pos{}, "it is not a glTF file").WithHint("export it as glTF 2.0: renaming a file does not convert it")
	}
	if bytes.Count(text, []byte(",")) > maxValues {
		return nil, tooLarge(maxValues, "values in its JSON")
	}
	var d struct {
		document
		Asset struct{ Version, MinVersion any }
	}
	err := json.Unmarshal(text, &d)
	version, _ := d.Asset.Version.(string)
	least, _ := d.Asset.MinVersion.(string)
	at := func(offset int, format string, args ...any) error {
		fault := corrupt(format, args...)
		if hasLines {
			fault.Line = 1 + bytes.Count(text[:min(offset, len(text))], []byte("\n"))
		}
		return fault
	}
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err)
	bad, isBad := errors.AsType[*badValue](err)
	switch major, _, _ := strings.Cut(version, "."); {
	case isSyntax:
		return nil, at(int(syntax.Offset), "its JSON is broken: %v", syntax)
	case version != "" && major != "2":
		return nil, corrupt("it is version %.20s of glTF, and only 2 is read", version)
	case least != "" && least != "2.0":
		return nil, corrupt("it needs version %.20s of glTF, and only 2.0 is read", least)
	case isMistyped:
		return nil, at(int(mistyped.Offset), "%.200s cannot be this %.40s", pathTo(text, int(mistyped.Offset)), mistyped.Value)
	case isBad:
		offset := bad.offsetIn(text)
		return nil, at(offset, "%.200s %v", pathTo(text, offset+1), bad)
	case err != nil:
		return nil, corrupt("%v", err)
	case version == "":
		return nil, corrupt("it has no asset.version, so it is not a glTF 2.0 file")
	}
	return &d.document, nil
}

// A badValue is JSON that one of the document's types has refused.
type badValue struct {
	text   []byte
	wanted string
}

func (b *badValue) Error() string {
	var compact bytes.Buffer
	_ = json.Compact(&compact, b.text) // It has been parsed once.
	return fmt.Sprintf("must be %s, and is %.200s", b.wanted, &compact)
}

// offsetIn returns where the value starts. Package json does not say, but hands over a slice of the whole.
func (b *badValue) offsetIn(whole []byte) int {
	if offset := cap(whole) - cap(b.text); offset >= 0 && offset < len(whole) && &whole[offset] == &b.text[0] {
		return offset
	}
	return max(bytes.Index(whole, b.text), 0)
}

// pathTo names the first value of valid JSON whose first token reaches an offset, as in nodes[3].mesh.
func pathTo(text []byte, offset int) string {
	type level struct {
		object bool
		key    json.Token
		// count has an array's values so far, or an object's keys and values.
		count int
	}
	var open []level
	d := json.NewDecoder(bytes.NewReader(text))
	d.UseNumber()
	for token, err := d.Token(); err == nil; token, err = d.Token() {
		if token == json.Delim('}') || token == json.Delim(']') {
			open = open[:len(open)-1]
			continue
		}
		if len(open) > 0 {
			in := &open[len(open)-1]
			in.count++
			if in.object && in.count%2 == 1 {
				in.key = token
				continue
			}
		}
		if int(d.InputOffset()) >= offset {
			break
		}
		if opener, opens := token.(json.Delim); opens {
			open = append(open, level{object: opener == '{'})
		}
	}
	var path []byte
	for _, in := range open {
		if in.object {
			path = fmt.Appendf(path, ".%s", in.key)
		} else {
			path = fmt.Appendf(path, "[%d]", in.count-1)
		}
	}
	return strings.TrimPrefix(string(path), ".")
}
