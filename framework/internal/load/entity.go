package load

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework/internal/discover"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

// An entityType is an entity type while it is being put together.
type entityType struct {
	*schema.Entity
	// layers starts with the type's own definition.
	layers []layer
	// rank gives each component's place in Components.
	rank map[*schema.Component]int
	// listed gives the entry that first named each built-in system.
	listed map[schema.Builtin]*tomldoc.Node
	// partial reports that an error may have cost the type a component.
	partial bool
	// depth counts the type and its ancestors. It is 0 until the lineage is known.
	depth int
}

// A layer is a table that adds to a type, with the mod whose names it uses.
type layer struct {
	tomldoc.Record
	mod *schema.Mod
}

func (l *loader) declareEntity(m *discover.Mod, n *tomldoc.Node) {
	e := &schema.Entity{Name: n.Key, Mod: m.Mod, Pos: n.KeyPos(), Width: schema.WidthAuto, EntitiesPerChunk: defaultPerChunk}
	l.Identifier(e.Pos, "entity type", e.Name)
	r := l.Record(n, entityShape)
	if abstract := r.Get("abstract"); abstract != nil {
		e.Abstract = abstract.Bool
	}
	if l.claim(m.Mod, "entity type", e.Name, n) {
		l.game.Entities = append(l.game.Entities, e)
		l.types[e] = &entityType{
			Entity:  e,
			layers:  []layer{{r, m.Mod}},
			rank:    map[*schema.Component]int{},
			listed:  map[schema.Builtin]*tomldoc.Node{},
			partial: r.Faulty("extends"),
		}
	}
}

// compose gives a type all but its defaults. Its parent has been composed.
func (l *loader) compose(t *entityType) {
	if parent := l.types[t.Parent]; parent != nil && l.afford(t, len(parent.Components)) {
		t.Components, t.rank = slices.Clone(parent.Components), maps.Clone(parent.rank)
		t.Systems, t.listed = slices.Clone(parent.Systems), maps.Clone(parent.listed)
		t.Width, t.EntitiesPerChunk = parent.Width, parent.EntitiesPerChunk
		t.partial, t.Broken = t.partial || parent.partial, parent.Broken
	}
	for _, layer := range t.layers {
		l.addComponents(t, layer)
		l.addSystems(t, layer)
		l.setChunkSize(t, layer.Get("entities_per_chunk"))
		t.Width = schema.Width(layer.Text("width", string(t.Width)))
	}
	own := t.layers[0]
	script, readable := l.script(own.mod, own.Get("script"))
	t.Script, t.Broken = script, t.Broken || t.partial || !readable || own.Faulty("script")
}

func (l *loader) addComponents(t *entityType, from layer) {
	t.partial = t.partial || from.Faulty("components")
	for _, n := range from.Get("components").Items() {
		c := find(l, from.mod.Component, n.Text, n.Pos(), false)
		if c == nil {
			t.partial = true
		} else if _, repeated := t.rank[c]; !repeated {
			l.checkRivals(t, c, n)
			t.rank[c] = len(t.Components)
			t.Components = append(t.Components, c)
			t.Broken = t.Broken || c.Broken || l.vague[componentID(c)]
		}
	}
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
