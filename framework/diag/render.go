package diag

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// excerptWidth bounds the source shown, since a generated file can be one line.
const excerptWidth = 120

// Render returns the diagnostic as people read it: the first line, the source
// line with a caret, the notes and the hint.
func (d *Diagnostic) Render() string {
	var b strings.Builder
	b.WriteString(d.Error() + "\n")
	if d.Source != "" {
		line, caret := excerpt(d.Source, d.Column)
		gutter := fmt.Sprintf("%5d", d.Line)
		fmt.Fprintf(&b, "%s | %s\n", gutter, line)
		if d.Column > 0 {
			fmt.Fprintf(&b, "%*s | %*s^\n", len(gutter), "", caret, "")
		}
	}
	for _, note := range d.Notes {
		fmt.Fprintf(&b, "  note: %s\n", Printable(note))
	}
	if d.Hint != "" {
		fmt.Fprintf(&b, "  hint: %s\n", Printable(d.Hint))
	}
	return b.String()
}

// excerpt returns the part of a line around a column, and the caret's offset in it.
func excerpt(source string, column int) (string, int) {
	source, column = around(source, column)
	line := []rune(strings.ReplaceAll(source, "\t", " "))
	at := min(max(column-1, 0), len(line))
	start := max(0, min(at-excerptWidth/2, len(line)-excerptWidth))
	end := min(len(line), start+excerptWidth)
	before, after := Printable(string(line[start:at])), Printable(string(line[at:end]))
	if start > 0 {
		before = "…" + before
	}
	if end < len(line) {
		after += "…"
	}
	return before + after, len([]rune(before))
}

// around trims a line to somewhat more than an excerpt, so that a thousand errors in
// one long line do not each decode all of it.
func around(source string, column int) (string, int) {
	const margin = 2 * excerptWidth
	for column > 2*margin && len(source) > 2*margin*utf8.UTFMax {
		step := min(column-margin, len(source)-margin*utf8.UTFMax)
		for step > 1 && !utf8.RuneStart(source[step]) {
			step--
		}
		source, column = source[step:], column-utf8.RuneCountInString(source[:step])
	}
	return source[:min(len(source), 3*margin*utf8.UTFMax)], column
}

// Printable spells out the control characters in s, so that text from a mod
// cannot drive a terminal or forge a line of output.
func Printable(s string) string {
	var b strings.Builder
	for _, r := range s {
		switch {
		case r == '\n':
			b.WriteString(`\n`)
		case r != '\t' && unicode.IsControl(r):
			fmt.Fprintf(&b, `\x%02x`, r)
		case unicode.Is(unicode.Bidi_Control, r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
