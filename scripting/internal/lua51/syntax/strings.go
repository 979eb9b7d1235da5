package syntax

import (
	"bytes"
	"strings"
)

const curlyQuotes = "“”‘’„"

func (s *scanner) shortString(start token) string {
	quote := s.peek(0)
	s.at++
	var value []byte
	for {
		switch c := s.peek(0); {
		case s.done(), isNewline(c):
			if bytes.ContainsAny(value, curlyQuotes) {
				start.fail("unfinished string: a curly quote does not close it", "write a straight quote, "+string(quote))
			}
			start.fail("unfinished string", "close it with "+string(quote)+" on the same line, or write [[ ]] around several lines")
		case c == quote:
			s.at++
			return string(value)
		case c == '\\':
			value = append(value, s.escape())
		default:
			value = append(value, c)
			s.at++
		}
	}
}

func (s *scanner) escape() byte {
	start := s.here()
	s.at++
	c := s.peek(0)
	switch {
	case isNewline(c):
		s.newline()
		return '\n'
	case isDigit(c):
		code := 0
		for n := 0; n < 3 && isDigit(s.peek(0)); n++ {
			code = code*10 + int(s.peek(0)-'0')
			s.at++
		}
		if code > 255 {
			start.fail("escape sequence too large", `a byte runs from \0 to \255`)
		}
		return byte(code)
	}
	s.at++
	if i := strings.IndexByte("abfnrtv", c); i >= 0 {
		return "\a\b\f\n\r\t\v"[i]
	}
	return c
}

// longBracket consumes [[text]] or [==[text]==], if that is what comes next.
func (s *scanner) longBracket(start token, what string) (string, bool) {
	if s.peek(0) != '[' {
		return "", false
	}
	level := 0
	for s.peek(1+level) == '=' {
		level++
	}
	if s.peek(1+level) != '[' {
		return "", false
	}
	s.at += level + 2
	if isNewline(s.peek(0)) {
		s.newline()
	}
	closer := "]" + strings.Repeat("=", level) + "]"
	length := strings.Index(s.src[s.at:], closer)
	if length < 0 {
		start.fail("unfinished long "+what, "close it with "+closer)
	}
	value := make([]byte, 0, length)
	for end := s.at + length; s.at < end; {
		if isNewline(s.peek(0)) {
			value = append(value, '\n')
			s.newline()
		} else {
			value = append(value, s.peek(0))
			s.at++
		}
	}
	s.at += len(closer)
	return string(value), true
}
