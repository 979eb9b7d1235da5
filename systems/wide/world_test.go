package wide_test

import (
	"testing"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems"
	"github.com/tnxrun/tnx/systems/wide"
)

const drawSeed = 7

// A world is a store with one type, which has a field of each tier that a program can write.
type world struct {
	store *storage.Store
	typ   *storage.Type

	x, y, count, glow, note *storage.Row
}

func newWorld(tb testing.TB, perChunk, entities int) *world {
	float := []storage.FieldSpec{{Name: "F", Kind: storage.KindFloat}}
	store, err := storage.New(storage.Config{
		Components: []storage.ComponentSpec{
			{Name: "Main", Tier: storage.Temporal, Fields: []storage.FieldSpec{
				{Name: "X", Kind: storage.KindFloat}, {Name: "Y", Kind: storage.KindFixed}, {Name: "Count", Kind: storage.KindInt},
			}},
			{Name: "Glow", Tier: storage.Volatile, Fields: float},
			{Name: "Note", Tier: storage.Cold, Fields: append(float, storage.FieldSpec{Name: "Unused", Kind: storage.KindInt})},
		},
		Types: []storage.TypeSpec{{Components: []storage.ComponentID{0, 1, 2}, EntitiesPerChunk: perChunk}},
	})
	must(tb, err)
	tb.Cleanup(func() { must(tb, store.Close()) })
	w := &world{store: store, typ: store.Types()[0]}
	row := func(component storage.ComponentID, index int) *storage.Row {
		return w.typ.Row(storage.FieldID{Component: component, Index: index})
	}
	w.x, w.y, w.count, w.glow, w.note = row(0, 0), row(0, 1), row(0, 2), row(1, 0), row(2, 0)
	for i := range entities {
		e, err := store.Spawn(w.typ)
		must(tb, err)
		must(tb, e.Set(w.x, float64(i)))
	}
	store.Publish()
	return w
}

func (w *world) rows() []*storage.Row { return []*storage.Row{w.x, w.y, w.count, w.glow, w.note} }

// entity returns the one that was spawned i'th, or whatever has its lane now.
func (w *world) entity(i int) storage.Entity {
	for c := range w.typ.Chunks() {
		if c.Ordinal() == i/w.typ.EntitiesPerChunk() {
			return c.Entity(i % w.typ.EntitiesPerChunk())
		}
	}
	return storage.Entity{}
}

func (w *world) newSweep(tb testing.TB, b *wide.Builder, workers int, simd bool, caller wide.Caller) *wide.Sweep {
	executor := systems.NewExecutor(workers, simd)
	tb.Cleanup(executor.Close)
	if caller.Inputs == nil {
		caller.Inputs = func() []float64 { return nil }
	}
	return b.Finish().NewSweep(w.store, executor, drawSeed, caller)
}

func must(tb testing.TB, err error) {
	if err != nil {
		tb.Helper()
		tb.Fatal(err)
	}
}
