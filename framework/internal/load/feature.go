package load

import (
	_ "embed"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/discover"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

var (
	//go:embed parent.toml
	parentTOML string
	//go:embed visual_rotation.toml
	visualRotationTOML string
)

// A Feature is a set of definitions that is left out if any of its names is taken.
type Feature struct {
	Source
	// Table, if set, is the one that a mod must have for the game to have the feature.
	Table string
	// Neutral names components of the Source, and Room counts drawn entities.
	Neutral []string
	Room    int
	// Names has what a game lacks without it.
	Names []string
	// Enable, if set, is called as soon as the game is known to have the feature.
	Enable func()
}

// The engine's own features.
var (
	parents        = &Feature{Source: Source{Name: builtinDir + "/parent.toml", TOML: parentTOML}}
	visualRotation = &Feature{Source: Source{Name: builtinDir + "/visual_rotation.toml", TOML: visualRotationTOML}}
)

// A candidate is a feature that the game has, unless one of its names is taken.
type candidate struct {
	*Feature
	// asker is where a mod asks for it, or nil if every game has it.
	asker *tomldoc.Node
	doc   *tomldoc.Node
}

// findCandidates returns them in the order of their plugins, after the engine's.
func findCandidates(o Options, mods []*discover.Mod) (found []candidate) {
	for _, f := range slices.Concat([]*Feature{visualRotation, parents}, o.Features) {
		c := candidate{Feature: f}
		switch {
		case f == o.Maps.Feature:
			c.asker = findTable(mods, hasMap)
		case f.Table == "":
			found = append(found, c)
		case slices.ContainsFunc(o.Tables, func(t Table) bool { return t.Feature == f }):
			c.asker = findTable(mods, func(top *tomldoc.Node) bool { return top.Key == f.Table })
		}
		if c.asker != nil {
			found = append(found, c)
		}
	}
	return found
}

// findTable returns the first top-level table of the mods that matches, or nil.
func findTable(mods []*discover.Mod, matches func(*tomldoc.Node) bool) *tomldoc.Node {
	for _, m := range mods {
		for _, doc := range m.Docs {
			if i := slices.IndexFunc(doc.Items(), matches); i >= 0 {
				return doc.Items()[i]
			}
		}
	}
	return nil
}

// addFeatures gives the built-in mod the definitions of the candidates whose names are free, the last
// having first choice. It reports false if one does not parse, or if one that a mod asks for must give way.
func (l *loader) addFeatures(builtin *discover.Mod, candidates []candidate) bool {
	taken := map[definition]diag.Pos{}
	take := func(doc *tomldoc.Node) {
		for _, n := range namesIn(doc) {
			taken[n.definition] = n.pos
		}
	}
	for _, doc := range builtin.Docs {
		take(doc)
	}
	var kept []candidate
	for _, c := range slices.Backward(candidates) {
		c.doc = l.Parse(c.Name, []byte(c.TOML))
		if c.doc == nil {
			return false
		}
		names := namesIn(c.doc)
		i := slices.IndexFunc(names, func(n placedName) bool { return taken[n.definition] != diag.Pos{} })
		if i < 0 {
			take(c.doc)
			kept = append(kept, c)
		} else if c.asker != nil {
			n := names[i]
			l.Errorf(c.asker.KeyPos(), "this needs the built-in %s %s, but %s has taken that name", n.noun, n.name, taken[n.definition].File).
				WithHint("rename it in that plugin")
			return false
		}
	}
	for _, c := range slices.Backward(kept) {
		builtin.Docs, l.features = append(builtin.Docs, c.doc), append(l.features, c.Feature)
		// A game that was within its quotas before the feature still is.
		for _, n := range c.doc.Get("component").Items() {
			l.room.components.used--
			l.room.fields.used -= len(n.Get("fields").Items())
		}
		if c.Enable != nil {
			c.Enable()
		}
	}
	return true
}

type placedName struct {
	definition
	pos diag.Pos
}

// namesIn returns the components and entity types of a document, as those of no mod.
func namesIn(doc *tomldoc.Node) (names []placedName) {
	for _, n := range doc.Get("component").Items() {
		names = append(names, placedName{definition{nil, "component", schema.ComponentName(n.Key)}, n.KeyPos()})
	}
	for _, n := range doc.Get("entity").Items() {
		names = append(names, placedName{definition{nil, "entity type", n.Key}, n.KeyPos()})
	}
	return names
}

// dormantNames returns the table that would bring each name, of the features that the game lacks.
func (l *loader) dormantNames(all []Table) map[string]string {
	tables := map[string]string{}
	for _, t := range all {
		if t.Feature != nil && !slices.Contains(l.features, t.Feature) {
			for _, name := range t.Feature.Names {
				tables[schema.ComponentName(name)] = t.Name
			}
		}
	}
	return tables
}

// featureRoom is how many drawn entities the game's features may spawn.
func (l *loader) featureRoom() (room int) {
	for _, f := range l.features {
		room += f.Room
	}
	return room
}

// applyFeatures comes after the engine's settings and the components are known.
func (l *loader) applyFeatures() {
	for _, c := range l.game.Components {
		if c.Mod != l.game.Builtin {
			break
		}
		c.Neutral = slices.ContainsFunc(l.features, func(f *Feature) bool { return slices.Contains(f.Neutral, c.Name) })
		switch c.Pos.File {
		case parents.Name:
			l.game.ParentComponent = c
		case visualRotation.Name:
			l.game.VisualRotationComponent = c
		}
	}
	e := &l.game.Engine
	room := min(l.featureRoom(), max(maxEntities-e.MaxCachedEntities, 0))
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
