package tomldoc

import (
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
)

// A Shape describes a table whose keys are fixed.
type Shape struct {
	// Name completes "unknown key in …".
	Name string
	Keys []Key
	// Stray, if set, is the hint for an unknown key that resembles no known one.
	Stray string
}

// Key returns the key of a name, and whether there is one.
func (s Shape) Key(name string) (Key, bool) {
	if i := slices.IndexFunc(s.Keys, func(k Key) bool { return k.Name == name }); i >= 0 {
		return s.Keys[i], true
	}
	return Key{}, false
}

// Names lists the keys that may be used.
func (s Shape) Names() []string {
	var names []string
	for _, k := range s.Keys {
		if k.Refusal == "" {
			names = append(names, k.Name)
		}
	}
	return names
}

// A Record is what remains of a table once its faults have been reported. It
// remembers them, so that readers can keep quiet about their consequences.
type Record struct {
	sound, misspelt map[string]*Node
	faulty          []string
	// Strays reports that the table had an unknown key, or was no table at all.
	Strays   bool
	notTable bool
}

// Get returns the sound value of a key, or nil.
func (r Record) Get(name string) *Node { return r.sound[name] }

// Misspelt returns the unchecked value of an unknown key that resembles name, or nil.
func (r Record) Misspelt(name string) *Node { return r.misspelt[name] }

// Faulty reports whether Get returns less than the author meant the key to hold.
func (r Record) Faulty(name string) bool {
	return r.notTable || r.misspelt[name] != nil || slices.Contains(r.faulty, name)
}

// Text returns the string that a key holds, or else fallback.
func (r Record) Text(name, fallback string) string {
	if n := r.Get(name); n != nil {
		return n.Text
	}
	return fallback
}

// Record checks a table against a shape.
func (c *Checker) Record(table *Node, s Shape) Record {
	if !c.single(table, Key{Form: AsTable, Doc: "its keys are " + Or(s.Names())}, s.Name) {
		return Record{Strays: true, notTable: true}
	}
	r := Record{sound: map[string]*Node{}, misspelt: map[string]*Node{}}
	for _, n := range table.children {
		k, known := s.Key(n.Key)
		if !known {
			r.Strays = true
			r.misspelt[c.unknown(n, s)] = n
			continue
		}
		sound, whole := c.Value(n, k)
		r.sound[k.Name] = sound
		if !whole {
			r.faulty = append(r.faulty, k.Name)
		}
	}
	for _, k := range s.Keys {
		if k.Required && r.Get(k.Name) == nil && !r.Faulty(k.Name) {
			r.faulty = append(r.faulty, k.Name)
			c.Errorf(table.Pos(), "%s needs the key %q", s.Name, k.Name).WithHint("for example: " + k.Example)
		}
	}
	return r
}

// unknown reports a key that the shape lacks, and returns the one it resembles, if any.
func (c *Checker) unknown(n *Node, s Shape) string {
	if c.Full() {
		c.errors++
		return ""
	}
	names := s.Names()
	near, hint := diag.Nearest(n.Key, names), diag.Suggest(n.Key, names)
	if near == "" && s.Stray != "" {
		hint += "; " + s.Stray
	}
	c.Errorf(n.KeyPos(), "unknown key %s in %s", Quote(n.Key), s.Name).WithHint(hint)
	return near
}
