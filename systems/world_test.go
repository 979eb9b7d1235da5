package systems_test

import (
	"math/rand/v2"
	"testing"

	"github.com/tnxrun/tnx/storage"
)

const dt = 1.0 / 64

// Where each vector starts among an entity's fields.
const (
	position = 3 * iota
	velocity
	visual
	angular
	rotation
	fieldCount = rotation + 4
)

type values [fieldCount]float64

type world struct {
	store  *storage.Store
	typ    *storage.Type
	rows   [fieldCount]*storage.Row
	random *rand.Rand

	position, velocity, visual, angular [3]*storage.Row
	rotation                            [4]*storage.Row
}

// newWorld returns a published world of entities with random fields.
func newWorld(t *testing.T, fixed bool, group storage.Group, perChunk, entities int) *world {
	store, err := storage.New(storage.Config{
		Fixed:      fixed,
		Components: []storage.ComponentSpec{{Tier: storage.Temporal, Group: group, Fields: make([]storage.FieldSpec, fieldCount)}},
		Types:      []storage.TypeSpec{{Components: []storage.ComponentID{0}, EntitiesPerChunk: perChunk}},
	})
	must(t, err)
	t.Cleanup(func() { must(t, store.Close()) })
	w := &world{store: store, typ: store.Types()[0], random: rand.New(rand.NewPCG(1, 2))}
	for i := range w.rows {
		w.rows[i] = w.typ.Row(storage.FieldID{Index: i})
	}
	three := func(first int) [3]*storage.Row { return [3]*storage.Row(w.rows[first:]) }
	w.position, w.velocity, w.visual, w.angular = three(position), three(velocity), three(visual), three(angular)
	w.rotation = [4]*storage.Row(w.rows[rotation:])
	for range entities {
		w.spawn(t)
	}
	store.Publish()
	return w
}

func (w *world) spawn(t *testing.T) storage.Entity {
	e, err := w.store.Spawn(w.typ)
	must(t, err)
	for _, row := range w.rows {
		must(t, e.Set(row, w.random.Float64()*8-4))
	}
	return e
}

func (w *world) read(e storage.Entity) (v values) {
	for i, row := range w.rows {
		v[i] = e.Get(row)
	}
	return v
}

func must(t *testing.T, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}
