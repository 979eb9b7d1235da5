package formats

import (
	"bytes"
	"fmt"
	"iter"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/textfile"
)

// A statement is a line of an OBJ or MTL file, with those that a backslash joins to it.
type statement struct {
	keyword string
	// rest is what follows the keyword, with any comment, since a name may have a "#" in it.
	rest string
	pos  diag.Pos
}

// statements returns those of a file, whose name is only for their positions.
func statements(file string, data []byte) (iter.Seq[statement], error) {
	data = bytes.TrimRight(textfile.Decode(data), "\x00\x1a") // Some programs end a file with a zero, or with DOS's mark.
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, diag.Errorf(diag.Pos{}, "it is not UTF-8 text").WithHint("export it as Wavefront OBJ, or save it as UTF-8")
	}
	if err := refuseLFSPointer(data); err != nil {
		return nil, err
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	text += "\n\n" // An empty line ends a last statement that has a backslash.
	return func(yield func(statement) bool) {
		var joined strings.Builder
		number := 0
		for line := range strings.Lines(text) {
			number++
			if content, continues := cutContinuation(line); continues {
				joined.WriteString(content)
				joined.WriteByte(' ')
				continue
			}
			whole := line
			if joined.Len() > 0 {
				whole = joined.String() + line
				joined.Reset()
			}
			s := statement{pos: diag.Pos{File: file, Line: number, Source: strings.TrimSpace(line[:min(len(line), 200)])}}
			s.keyword, s.rest = cutWord(whole)
			if s.keyword != "" && (s.keyword[0] != '#' || s.keyword == polypaintKeyword) && !yield(s) {
				return
			}
		}
	}, nil
}

// cutContinuation takes a final backslash for one that joins lines if it follows a space or a number.
// Any other ends a Windows folder, which exporters write for a texture that has no file.
func cutContinuation(line string) (content string, continues bool) {
	content, continues = strings.CutSuffix(withoutComment(line), `\`)
	if !continues {
		return content, false
	}
	last := content[strings.LastIndexAny(content, " \t")+1:]
	return content, last == "" || numeric.MatchString(last)
}

// numeric matches a number, or a face's corner.
var numeric = regexp.MustCompile(`^[-+.]*\d[-+.\deE/]*$`)

func withoutComment(text string) string {
	content, _, _ := strings.Cut(text, "#")
	return strings.TrimSpace(content)
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

// appendWords adds the words before any comment, until there are the most that are wanted.
func (s *statement) appendWords(words []string, most int) []string {
	for word := range strings.FieldsSeq(withoutComment(s.rest)) {
		if len(words) == most {
			break
		}
		words = append(words, word)
	}
	return words
}

// readings returns what a name may be: with its "#", as in "Material #25", and without.
func readings(name string) [2]string { return [2]string{name, withoutComment(name)} }

// readNumbers fills the start of a list, with as many words as fit.
func readNumbers(to []float32, words []string) error {
	for i, word := range words[:min(len(words), len(to))] {
		v, err := strconv.ParseFloat(word, 32)
		switch {
		case strings.Contains(word, ","):
			return fmt.Errorf("%.40q has a decimal comma, where a point is needed", word)
		case err != nil || math.IsNaN(v) || math.IsInf(v, 0):
			return fmt.Errorf("%.40q is not a finite number", word)
		}
		to[i] = float32(v)
	}
	return nil
}
