package tomldoc

import (
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
)

// A scanner finds a file's structure. It delimits scalars but does not read them.
// After the first fault it stands at the end of the text, so that every loop ends.
type scanner struct {
	*file
	at     int
	last   place
	values int
	fault  *diag.Diagnostic
}

// A scope is a table being filled, with what its path has used of the limits.
type scope struct {
	*Node
	depth, path int
}

func scan(f *file) (*Node, *diag.Diagnostic) {
	s := &scanner{file: f}
	root := scope{Node: &Node{Kind: Table, file: f}}
	current := root
	for s.skipLines(); s.at < len(s.text); s.skipLines() {
		if s.peek() == '[' {
			current = s.header(root)
		} else {
			s.pair(current)
		}
		s.skipBlanks()
		if s.at < len(s.text) && s.peek() != '\n' {
			s.unexpected("the end of the line")
		}
	}
	return root.Node, s.fault
}

func (s *scanner) header(root scope) scope {
	closer := "]"
	if s.take("[[") {
		closer = "]]"
	} else {
		s.at++
	}
	parent, name := s.key(root, byParentHeader)
	if !s.take(closer) {
		s.unexpected(Quote(closer) + " to close the table's name")
		return root
	}
	if closer == "]]" {
		return s.appendTable(parent, name)
	}
	return s.openTable(parent, name)
}

func (s *scanner) pair(in scope) {
	parent, name := s.key(in, byDots)
	if !s.take("=") {
		s.missingEquals(name)
		return
	}
	if first := parent.Get(name.text); first != nil {
		s.redefined(first, name)
		return
	}
	s.skipBlanks()
	s.value(s.add(parent, name, byValue))
}

// key reads a dotted key, and returns its last part with the table that holds it.
func (s *scanner) key(in scope, b definition) (scope, part) {
	for {
		s.skipBlanks()
		name := s.part()
		s.skipBlanks()
		if !s.take(".") {
			return in, name
		}
		in = s.descend(in, name, b)
	}
}

func (s *scanner) value(v scope) {
	v.start = s.here()
	switch {
	case s.take("["):
		v.Kind = Array
		s.list("]", func() { s.value(s.element(v, byValue)) })
	case s.take("{"):
		v.Kind = Table
		s.list("}", func() { s.pair(v) })
	case s.peek() == '"' || s.peek() == '\'':
		s.quoted()
	default:
		s.bare()
	}
}

// list reads the comma-separated items of an array or an inline table.
func (s *scanner) list(closer string, item func()) {
	opened := s.last
	for s.skipLines(); !s.take(closer); s.skipLines() {
		if s.at == len(s.text) {
			s.fail(s.pos(opened), "add the missing "+closer, "this bracket is never closed")
			return
		}
		item()
		s.skipLines()
		if !s.take(",") && s.at < len(s.text) && s.peek() != closer[0] {
			s.unseparated(opened, closer)
		}
	}
}

func (s *scanner) here() place {
	s.last = s.advance(s.last, s.at)
	return s.last
}

// peek returns 0 at the end of the text, which holds no such byte.
func (s *scanner) peek() byte {
	if s.at == len(s.text) {
		return 0
	}
	return s.text[s.at]
}

func (s *scanner) take(token string) bool {
	found := strings.HasPrefix(s.text[s.at:], token)
	if found {
		s.at += len(token)
	}
	return found
}

// skipBlanks passes spaces and a comment, and stops at the line's end.
func (s *scanner) skipBlanks() {
	for s.peek() == ' ' || s.peek() == '\t' {
		s.at++
	}
	if s.peek() == '#' {
		s.skipUntil("\n")
	}
}

func (s *scanner) skipLines() {
	s.skipBlanks()
	for s.take("\n") {
		s.skipBlanks()
	}
}

func (s *scanner) skipUntil(stops string) {
	if n := strings.IndexAny(s.text[s.at:], stops); n >= 0 {
		s.at += n
	} else {
		s.at = len(s.text)
	}
}

func (s *scanner) fail(pos diag.Pos, hint, format string, args ...any) {
	if s.fault == nil {
		s.fault = diag.Errorf(pos, format, args...).WithHint(hint)
	}
	s.at = len(s.text)
}
