package load

import (
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/internal/discover"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

// A patchComponent is a component that a patch brings, with the entry that names it.
type patchComponent struct {
	component *schema.Component
	entry     *tomldoc.Node
}

// declarePatch adds a layer to a type. Mods are visited in load order, so that is
// the order in which their patches stack.
func (l *loader) declarePatch(m *discover.Mod, n *tomldoc.Node) {
	r := l.Record(n, patchShape)
	if owner, _, qualified := strings.Cut(n.Key, ":"); qualified && slices.Contains(m.Absent, owner) {
		return
	}
	e := find(l, m.Entity, n.Key, n.KeyPos(), false)
	if e == nil || !l.claim(m.Mod, "patch of", e.Mod.Name+":"+e.Name, n) {
		return
	}
	script, readable := l.script(m.Mod, r.Get("script"))
	e.Patches = append(e.Patches, schema.Patch{Mod: m.Mod, Pos: n.KeyPos(), Script: script})
	e.Broken = e.Broken || !readable || r.Faulty("script")
	l.types[e].layers = append(l.types[e].layers, layer{r, m.Mod})
}

// addPatchComponent adds a patch's component to a type, unless it clashes with one that is there.
func (l *loader) addPatchComponent(t *entityType, g patchComponent) {
	switch {
	case t.has(g.component):
	case l.checkSingleSource(t, g.component, g.entry):
		l.add(t, g.component)
		t.patched = append(t.patched, g)
	default:
		t.partial = true
	}
}
