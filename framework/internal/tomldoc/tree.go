package tomldoc

import "fmt"

// A definition is the syntax that made a node, which decides what TOML lets extend it.
type definition uint8

const (
	// byValue is the right-hand side of an =. It is complete as written.
	byValue definition = iota
	// byDots is the a of a.b = 1.
	byDots
	// byParentHeader is the a of [a.b]. It may still get a header of its own.
	byParentHeader
	// byHeader is [a], or [[a]] and its elements.
	byHeader
)

func (s *scanner) add(parent scope, name part, b definition) scope {
	child := s.child(parent, name, b)
	if parent.byKey == nil {
		parent.byKey = map[string]*Node{}
	}
	parent.byKey[name.text] = child.Node
	return child
}

func (s *scanner) element(array scope, b definition) scope {
	element := s.child(array, part{at: s.here()}, b)
	element.Key = array.Key
	return element
}

func (s *scanner) child(parent scope, name part, b definition) scope {
	n := &Node{Key: name.text, file: s.file, keyAt: name.at, start: name.at, definition: b}
	if b != byValue {
		n.Kind = Table
	}
	parent.children = append(parent.children, n)
	s.values++
	if s.values > MaxValues {
		s.fail(s.pos(name.at), "keep bulk data in a Lua file", "the file has more than %d values", MaxValues)
	}
	return s.enter(parent, n, name)
}

func (s *scanner) enter(parent scope, n *Node, name part) scope {
	inner := scope{n, parent.depth + 1, parent.path + len(name.text)}
	if inner.depth > maxDepth {
		s.fail(s.pos(name.at), "flatten the data", "tables and arrays are nested more than %d deep", maxDepth)
	} else if inner.path > maxPath {
		s.fail(s.pos(name.at), "use shorter names", "this key and the names of the tables around it are longer than %d bytes", maxPath)
	}
	return inner
}

// descend passes through a part of a key that is not its last.
func (s *scanner) descend(in scope, name part, b definition) scope {
	n := in.Get(name.text)
	if n == nil {
		return s.add(in, name, b)
	}
	if n.definition == byValue || b == byDots && n.definition == byHeader {
		s.redefined(n, name)
		return in
	}
	in = s.enter(in, n, name)
	if n.Kind == Array {
		return s.enter(in, n.children[len(n.children)-1], part{at: name.at})
	}
	return in
}

func (s *scanner) openTable(parent scope, name part) scope {
	n := parent.Get(name.text)
	if n == nil {
		return s.add(parent, name, byHeader)
	}
	if n.definition != byParentHeader {
		s.redefined(n, name)
		return parent
	}
	n.definition, n.keyAt, n.start = byHeader, name.at, name.at
	return s.enter(parent, n, name)
}

func (s *scanner) appendTable(parent scope, name part) scope {
	var array scope
	switch n := parent.Get(name.text); {
	case n == nil:
		array = s.add(parent, name, byHeader)
		array.Kind = Array
	case n.Kind == Array && n.definition == byHeader:
		array = s.enter(parent, n, name)
	default:
		s.redefined(n, name)
		return parent
	}
	table := s.element(array, byHeader)
	table.keyAt, table.start = name.at, name.at
	return table
}

func (s *scanner) redefined(first *Node, name part) {
	line := first.keyAt.line + 1
	hint := fmt.Sprintf("remove this one or the one on line %d", line)
	switch {
	case first.Kind == Table && first.definition == byValue:
		hint = fmt.Sprintf("a table in { } cannot be added to later: move this inside the braces on line %d", line)
	case first.Kind == Table:
		hint = fmt.Sprintf("move these keys to the table on line %d", line)
	}
	s.fail(s.pos(name.at), hint, "%s is already defined on line %d", Quote(name.text), line)
}
