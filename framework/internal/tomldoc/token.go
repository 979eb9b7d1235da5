package tomldoc

import (
	"regexp"
	"strings"

	"github.com/BurntSushi/toml"
)

// A part is one name in a dotted key.
type part struct {
	text string
	at   place
}

var (
	dateAndTime = regexp.MustCompile(`^\d{4}-\d\d-\d\d \d\d:`)
	// scalarLike admits every unquoted value, and leaves the fine print to the library.
	scalarLike = regexp.MustCompile(`^(true|false|[+-]?(inf|nan|0x[[:xdigit:]_]+|0[ob][\d_]+|[\d_]+(\.[\d_]+)?([eE][+-]?[\d_]+)?)|(\d{4}-\d\d-\d\d|\d\d:\d\d)[\d:.+\-TtZz ]*)$`)
)

func (s *scanner) part() part {
	at := s.here()
	if c := s.peek(); c == '"' || c == '\'' {
		return part{s.quotedKey(at), at}
	}
	for isBareKey(s.peek()) {
		s.at++
	}
	name := s.text[at.offset:s.at]
	if name == "" {
		s.unexpected("a key")
	}
	return part{name, at}
}

func isBareKey(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-'
}

// quotedKey has the library undo any escapes, so that the two agree on the name.
func (s *scanner) quotedKey(at place) string {
	s.quoted()
	if s.fault != nil {
		return ""
	}
	var pair map[string]any
	if _, err := toml.Decode(s.text[at.offset:s.at]+"=0", &pair); err != nil {
		s.fail(s.pos(at), `keep it on one line, and write a backslash as \\`, "this quoted key is not valid")
	}
	for name := range pair {
		return name
	}
	return ""
}

func (s *scanner) quoted() {
	opened, quote := s.here(), s.text[s.at:s.at+1]
	long := s.take(strings.Repeat(quote, 3))
	closer := quote
	if long {
		closer = strings.Repeat(quote, 3)
	} else {
		s.at++
	}
	for !s.take(closer) {
		if s.at == len(s.text) || !long && s.peek() == '\n' {
			s.unclosed(opened, closer)
			return
		}
		if quote != `"` || !s.take(`\\`) && !s.take(`\"`) {
			s.at++
		}
	}
	// A long string may end in one or two quotes of its own.
	if long && s.take(quote) {
		s.take(quote)
	}
}

func (s *scanner) bare() {
	start := s.at
	if dateAndTime.MatchString(s.text[start:min(start+16, len(s.text))]) {
		s.at += len("2000-01-01 ")
	}
	s.skipUntil(" \t\n,]}#")
	if word := s.text[start:s.at]; !scalarLike.MatchString(word) {
		s.at = start
		s.notAValue(word)
	}
}
