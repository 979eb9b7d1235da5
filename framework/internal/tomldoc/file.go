package tomldoc

import (
	"strings"
	"unicode/utf8"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/textfile"
)

// A file is a document's text, with its byte-order mark and carriage returns gone.
type file struct {
	path, text string
	// lines is nil for a value from the command line, which has no line to show.
	lines []string
}

// A place is a point in a file. Line and column count from 0.
type place struct{ offset, line, column int32 }

func newFile(path string, data []byte) (*file, *diag.Diagnostic) {
	start := diag.Pos{File: path, Line: 1, Column: 1}
	if len(data) > MaxSize {
		return nil, diag.Errorf(start, "the file is %d bytes long, and a TOML file may have at most %d", len(data), MaxSize).
			WithHint("split it into several files under defs/")
	}
	text := strings.ReplaceAll(string(textfile.Decode(data)), "\r\n", "\n")
	f := &file{path: path, text: text, lines: strings.Split(strings.ToValidUTF8(text, "\ufffd"), "\n")}
	for i, r := range text {
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], "\ufffd"):
			return nil, diag.Errorf(f.posAt(i), "byte 0x%02X is not UTF-8: the file seems to be Latin-1 or Windows-1252", text[i]).
				WithHint("save it as UTF-8")
		case r == '\r':
			return nil, diag.Errorf(f.posAt(i), "a carriage return stands without a line feed").
				WithHint("save the file with LF or CRLF line endings")
		case r < ' ' && r != '\t' && r != '\n' || r == 0x7f:
			return nil, diag.Errorf(f.posAt(i), "control character %U is not allowed in TOML", r).WithHint("delete it, or save the file as UTF-8")
		}
	}
	return f, nil
}

// advance moves a place forward to an offset. Carrying on from the last place
// keeps a scan linear even when the whole file is one line.
func (f *file) advance(p place, offset int) place {
	for _, b := range []byte(f.text[p.offset:offset]) {
		if b == '\n' {
			p.line, p.column = p.line+1, 0
		} else if utf8.RuneStart(b) {
			p.column++
		}
	}
	p.offset = int32(offset)
	return p
}

func (f *file) pos(p place) diag.Pos {
	if f.lines == nil {
		return diag.Pos{File: f.path}
	}
	return diag.Pos{File: f.path, Line: int(p.line) + 1, Column: int(p.column) + 1, Source: f.lines[p.line]}
}

func (f *file) posAt(offset int) diag.Pos {
	return f.pos(f.advance(place{}, min(max(offset, 0), len(f.text))))
}
