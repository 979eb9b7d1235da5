package gltf

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/textfile"
)

const exportHint = "export it again as glTF 2.0"

// corrupt is the error for a file that breaks the specification.
func corrupt(format string, args ...any) *diag.Diagnostic {
	return diag.Errorf(diag.Pos{}, format, args...).WithHint(exportHint)
}

// tooLarge is the error for a file that is past a limit.
func tooLarge(limit int, what string) error {
	return diag.Errorf(diag.Pos{}, "a model may have at most %d %s", limit, what).WithHint("simplify it, or split it into several files")
}

func isBinary(data []byte) bool { return bytes.HasPrefix(data, []byte("glTF")) }

// split returns the JSON of a file, and the buffer that follows it in a .glb.
func split(data []byte) (text, blob []byte, err error) {
	const header, framing = 12, 8 // A chunk starts with its length and its type.
	if !isBinary(data) {
		return textfile.Decode(data), nil, nil
	}
	if len(data) < header+framing || int64(binary.LittleEndian.Uint32(data[8:])) > int64(len(data)) {
		return nil, nil, corrupt("it is cut short")
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, corrupt("it is version %d of glTF, and only 2 is read", version)
	}
	for rest := data[header:]; len(rest) >= framing && blob == nil; {
		length, kind := int64(binary.LittleEndian.Uint32(rest)), string(rest[4:framing])
		if length > int64(len(rest)-framing) {
			return nil, nil, corrupt("it is cut short")
		}
		switch chunk := rest[framing : framing+length]; {
		case text == nil && kind != "JSON":
			return nil, nil, corrupt("its first chunk is not JSON")
		case text == nil:
			text = chunk
		case kind == "BIN\x00":
			blob = chunk
		}
		rest = rest[framing+length:]
	}
	return textfile.Decode(bytes.TrimRight(text, "\x00")), blob, nil
}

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
	at := func(offset int64) (pos diag.Pos) {
		if hasLines {
			pos.Line = 1 + bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n"))
		}
		return pos
	}
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case isSyntax:
		return nil, diag.Errorf(at(syntax.Offset), "its JSON is broken: %v", syntax).WithHint(exportHint)
	case version != "" && !strings.HasPrefix(version, "2"):
		return nil, corrupt("it is version %.20s of glTF, and only 2 is read", version)
	case least != "" && least != "2.0":
		return nil, corrupt("it needs version %.20s of glTF, and only 2.0 is read", least)
	case isMistyped:
		return nil, diag.Errorf(at(mistyped.Offset), "its %.80s cannot be this %.40s", strings.TrimPrefix(mistyped.Field, "document."), mistyped.Value).WithHint(exportHint)
	case err != nil:
		return nil, corrupt("%v", err)
	case version == "":
		return nil, corrupt("it has no asset.version, so it is not a glTF 2.0 file")
	}
	return &d.document, nil
}
