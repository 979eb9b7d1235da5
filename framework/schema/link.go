package schema

import (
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
	for _, t := range g.Data {
		t.Mod.data.add(t.Name, t)
	}
}

// reset relies on load order: the dependencies of m have been reset already.
func (m *Mod) reset(g *Game) {
	m.game, m.components, m.entities, m.systems = g, names[*Component]{}, names[*Entity]{}, names[*System]{}
	m.reach = nil
	m.data = names[*DataTable]{}
	for _, direct := range m.Depends {
		m.reach = union(m.reach, append(slices.Clip(direct.reach), direct))
	}
}

// union merges two lists of mods that are in load order.
func union(a, b []*Mod) []*Mod {
	if len(a) == 0 {
		return b
	}
	all := make([]*Mod, 0, max(len(a), len(b)))
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] == b[0]:
			a = a[1:]
		case a[0].index < b[0].index:
			all, a = append(all, a[0]), a[1:]
		default:
			all, b = append(all, b[0]), b[1:]
		}
	}
	return append(append(all, a...), b...)
}
