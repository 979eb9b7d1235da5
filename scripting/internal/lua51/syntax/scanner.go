package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/tnxrun/tnx/scripting/internal/lua51/number"
)

type tokenKind uint8

const (
	endOfFile tokenKind = iota
	symbol              // punctuation or a reserved word
	identifier
	numeral
	quoted
)

type token struct {
	kind         tokenKind
	text         string // of a string, its value
	line, column int
}

func (t token) String() string {
	switch t.kind {
	case endOfFile:
		return "the end of the file"
	case quoted:
		return "a string"
	}
	return "'" + t.text + "'"
}

func (t token) fail(message, hint string) {
	panic(&Error{Line: t.line, Column: t.column, Message: message, Hint: hint})
}

var reserved = map[string]bool{
	"and": true, "break": true, "do": true, "else": true, "elseif": true, "end": true, "false": true,
	"for": true, "function": true, "if": true, "in": true, "local": true, "nil": true, "not": true,
	"or": true, "repeat": true, "return": true, "then": true, "true": true, "until": true, "while": true,
}

// foreign maps the spellings of other languages to advice, longest first. None
// of them can occur in Lua 5.1.
var foreign = []struct{ text, hint string }{
	{"!=", "write ~= for 'not equal'"},
	{"&&", "write 'and'"},
	{"||", "write 'or'"},
	{"//", "a comment starts with --, and floor division is math.floor(a / b)"},
	{"/*", "a long comment is written --[[ like this ]]"},
	{"::", noGoto},
	{"++", "write x = x + 1"},
	{"+=", "write x = x + y"},
	{"-=", "write x = x - y"},
	{"*=", "write x = x * y"},
	{"/=", "write x = x / y"},
	{"<<", noBitwise},
	{">>", noBitwise},
	{"!", "write 'not'"},
	{"&", noBitwise},
	{"|", noBitwise},
}

const (
	noGoto    = "Lua 5.1 has no goto or labels; use if, break or a function that returns early"
	noBitwise = "Lua 5.1 has no bitwise operators"
)

// A scanner is a position in source text. Copying it is how the parser looks ahead.
type scanner struct {
	src       string
	at        int
	line      int
	lineStart int
}

func newScanner(src string) scanner {
	s := scanner{src: src, line: 1}
	if strings.HasPrefix(src, "#") {
		s.skipLine()
	}
	return s
}

func (s *scanner) done() bool { return s.at >= len(s.src) }

// peek returns the byte n places ahead, or 0 past the end.
func (s *scanner) peek(n int) byte {
	if s.at+n < len(s.src) {
		return s.src[s.at+n]
	}
	return 0
}

func (s *scanner) here() token { return token{line: s.line, column: s.at - s.lineStart + 1} }

func isNewline(c byte) bool { return c == '\n' || c == '\r' }
func isDigit(c byte) bool   { return '0' <= c && c <= '9' }
func isLetter(c byte) bool  { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }

// newline consumes one line ending: LF, CR, or the two in either order.
func (s *scanner) newline() {
	if next := s.peek(1); isNewline(next) && next != s.peek(0) {
		s.at++
	}
	s.at++
	s.line++
	s.lineStart = s.at
}

func (s *scanner) skipLine() {
	for !s.done() && !isNewline(s.peek(0)) {
		s.at++
	}
}

func (s *scanner) skipBlank() {
	for {
		switch c := s.peek(0); {
		case isNewline(c):
			s.newline()
		case strings.IndexByte(number.Spaces, c) >= 0:
			s.at++
		case c == '-' && s.peek(1) == '-':
			start := s.here()
			s.at += 2
			if _, long := s.longBracket(start, "comment"); !long {
				s.skipLine()
			}
		default:
			return
		}
	}
}

func (s *scanner) scan() token {
	s.skipBlank()
	t, start := s.here(), s.at
	switch c := s.peek(0); {
	case s.done():
	case isLetter(c):
		t.kind, t.text = identifier, s.word(s.at)
		if reserved[t.text] {
			t.kind = symbol
		}
	case isDigit(c), c == '.' && isDigit(s.peek(1)):
		t.kind, t.text = numeral, s.numeral(t)
	case c == '"', c == '\'':
		t.kind, t.text = quoted, s.shortString(t)
	default:
		if text, long := s.longBracket(t, "string"); long {
			t.kind, t.text = quoted, text
		} else {
			t.kind, t.text = symbol, s.punctuation(t)
		}
	}
	// Such a string would differ from the same text in another file, and in TOML.
	if t.kind == quoted && !utf8.ValidString(s.src[start:s.at]) {
		t.fail("this string is not UTF-8: the file seems to be Latin-1 or Windows-1252", `save it as UTF-8; a raw byte is written like \233`)
	}
	return t
}

// word consumes letters and digits, and returns the text since start.
func (s *scanner) word(start int) string {
	for isLetter(s.peek(0)) || isDigit(s.peek(0)) {
		s.at++
	}
	return s.src[start:s.at]
}

func (s *scanner) numeral(t token) string {
	start := s.at
	for isDigit(s.peek(0)) || s.peek(0) == '.' {
		s.at++
	}
	if s.peek(0)|0x20 == 'e' && (s.peek(1) == '+' || s.peek(1) == '-') {
		s.at += 2
	}
	text := s.word(start)
	if _, ok := number.Parse(text); !ok {
		hint := ""
		if strings.Contains(text, "..") {
			hint = "put a space between a number and '..'"
		}
		t.fail("malformed number '"+text+"'", hint)
	}
	return text
}

func (s *scanner) punctuation(t token) string {
	rest := s.src[s.at:]
	for _, f := range foreign {
		if strings.HasPrefix(rest, f.text) {
			t.fail("unexpected '"+f.text+"'", f.hint)
		}
	}
	for _, text := range []string{"...", "..", "==", "~=", "<=", ">="} {
		if strings.HasPrefix(rest, text) {
			s.at += len(text)
			return text
		}
	}
	if strings.IndexByte("+-*/%^#<>=(){}[];:,.", rest[0]) < 0 {
		t.fail(strayCharacter(rest))
	}
	s.at++
	return rest[:1]
}

func strayCharacter(rest string) (message, hint string) {
	switch r, _ := utf8.DecodeRuneInString(rest); {
	case strings.ContainsRune(curlyQuotes, r):
		return fmt.Sprintf("unexpected curly quote %c", r), `write a straight quote, " or '`
	case r == '\u00a0':
		return "unexpected non-breaking space", "replace it with an ordinary space"
	case r == utf8.RuneError:
		return fmt.Sprintf("unexpected byte 0x%02x", rest[0]), "save the file as UTF-8"
	case r >= utf8.RuneSelf:
		return fmt.Sprintf("unexpected character %q", r), "outside strings and comments, Lua is written in ASCII"
	default:
		return fmt.Sprintf("unexpected character %q", r), ""
	}
}
