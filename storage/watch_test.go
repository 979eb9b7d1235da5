package storage_test

import (
	"maps"
	"testing"

	"pgregory.net/rapid"

	"github.com/tnxrun/tnx/storage"
)

// A cache has one field of a type's living entities, and knows only what a watch tells it.
type cache struct {
	watch   *storage.Watch
	row     *storage.Row // nil if the type has none
	entries map[int]cached
}

type cached struct {
	handle storage.Handle
	value  float64
}

func newCache(t *rapid.T, typ *storage.Type, rows []*storage.Row) cache {
	if len(rows) == 0 {
		return cache{typ.Watch(), nil, map[int]cached{}}
	}
	row := rows[rapid.IntRange(0, len(rows)-1).Draw(t, "watched row")]
	return cache{typ.Watch(row), row, map[int]cached{}}
}

func (c cache) read(e storage.Entity) cached {
	if c.row == nil {
		return cached{handle: e.Handle()}
	}
	return cached{e.Handle(), e.Get(c.row)}
}

func (m *model) checkWatches(t *rapid.T) {
	for typ, c := range m.caches {
		for change, ok := c.watch.Next(); ok; change, ok = c.watch.Next() {
			for i := range (storage.Bitplane{change.Dead}).Lanes() {
				delete(c.entries, change.Position+i)
			}
			for i := range (storage.Bitplane{change.Alive}).Lanes() {
				c.entries[change.Position+i] = c.read(change.Chunk.Entity(change.Lane + i))
			}
		}
		want := map[int]cached{}
		for _, h := range m.living(typ) {
			want[m.now[h].position] = c.read(m.entity(t, h))
		}
		if !maps.Equal(c.entries, want) {
			t.Fatalf("a watch of %v gave %v, want %v", c.row, c.entries, want)
		}
	}
}

func drain(w *storage.Watch) {
	for w.Len() > 0 {
		w.Next()
	}
}

func TestAWatchReportsOnlyItsRows(t *testing.T) {
	s := newStore(t, storage.Config{
		Components: []storage.ComponentSpec{{Tier: storage.Temporal, Fields: fieldsOf(storage.KindFloat, storage.KindFloat)}},
		Types:      []storage.TypeSpec{{Components: []storage.ComponentID{0}}},
	})
	typ, entities := s.Types()[0], spawn(t, s, 0, 1000)
	watched, other := storage.FieldID{Index: 0}, storage.FieldID{Index: 1}
	w := typ.Watch(typ.Row(watched))
	s.Publish()
	drain(w)

	fill(typ, other, 0)
	must(t, entities[3].Set(typ.Row(other), 1))
	equal(t, "changes after writes to another row", w.Len(), 0)
	must(t, entities[700].Set(typ.Row(watched), 1))
	must(t, entities[700].Set(typ.Row(watched), 2))
	equal(t, "changes after two writes to one lane", w.Len(), 1)
	chunk, _ := entities[0].Place()
	var savepoint storage.Savepoint
	savepoint.Save(chunk, []*storage.Row{typ.Row(watched)})
	fill(typ, watched, 0)
	equal(t, "changes after a sweep", w.Len(), len(entities))
	drain(w)
	savepoint.Restore()
	equal(t, "changes after a chunk is restored", w.Len(), typ.EntitiesPerChunk())
}
