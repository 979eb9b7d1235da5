package tomldoc

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const curlyQuotes = "“”„‘’‚«»"

var (
	thousands = regexp.MustCompile(`^,\d{3}\b`)
	halfFloat = regexp.MustCompile(`^[+-]?(\.\d+|\d+\.)$`)
)

// unexpected fails at the next character, and names the likely cause where
// keyboards, word processors or other languages suggest one.
func (s *scanner) unexpected(wanted string) {
	if s.lookalike() || s.commaInNumber(s.at) {
		return
	}
	rest := s.text[s.at:]
	r, _ := utf8.DecodeRuneInString(rest)
	found, hint := Quote(string(r)), "each line holds one key = value, or one [table] name"
	switch {
	case rest == "":
		found = "the end of the file"
	case r == '\n':
		found = "the end of the line"
	case r == ':':
		hint = `write key = value; a key that holds a colon goes in quotes, as in "base:Tree"`
	case r == ';' || strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "--"):
		hint = "a comment starts with #, and a line needs no terminator"
	case strings.HasPrefix(rest, "```"):
		hint = "delete the lines that start with ```, which are Markdown"
	case r == ',':
		hint = "lines do not end in a comma, and a list goes in [ ]"
	case r >= utf8.RuneSelf:
		hint = "a key with letters outside ASCII goes in quotes"
	}
	s.fail(s.pos(s.here()), hint, "expected %s, but found %s", wanted, found)
}

// lookalike fails if the next character only resembles TOML's punctuation.
func (s *scanner) lookalike() bool {
	switch r, _ := utf8.DecodeRuneInString(s.text[s.at:]); {
	case strings.ContainsRune(curlyQuotes, r):
		s.fail(s.pos(s.here()), `use straight quotes: "`, "%c is a curly quote, which TOML does not read as a quote", r)
	case r == '−' || r == '–' || r == '—':
		s.fail(s.pos(s.here()), "use the plain minus: -", "%c is a typographic dash, which TOML does not read as a minus", r)
	case r >= utf8.RuneSelf && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r)):
		s.fail(s.pos(s.here()), "replace it with an ordinary space", "%U is a non-breaking or invisible space, which TOML does not allow here", r)
	default:
		return false
	}
	return true
}

// commaInNumber fails if there is a comma at an offset with a digit on each side.
func (s *scanner) commaInNumber(at int) bool {
	isDigit := func(i int) bool { return 0 <= i && i < len(s.text) && '0' <= s.text[i] && s.text[i] <= '9' }
	if s.fault != nil || !isDigit(at-1) || !isDigit(at+1) || s.text[at] != ',' {
		return false
	}
	if thousands.MatchString(s.text[at:min(at+5, len(s.text))]) {
		s.fail(s.posAt(at), "write 1000 or 1_000 for a thousand, and 1.5 for one and a half",
			"a number cannot hold a thousands separator or a decimal comma")
	} else {
		s.fail(s.posAt(at), "write a decimal point, as in 1.5", "a number cannot hold a decimal comma")
	}
	return true
}

// missingEquals fails after a key. In { x = 1,5 } the 5 has been taken for one.
func (s *scanner) missingEquals(name part) {
	if !s.commaInNumber(int(name.at.offset) - 1) {
		s.unexpected(`"=" after the key ` + Quote(name.text))
	}
}

func (s *scanner) notAValue(word string) {
	if word == "" {
		s.unexpected("a value")
		return
	}
	start := s.at
	for i := range word {
		s.at = start + i
		if s.lookalike() {
			return
		}
	}
	s.at = start
	hint := "text goes in quotes: " + Quote(word)
	switch lower := strings.ToLower(word); {
	case lower == "true" || lower == "yes" || lower == "on":
		hint = "write true, in lower case, or put text in quotes"
	case lower == "false" || lower == "no" || lower == "off":
		hint = "write false, in lower case, or put text in quotes"
	case halfFloat.MatchString(word):
		hint = "a decimal point needs a digit on each side, as in 0.5"
	case strings.ContainsAny(word[:1], "+-0123456789"):
		hint = "a number has no unit or arithmetic, and " + hint
	}
	s.fail(s.pos(s.here()), hint, "%s is not a TOML value", Quote(word))
}

func (s *scanner) unclosed(opened place, closer string) {
	if i := strings.IndexAny(s.text[opened.offset:s.at], curlyQuotes); i >= 0 && len(closer) == 1 {
		s.at = int(opened.offset) + i
		s.lookalike()
		return
	}
	s.fail(s.pos(opened), "add the missing "+closer, "this string is never closed")
}

// unseparated fails after an item that neither a comma nor the closing bracket follows.
func (s *scanner) unseparated(opened place, closer string) {
	if s.lookalike() {
		return
	}
	r, _ := utf8.DecodeRuneInString(s.text[s.at:])
	hint := fmt.Sprintf("put commas between the items, and close the bracket opened on line %d", opened.line+1)
	s.fail(s.pos(s.here()), hint, `expected "," or %q, but found %q`, closer, string(r))
}
