package heap

import (
	"slices"
	"strings"
)

const (
	// MaxSlots is the most names that a shape has.
	MaxSlots = 32
	// maxShapes bounds the shapes that running code can make. A table that would need
	// another keeps the key in its hash part, which only costs time.
	maxShapes = 1 << 14
)

// Names interns the strings that code spells out as keys, and owns the shapes made of
// them. Only such a string gets a slot, so data cannot breed shapes.
type Names struct {
	byText map[string]*Name
	empty  [styles]Shape
	shapes int
}

// A Name is an interned string. IDs are dense from 0.
type Name struct {
	Value Value
	ID    int
	hash  uint64
}

// A Shape says which name each slot of a table is for. It never changes.
type Shape struct {
	names *Names
	keys  []Value
	// sorted lists the slots in the order of their names.
	sorted []uint8
	next   map[*Name]*Shape
	style  Style
	// twins has the same names in each style, once they have been asked for.
	twins [styles]*Shape
}

// shapeless is the shape of a table that has no Names, and so never has slots.
var shapeless = &Shape{}

// NewNames returns an empty set.
func NewNames() *Names {
	n := &Names{byText: map[string]*Name{}}
	for style := range styles {
		n.empty[style] = Shape{names: n, style: style}
	}
	return n
}

// Intern returns the name for a string.
func (n *Names) Intern(text string) *Name {
	name := n.byText[text]
	if name == nil {
		v := String(strings.Clone(text))
		name = &Name{Value: v, ID: len(n.byText), hash: hash(v)}
		n.byText[v.Text()] = name
	}
	return name
}

// Find returns the name for a string, or nil if it has not been interned.
func (n *Names) Find(text string) *Name { return n.byText[text] }

// Empty returns the shape with no slots.
func (n *Names) Empty() *Shape { return &n.empty[Unordered] }

// Shape returns the shape of a table that is given these distinct names in order, of
// which there are at most MaxSlots.
func (n *Names) Shape(style Style, texts ...string) *Shape {
	s := &n.empty[style]
	for _, text := range texts {
		s = s.with(n.Intern(text))
	}
	return s
}

// Text returns the string.
func (n *Name) Text() string { return n.Value.Text() }

// Empty returns the shape of the same Names and style that has no slots.
func (s *Shape) Empty() *Shape { return &s.names.empty[s.style] }

// as returns the shape that has the same slots in another style.
func (s *Shape) as(style Style) *Shape {
	switch {
	case s.style == style:
		return s
	case s.names == nil:
		return &Shape{style: style}
	case s.twins[style] == nil:
		twin := &s.names.empty[style]
		for _, key := range s.keys {
			twin = twin.with(s.names.Find(key.Text()))
		}
		s.twins[style] = twin
	}
	return s.twins[style]
}

// Keys returns the name of each slot. The caller must not change it.
func (s *Shape) Keys() []Value { return s.keys }

// Slot returns the slot of a name's Value, or -1. It does not find an equal string that is elsewhere in memory.
func (s *Shape) Slot(name Value) int {
	for i := range s.keys {
		if s.keys[i].Identical(name) {
			return i
		}
	}
	return -1
}

// find is Slot for any string.
func (s *Shape) find(text Value) int {
	if text.IsNumber() {
		return -1
	}
	for i, key := range s.keys {
		// All empty strings have one pointer, so none gets as far as Ends.
		if !key.Distinct(text) && (key.p == text.p || key.Ends() == text.Ends() && (key.Payload() <= 2 || key.Text() == text.Text())) {
			return i
		}
	}
	return -1
}

// extend returns the shape that has one more slot, or nil if there may not be one.
func (s *Shape) extend(name *Name) *Shape {
	if next := s.next[name]; next != nil || s.names == nil || len(s.keys) == MaxSlots || s.names.shapes >= maxShapes {
		return next
	}
	s.names.shapes++
	return s.with(name)
}

func (s *Shape) with(name *Name) *Shape {
	if s.next[name] == nil {
		if s.next == nil {
			s.next = map[*Name]*Shape{}
		}
		s.next[name] = &Shape{
			names:  s.names,
			style:  s.style,
			keys:   append(slices.Clip(s.keys), name.Value),
			sorted: slices.Insert(slices.Clone(s.sorted), s.rank(name.Value), uint8(len(s.keys))),
		}
	}
	return s.next[name]
}

// rank counts the names that do not sort after a key.
func (s *Shape) rank(key Value) int {
	if key.IsNil() {
		return 0
	}
	for i, slot := range s.sorted {
		if s.keys[slot].Identical(key) {
			return i + 1
		}
	}
	i, found := slices.BinarySearchFunc(s.sorted, key, func(slot uint8, key Value) int { return compare(s.keys[slot], key) })
	if found {
		i++
	}
	return i
}
