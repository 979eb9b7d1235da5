package storage_test

import (
	"reflect"
	"testing"

	"github.com/tnxrun/tnx/storage"
)

func TestRestoreKeepsPlacesAndSpentIDs(t *testing.T) {
	const generation, lastGeneration = 1 << 26, 1<<46 - 1<<26
	s, err := storage.New(storage.Config{Types: []storage.TypeSpec{{Name: "T", EntitiesPerChunk: 8}}})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close() //nolint:errcheck // Other tests check it.
	typ := s.Types()[0]
	ids := [2]storage.IDs{{Free: []storage.Handle{generation + 1}, Spent: []storage.Handle{lastGeneration + 3}}}
	if _, err := s.Restore(1000, ids, []storage.Population{
		{Type: typ, Handles: []storage.Handle{2}, Positions: []int{4}},
		{Handles: []storage.Handle{4, lastGeneration + 5}},
	}); err != nil {
		t.Fatal(err)
	}
	s.Publish()
	if oldest, newest := s.Window(); oldest != 1000 || newest != 1000 {
		t.Errorf("the window is %d to %d", oldest, newest)
	}
	if e, ok := s.Lookup(2); !ok || e.Position() != 4 {
		t.Error("the entity is not in its place")
	}
	want := [2]storage.IDs{{Free: []storage.Handle{generation + 1, generation + 4}, Spent: []storage.Handle{lastGeneration + 3, lastGeneration + 5}}}
	if got := s.IDs(); !reflect.DeepEqual(got, want) {
		t.Errorf("the ids are %v, want %v", got, want)
	}
	for position, want := range []storage.Handle{generation + 4, generation + 1, 6} {
		if e, err := s.Spawn(typ); err != nil || e.Handle() != want || e.Position() != position {
			t.Errorf("spawn %d did not get handle %d: %v", position, want, err)
		}
	}
	if _, err := s.Restore(0, [2]storage.IDs{}, nil); err == nil {
		t.Error("a used store was restored")
	}
}
