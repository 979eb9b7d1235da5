package load

import (
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/discover"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

// An entityType is an entity type while it is being put together.
type entityType struct {
	*schema.Entity
	// layers starts with the type's own definition, and goes on with its patches.
	layers []layer
	// patched describes the last of Components: those that only patches bring.
	patched []patchComponent
	// rank gives each component's place in Components.
	rank map[*schema.Component]int
	// required has those of Components that are not optional.
	required map[*schema.Component]bool
	// listed gives the entry that first named each built-in system.
	listed map[schema.Builtin]*tomldoc.Node
	// partial reports that an error may have cost the type a component.
	partial bool
	// depth counts the type and its ancestors. It is 0 until linkParents has run.
	depth int
}

// A layer is a table that adds to a type, with the mod whose names it uses.
type layer struct {
	tomldoc.Record
	mod *schema.Mod
}

func (l *loader) declareEntity(m *discover.Mod, n *tomldoc.Node) {
	if !l.spend(&l.room.types, 1, n.KeyPos()) {
		return
	}
	e := &schema.Entity{Name: n.Key, Mod: m.Mod, Pos: n.KeyPos(), Width: schema.WidthAuto, EntitiesPerChunk: defaultPerChunk}
	l.Identifier(e.Pos, "entity type", e.Name)
	r := l.Record(n, entityShape)
	if abstract := r.Get("abstract"); abstract != nil {
		e.Abstract = abstract.Bool
	}
	if l.claim(m.Mod, "entity type", e.Name, n) {
		l.game.Entities = append(l.game.Entities, e)
		l.types[e] = &entityType{
			Entity:   e,
			layers:   []layer{{r, m.Mod}},
			rank:     map[*schema.Component]int{},
			required: map[*schema.Component]bool{},
			listed:   map[schema.Builtin]*tomldoc.Node{},
			partial:  r.Faulty("extends"),
		}
	}
}

// compose gives a type all but its defaults. Its parent has been composed.
//
// What patches bring comes after all that the definitions list, even in a subtype, so
// that a patch never takes a name from a component that was there without it.
func (l *loader) compose(t *entityType) {
	if l.room.rows.spent() {
		t.partial, t.Broken = true, true
		return
	}
	var inherited []patchComponent
	if parent := l.types[t.Parent]; parent != nil {
		inherited = parent.patched
		for _, c := range parent.Components[:len(parent.Components)-len(inherited)] {
			l.add(t, c)
		}
		t.Systems, t.listed = slices.Clone(parent.Systems), maps.Clone(parent.listed)
		t.required = maps.Clone(parent.required)
		t.Width, t.EntitiesPerChunk = parent.Width, parent.EntitiesPerChunk
		t.partial, t.Broken = t.partial || parent.partial, t.Broken || parent.Broken
	}
	own := t.layers[0]
	for c, entry := range l.components(t, own) {
		l.checkSingleSource(t, c, entry)
		l.add(t, c)
	}
	for _, g := range inherited {
		l.addPatchComponent(t, g)
	}
	for _, patch := range t.layers[1:] {
		for c, entry := range l.components(t, patch) {
			l.addPatchComponent(t, patchComponent{c, entry})
		}
	}
	t.Optional = slices.DeleteFunc(slices.Clone(t.Components), func(c *schema.Component) bool { return t.required[c] })
	for _, layer := range t.layers {
		l.addSystems(t, layer)
	}
	t.Listed = map[schema.Builtin]diag.Pos{}
	for name, entry := range t.listed {
		t.Listed[name] = entry.Pos()
	}
	l.setChunkSize(t, own.Get("entities_per_chunk"))
	t.Width = schema.Width(own.Text("width", string(t.Width)))
	script, readable := l.script(own.mod, own.Get("script"))
	t.Script, t.Broken = script, t.Broken || t.partial || !readable || own.Faulty("script")
}

// components yields those that a layer lists and the type lacks, each with its entry. A component that any
// layer requires is required, since that layer's scripts count on it.
func (l *loader) components(t *entityType, from layer) iter.Seq2[*schema.Component, *tomldoc.Node] {
	return func(yield func(*schema.Component, *tomldoc.Node) bool) {
		listedIn := map[*schema.Component]string{}
		for _, key := range []string{"components", "optional"} {
			t.partial = t.partial || from.Faulty(key)
			for _, n := range from.Get(key).Items() {
				c := find(l, from.mod.Component, n.Text, n.Pos(), false)
				if c == nil {
					t.partial = true
					continue
				}
				if first := listedIn[c]; first != "" && first != key {
					l.Errorf(n.Pos(), "%s is in both components and optional", c.Name).
						WithHint("leave it in optional, and name it in tnx.spawn for an entity that should start with it")
				}
				listedIn[c], t.required[c] = key, t.required[c] || key == "components"
				if !t.has(c) && !yield(c, n) {
					return
				}
			}
		}
	}
}

func (t *entityType) has(c *schema.Component) bool {
	_, has := t.rank[c]
	return has
}

func (l *loader) add(t *entityType, c *schema.Component) {
	t.rank[c] = len(t.Components)
	t.Components = append(t.Components, c)
	size := 1
	for _, f := range c.Fields {
		size += 1 + len(f.Values)
	}
	fits := l.spend(&l.room.rows, size, t.Pos)
	t.Broken = t.Broken || !fits || c.Broken || l.vague[componentID(c)]
}

func (l *loader) setChunkSize(t *entityType, n *tomldoc.Node) {
	const lanes = 8
	if n == nil {
		return
	}
	if size := int(n.Number); size%lanes == 0 {
		t.EntitiesPerChunk = size
	} else {
		below := size - size%lanes
		l.Errorf(n.Pos(), "entities_per_chunk must be a multiple of %d, not %d", lanes, size).
			WithHint(fmt.Sprintf("use %d or %d", below, below+lanes))
	}
}
