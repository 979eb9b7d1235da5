package load

import (
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

// A quantity is something that any one of several built-in components provides.
type quantity struct {
	name    string
	sources []string
}

var (
	position = quantity{"position", []string{"Transform", "Translation"}}
	rotation = quantity{"rotation", []string{"Transform", "Rotation"}}
	velocity = quantity{"velocity", []string{"Velocity", "RigidBody"}}
	spin     = quantity{"angular velocity", []string{"RigidBody"}}
	drawnAt  = quantity{"drawn position", []string{"VisualTransform"}}
	room     = quantity{"room", []string{"Separation"}}
)

// A builtinSystem is a built-in system, with what it reads and writes.
type builtinSystem struct {
	name  schema.Builtin
	needs []quantity
}

func (b builtinSystem) String() string { return string(b.name) }

var builtinSystems = []builtinSystem{
	{schema.Gravity, []quantity{velocity}},
	{schema.Integrate, []quantity{velocity, position}},
	{schema.Spin, []quantity{spin, rotation}},
	{schema.Smooth, []quantity{drawnAt, position}},
	{schema.Separate, []quantity{room, position}},
}

func (l *loader) addSystems(t *entityType, from layer) {
	for _, n := range from.Get("systems").Items() {
		system, known := byName(builtinSystems, n.Text)
		if !known {
			l.unknownBuiltin(from.mod, n)
		} else if t.listed[system.name] == nil {
			t.listed[system.name] = n
			t.Systems = append(t.Systems, system.name)
		}
	}
}

func (l *loader) unknownBuiltin(m *schema.Mod, n *tomldoc.Node) {
	if l.Full() {
		return
	}
	hint := diag.Suggest(n.Text, spellings(builtinSystems))
	if find(l, m.System, n.Text, n.Pos(), true) != nil {
		hint = "remove it: a [system] runs on every entity that matches, without being listed"
	}
	l.Errorf(n.Pos(), "unknown built-in system %s", tomldoc.Quote(n.Text)).WithHint(hint)
}

// source returns the component that provides q to a type, or nil.
func (l *loader) source(t *entityType, q quantity) *schema.Component {
	for _, name := range q.sources {
		c, _ := l.game.Builtin.Component(name) // builtin.toml defines them all.
		if t.has(c) {
			return c
		}
	}
	return nil
}

// checkSingleSource refuses a second source of a quantity, which systems would ignore.
func (l *loader) checkSingleSource(t *entityType, c *schema.Component, entry *tomldoc.Node) (ok bool) {
	for _, q := range []quantity{position, rotation, velocity} {
		if c.Mod != l.game.Builtin || !slices.Contains(q.sources, c.Name) {
			continue
		}
		if rival := l.source(t, q); rival != nil {
			l.Errorf(entry.Pos(), "%s has two sources of %s: %s and %s", t.Name, q.name, rival.Name, c.Name).
				WithHint("keep only one of the two")
			return false
		}
	}
	return true
}

// checkNeeds leaves a system to the first concrete type that has it, since a
// subtype has every component of its parent.
func (l *loader) checkNeeds(t *entityType) {
	if t.Abstract || t.partial || t.layers[0].Faulty("abstract") {
		return
	}
	concrete := t.Parent
	for concrete != nil && concrete.Abstract {
		concrete = concrete.Parent
	}
	for _, system := range builtinSystems {
		entry := t.listed[system.name]
		if entry == nil || concrete != nil && slices.Contains(concrete.Systems, system.name) {
			continue
		}
		for _, q := range system.needs {
			if l.source(t, q) == nil {
				l.reportNeed(t, system, q)
			}
		}
	}
}

func (l *loader) reportNeed(t *entityType, system builtinSystem, q quantity) {
	// A mod's own component of the same name hides the built-in one.
	add := "C" + q.sources[0]
	if c, err := t.Mod.Component(add); err != nil || c.Mod != l.game.Builtin {
		add = l.game.Builtin.Name + ":" + add
	}
	table := "[entity." + t.Name + "]"
	if slices.ContainsFunc(t.layers[1:], func(patch layer) bool { return slices.Contains(patch.Get("systems").Items(), t.listed[system.name]) }) {
		table = "the patch"
	}
	finding := l.Errorf(t.listed[system.name].Pos(), "the system %q needs %s, which %s does not have", system, tomldoc.Or(q.sources), t.Name).
		WithHint(fmt.Sprintf("add %q to the components of %s", add, table))
	if t.Parent != nil && slices.Contains(t.Parent.Systems, system.name) {
		finding.Notef("%s inherits the system, and is defined at %s", t.Name, t.Pos)
	}
}
