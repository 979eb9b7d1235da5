package format

import (
	"bytes"
	"math"
	"slices"

	"github.com/tnxrun/tnx/storage"
)

// A Type is the entities of one type, in order of position.
type Type struct {
	// Name is "mod:Type".
	Name      string
	Handles   []storage.Handle
	Positions []int
	Columns   []Column
}

// A Column is one field of every entity of a Type.
type Column struct {
	// Component is "mod:Component".
	Component, Field string
	Kind             storage.Kind
	// Texts is what the values of an enum or a name are indexes into.
	Texts []string
	// cells holds one for each entity, or just one for them all.
	cells []byte
}

// kinds is indexed by the number that a file has for each. It may only grow.
var kinds = []storage.Kind{
	storage.KindFloat, storage.KindFixed, storage.KindInt, storage.KindUint,
	storage.KindBool, storage.KindEnum, storage.KindName, storage.KindEntity,
}

// Textual reports whether a kind's values stand for texts.
func Textual(k storage.Kind) bool { return k == storage.KindEnum || k == storage.KindName }

func (c *Column) width() int {
	if c.Kind == storage.KindEntity {
		return 8
	}
	return 4
}

// Fill sets the values of n entities, each of which the column's kind must hold exactly.
func (c *Column) Fill(n int, value func(i int) float64) {
	width := c.width()
	c.cells = make([]byte, 0, n*width)
	for i := range n {
		if c.Kind == storage.KindEntity {
			c.cells = le.AppendUint64(c.cells, uint64(value(i)))
		} else {
			cell, _ := c.Kind.Encode(value(i)) // It was decoded from such a cell.
			c.cells = le.AppendUint32(c.cells, cell)
		}
	}
	if n > 1 && bytes.Equal(c.cells[width:], c.cells[:len(c.cells)-width]) {
		c.cells = bytes.Clone(c.cells[:width])
	}
}

// At returns the value of the i'th entity.
func (c *Column) At(i int) float64 {
	cell, width := c.cells, c.width()
	if len(cell) > width {
		cell = cell[i*width:]
	}
	if c.Kind == storage.KindEntity {
		return float64(le.Uint64(cell))
	}
	return c.Kind.Decode(le.Uint32(cell))
}

// limit is above the magnitude of every value that can be in the column.
func (c *Column) limit() float64 {
	switch {
	case c.Kind == storage.KindBool:
		return 2
	case Textual(c.Kind):
		return float64(len(c.Texts))
	}
	return math.Inf(1)
}

func (e *encoder) entityType(t Type) {
	e.string(t.Name)
	e.handles(t.Handles)
	next := 0
	for _, position := range t.Positions {
		e.int(position - next)
		next = position + 1
	}
	encodeList(e, t.Columns, func(c Column) {
		e.string(c.Component)
		e.string(c.Field)
		e.int(slices.Index(kinds, c.Kind))
		encodeList(e, c.Texts, e.string)
		e.bytes(c.cells)
	})
}

func (d *decoder) entityType() Type {
	t := Type{Name: d.string(), Handles: d.handles()}
	d.require(len(t.Handles) > 0, "has a type with no entities")
	t.Positions = make([]int, len(t.Handles))
	next := 0
	for i := range t.Positions {
		t.Positions[i] = next + d.upTo(maxColumns)
		next = t.Positions[i] + 1
		d.require(next <= maxColumns, "has a position that is out of range")
	}
	t.Columns = decodeList(d, func() Column { return d.column(len(t.Handles)) })
	return t
}

func (d *decoder) column(entities int) Column {
	c := Column{
		Component: d.string(), Field: d.string(), Kind: kinds[d.upTo(len(kinds)-1)],
		Texts: decodeList(d, d.string), cells: d.bytes(),
	}
	d.require(len(c.cells) == c.width() || len(c.cells) == entities*c.width(), "has a field with the wrong number of values")
	for i, limit := 0, c.limit(); i*c.width() < len(c.cells) && d.err == nil; i++ {
		d.require(math.Abs(c.At(i)) < limit, "has a value that no field of its kind can hold")
	}
	return c
}
