package load

import (
	"slices"

	"github.com/tnxrun/tnx/framework/internal/discover"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

// A Feature is what a Table brings to a game in which a mod has it.
type Feature struct {
	Source
	// Neutral names components of the Source, and Room counts drawn entities.
	Neutral []string
	Room    int
	// Names has what a game lacks without it.
	Names []string
}

// Settle returns the tables, without those of features whose names another table has.
func Settle(tables []Table) []Table {
	return slices.DeleteFunc(slices.Clone(tables), func(t Table) bool {
		return t.Feature != nil && slices.ContainsFunc(tables, func(other Table) bool { return other.Name == t.Name && other.Feature == nil })
	})
}

// chooseFeatures returns the tables that are to be read, and the sum of what their features bring.
func chooseFeatures(tables []Table, mods []*discover.Mod) (read []Table, sources []Source, sum Feature) {
	for _, t := range tables {
		hasTable := func(doc *tomldoc.Node) bool { return doc.Get(t.Name) != nil }
		if f := t.Feature; f != nil {
			if !slices.ContainsFunc(mods, func(m *discover.Mod) bool { return slices.ContainsFunc(m.Docs, hasTable) }) {
				continue
			}
			sources, sum.Neutral, sum.Room = append(sources, f.Source), append(sum.Neutral, f.Neutral...), sum.Room+f.Room
		}
		read = append(read, t)
	}
	return read, sources, sum
}

// dormantNames returns the table that would bring each name, of the features that the game lacks.
func dormantNames(all, read []Table) map[string]string {
	tables := map[string]string{}
	for _, t := range all {
		if t.Feature != nil && !slices.ContainsFunc(read, func(other Table) bool { return other.Feature == t.Feature }) {
			for _, name := range t.Feature.Names {
				tables[schema.ComponentName(name)] = t.Name
			}
		}
	}
	return tables
}

// applyFeatures comes after the engine's settings and the components are known.
func (l *loader) applyFeatures(sum Feature) {
	for _, c := range l.game.Components {
		c.Neutral = c.Mod == l.game.Builtin && slices.Contains(sum.Neutral, c.Name)
	}
	e := &l.game.Engine
	room := min(sum.Room, max(maxEntities-e.MaxCachedEntities, 0))
	e.MaxRenderableEntities += room
	e.MaxCachedEntities += room
	if e.MaxRenderEntities > 0 {
		e.MaxRenderEntities += room
	}
}

// discount takes the features' room from what a file carries, or the arenas would grow at every load.
func (c *Carried) discount(room int) {
	if c != nil {
		c.Arenas[0] = max(c.Arenas[0]-room, 0)
	}
}
