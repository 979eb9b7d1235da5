package schema

import (
	"maps"
	"slices"

	"github.com/tnxrun/tnx/storage"
)

// Link numbers the definitions and builds the tables behind every lookup by
// name. Whoever builds a Game calls it after changing any of its lists, and
// before sharing it.
func (g *Game) Link() {
	g.Builtin.reset(g)
	g.modsByName = map[string]*Mod{}
	for i, m := range g.Mods {
		m.index = i
		m.reset(g)
		g.modsByName[m.Name] = m
	}
	for i, c := range g.Components {
		c.Index, c.qualified = i, c.Mod.Name+":"+c.Name
		c.Mod.components.add(c.Name, c)
		c.fields = names[*Field]{}
		if c.Presence == nil {
			c.Presence = &Field{Index: storage.PresenceIndex, Component: c, Kind: storage.KindBool}
		}
		for j, f := range c.Fields {
			f.Index, f.Component = j, c
			c.fields.add(f.Name, f)
			f.members = names[int]{}
			for k, member := range f.Values {
				f.members.add(member, k)
			}
		}
	}
	for i, e := range g.Entities {
		e.Index = i
		e.Mod.entities.add(e.Name, e)
		e.components, e.hidden, e.contested = names[*Component]{}, nil, map[string]bool{}
		e.optional = map[*Component]bool{}
		for _, c := range e.Optional {
			e.optional[c] = true
		}
		for _, c := range e.Components {
			if !e.components.add(c.Name, c) {
				e.hidden, e.contested[c.Name] = append(e.hidden, c), true
			}
		}
	}
	for _, s := range g.Systems {
		s.Mod.systems.add(s.Name, s)
	}
}

// reset relies on load order: the dependencies of m have been reset already.
func (m *Mod) reset(g *Game) {
	m.game, m.components, m.entities, m.systems = g, names[*Component]{}, names[*Entity]{}, names[*System]{}
	reached := map[*Mod]bool{}
	for _, direct := range m.Depends {
		reached[direct] = true
		for _, indirect := range direct.reach {
			reached[indirect] = true
		}
	}
	m.reach = slices.SortedFunc(maps.Keys(reached), func(a, b *Mod) int { return a.index - b.index })
}
