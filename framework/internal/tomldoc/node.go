package tomldoc

import (
	"fmt"
	"strconv"

	"github.com/tnxrun/tnx/framework/diag"
)

// A Kind is the type of a TOML value.
type Kind uint8

// The kinds. Integers and floats are one kind, so 1 and 1.0 are the same value.
const (
	// Refused marks a value that Parse has already reported, such as nan or a date.
	Refused Kind = iota
	String
	Number
	Bool
	Array
	Table
)

// A Node is a value, with the key that names it.
type Node struct {
	Kind Kind
	// Key is the last part of the value's key. An array's elements share its key.
	Key    string
	Text   string
	Number float64
	Bool   bool

	children     []*Node
	byKey        map[string]*Node
	file         *file
	keyAt, start place
	definition   definition
}

// Get returns a table's value for a key, or nil. A nil Node is an empty table.
func (n *Node) Get(key string) *Node {
	if n == nil {
		return nil
	}
	return n.byKey[key]
}

// Items returns an array's elements, or a table's values, in file order. A nil
// Node has none.
func (n *Node) Items() []*Node {
	if n == nil {
		return nil
	}
	return n.children
}

// Count returns how many values a table or an array holds, at every depth.
func (n *Node) Count() (count int) {
	for _, child := range n.Items() {
		count += 1 + child.Count()
	}
	return count
}

// WithEntries returns a copy of a table that holds other values, whose keys must differ.
func (n *Node) WithEntries(entries []*Node) *Node {
	table := *n
	table.children, table.byKey = entries, make(map[string]*Node, len(entries))
	for _, e := range entries {
		table.byKey[e.Key] = e
	}
	return &table
}

// Add puts a value in a table that is being gathered, under a key that it lacks, and returns the
// table. A nil Node starts one, which has no position.
func (n *Node) Add(entry *Node) *Node {
	if n == nil {
		n = &Node{Kind: Table, byKey: map[string]*Node{}}
	}
	n.children, n.byKey[entry.Key] = append(n.children, entry), entry
	return n
}

// Pos returns where the value starts. A table that is not inline starts at its key.
func (n *Node) Pos() diag.Pos { return n.file.pos(n.start) }

// KeyPos returns where the value's key starts.
func (n *Node) KeyPos() diag.Pos { return n.file.pos(n.keyAt) }

// String describes the value for the "not …" that ends a message.
func (n *Node) String() string {
	switch n.Kind {
	case String:
		return "the string " + Quote(n.Text)
	case Number:
		return FormatNumber(n.Number)
	case Bool:
		return strconv.FormatBool(n.Bool)
	case Array:
		return "an array"
	case Table:
		return "a table"
	}
	return "an unsupported value"
}

// Plain returns the value as a float64, string, bool, []any or map[string]any.
// Refused values become 0.
func (n *Node) Plain() any {
	switch n.Kind {
	case String:
		return n.Text
	case Bool:
		return n.Bool
	case Array:
		list := make([]any, len(n.children))
		for i, child := range n.children {
			list[i] = child.Plain()
		}
		return list
	case Table:
		table := make(map[string]any, len(n.children))
		for _, child := range n.children {
			table[child.Key] = child.Plain()
		}
		return table
	}
	return n.Number
}

// FormatNumber spells a number for a message, without an exponent if it is of
// an everyday size.
func FormatNumber(v float64) string {
	if plain := strconv.FormatFloat(v, 'f', -1, 64); len(plain) <= 20 {
		return plain
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}

// Quote quotes text for a message, and shortens it if it would swamp one.
func Quote(text string) string {
	const most = 64
	if len(text) > most {
		return fmt.Sprintf("%.*q…", most, text)
	}
	return strconv.Quote(text)
}
