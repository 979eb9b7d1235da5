// Package saves turns a world into a save and back, fitting it to mods that may have changed, and
// records and plays replays. Package format has their bytes, and package graph those of state.
package saves

import (
	"io"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/internal/graph"
	"github.com/tnxrun/tnx/framework/internal/inputlog"
	"github.com/tnxrun/tnx/framework/internal/world"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// A Game is a world with its input: all that a save or a replay is made from, or loaded into.
type Game struct {
	*world.World
	Inputs *inputlog.Log
	// Origin is what another world needs in order to start as this one did.
	Origin format.Origin
	// External has the prefixes of the state that is filled from outside the game.
	External []string
	// SimulationFiles count in the mods' fingerprints, beside their definitions and scripts.
	SimulationFiles []schema.File
}

func (g *Game) external(name string) bool {
	return slices.ContainsFunc(g.External, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// Snapshot returns the world as its last tick left it.
func (g *Game) Snapshot() (*format.Save, error) {
	state, err := format.Gather(func(w io.Writer) error { return graph.Encode(w, g.Roots()) })
	if err != nil {
		return nil, err
	}
	s := &format.Save{
		Origin: g.Origin, Tick: g.Last(), Elapsed: g.Now.Elapsed, Paused: g.Now.Paused, Seats: g.Now.Seats,
		Generators: g.Now.Generators, IDs: g.Store.IDs(), State: state,
	}
	for _, t := range g.Types {
		if t.Stored.Len() > 0 {
			s.Types = append(s.Types, g.snapshotType(t))
		}
	}
	for player := 1; player <= g.Inputs.Players(); player++ {
		held, _ := g.Inputs.At(s.Tick, player)
		s.Input = append(s.Input, []format.Change{{Tick: s.Tick, Controls: held}})
	}
	return s, nil
}

func (g *Game) snapshotType(t *world.Type) format.Type {
	saved := format.Type{Name: world.Qualified(t.Mod, t.Name)}
	entities := make([]storage.Entity, 0, t.Stored.Len())
	cursor := storage.NewCursor([]*storage.Type{t.Stored})
	for e, ok := cursor.Next(); ok; e, ok = cursor.Next() {
		entities = append(entities, e)
		saved.Handles, saved.Positions = append(saved.Handles, e.Handle()), append(saved.Positions, e.Position())
	}
	for _, c := range t.Components {
		for _, f := range t.StoredFields(c) {
			saved.Columns = append(saved.Columns, g.snapshotField(f, t.Stored.Row(world.FieldID(f)), entities))
		}
		if len(t.StoredFields(c)) == 0 { // A tag must not be lost if it becomes optional.
			present := format.Column{Component: world.Qualified(c.Mod, c.Name), Kind: storage.KindBool}
			present.Fill(1, func(int) float64 { return 1 })
			saved.Columns = append(saved.Columns, present)
		}
	}
	return saved
}

// snapshotField numbers texts by first use, since the store's numbers depend on history.
func (g *Game) snapshotField(f *schema.Field, row *storage.Row, entities []storage.Entity) format.Column {
	c := format.Column{Component: world.Qualified(f.Component.Mod, f.Component.Name), Field: f.Name, Kind: f.Kind}
	numbers := map[int]float64{}
	c.Fill(len(entities), func(i int) float64 {
		v := entities[i].Get(row)
		if !format.Textual(f.Kind) {
			return v
		}
		number, seen := numbers[int(v)]
		if !seen {
			number = float64(len(c.Texts))
			numbers[int(v)], c.Texts = number, append(c.Texts, g.textOf(f, int(v)))
		}
		return number
	})
	return c
}

func (g *Game) textOf(f *schema.Field, index int) string {
	if f.Kind == storage.KindEnum {
		return f.Values[index]
	}
	return g.Store.Text(storage.Name(index))
}
