package framework

import (
	"math"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/load"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

// Table claims a top-level TOML table, such as "input". Call it in Build. Loading
// fails if the engine or another plugin has the name.
//
// Read is called for each mod that has the table, in load order, with the entries
// from all of the mod's files. It runs before every OnLoad function, can look up
// the mod's definitions, and can use the Registry as those can. It is called even
// if the mods have faults, so that all are reported at once.
func (r *Registry) Table(name string, read func(*schema.Mod, Node)) {
	r.requireBuild("claims a TOML table")
	r.claimTable(r.owner, load.Table{Name: name}, read)
}

func (r *Registry) claimTable(by owner, t load.Table, read func(*schema.Mod, Node)) {
	t.Plugin = by.plugin
	t.Read = func(m *schema.Mod, n *tomldoc.Node, c *tomldoc.Checker) {
		r.owner = by
		read(m, Node{node: n, checker: c})
	}
	r.tables.claim(t, by.rank, func(other load.Table) bool { return other.Name == t.Name })
}

// A Node is a value in a mod's TOML, with its key. It can be used until the function
// given to Table returns.
//
// A method that expects one sort of value reports an error if it finds another, and
// then returns nothing. The zero Node stands for a key that is absent: it holds
// nothing and is never an error.
type Node struct {
	node    *tomldoc.Node
	checker *tomldoc.Checker
	inArray bool
}

// Key returns the last part of the value's key. An array's items share its key.
func (n Node) Key() string {
	if n.node == nil {
		return ""
	}
	return n.node.Key
}

// Pos returns where the value starts.
func (n Node) Pos() diag.Pos {
	if n.node == nil {
		return diag.Pos{}
	}
	return n.node.Pos()
}

// KeyPos returns where the key starts.
func (n Node) KeyPos() diag.Pos {
	if n.node == nil {
		return diag.Pos{}
	}
	return n.node.KeyPos()
}

// Value returns a float64, string, bool, []any or map[string]any, or nil if the key
// is absent. It serves keys that take several sorts of value.
func (n Node) Value() any {
	if n.node == nil {
		return nil
	}
	return n.node.Plain()
}

// Text expects a string.
func (n Node) Text() (text string, ok bool) {
	if !n.is(tomldoc.Key{Form: tomldoc.AsString, Doc: "write it in quotes"}) {
		return "", false
	}
	return n.node.Text, true
}

// Number expects a number from lowest to highest, or any number if the two are equal.
func (n Node) Number(lowest, highest float64) (number float64, ok bool) {
	if !n.is(tomldoc.Key{Form: tomldoc.AsNumber, Min: lowest, Max: highest}) {
		return 0, false
	}
	return n.node.Number, true
}

// Whole is Number for a value that has no fraction.
func (n Node) Whole(lowest, highest int) (number int, ok bool) {
	v, ok := n.Number(float64(lowest), float64(highest))
	if ok && v != math.Floor(v) {
		n.Report(diag.Errorf(diag.Pos{}, "%s must be a whole number, not %v", n.Key(), v))
		return 0, false
	}
	return int(v), ok
}

// Bool expects true or false.
func (n Node) Bool() (value, ok bool) {
	ok = n.is(tomldoc.Key{Form: tomldoc.AsBool})
	return ok && n.node.Bool, ok
}

// Array expects an array, and returns its items.
func (n Node) Array() []Node {
	if !n.is(tomldoc.Key{Form: tomldoc.AsArray}) {
		return nil
	}
	return n.items()
}

// Entries expects a table whose keys are names that the mod chose, and returns its
// values in file order. A key that is not an identifier is an error, which calls it
// the name of a noun.
func (n Node) Entries(noun string) []Node {
	if !n.is(tomldoc.Key{Form: tomldoc.AsTable}) {
		return nil
	}
	entries := n.items()
	for _, e := range entries {
		n.checker.Identifier(e.KeyPos(), noun, e.Key())
	}
	return entries
}

// Fields expects a table with no other keys than the given ones, and returns the
// values that it has, by key. What completes "unknown key in …".
func (n Node) Fields(what string, keys ...string) map[string]Node {
	if n.node == nil {
		return nil
	}
	shape := tomldoc.Shape{Name: what}
	for _, key := range keys {
		shape.Keys = append(shape.Keys, tomldoc.Key{Name: key, Form: tomldoc.AsAnything})
	}
	record, fields := n.checker.Record(n.node, shape), map[string]Node{}
	for _, key := range keys {
		if value := record.Get(key); value != nil {
			fields[key] = Node{node: value, checker: n.checker}
		}
	}
	return fields
}

// Report adds an error or a warning to the diagnostics of loading. One without a
// position is placed at the value. The Node must not be the zero one.
func (n Node) Report(err error) {
	d := diag.From(err)
	if d.File == "" {
		d.Pos = n.Pos()
	}
	n.checker.Add(d)
}

func (n Node) is(k tomldoc.Key) bool {
	if n.node == nil {
		return false
	}
	k.Name = n.node.Key
	if n.inArray {
		k.Name = "each item of " + k.Name
	}
	_, ok := n.checker.Value(n.node, k)
	return ok
}

func (n Node) items() []Node {
	if n.checker.Full() {
		return nil // Loading has failed, and further errors would only cost time.
	}
	items := make([]Node, len(n.node.Items()))
	for i, item := range n.node.Items() {
		items[i] = Node{item, n.checker, n.node.Kind == tomldoc.Array}
	}
	return items
}
