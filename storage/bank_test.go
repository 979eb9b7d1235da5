package storage_test

import (
	"testing"

	"github.com/tnxrun/tnx/storage"
)

func TestRowsOfSeveralBanksKeepTheirOwnHistory(t *testing.T) {
	const fields, ticks = 70, 25
	store, err := storage.New(storage.Config{
		Components:    []storage.ComponentSpec{{Tier: storage.Temporal, Fields: make([]storage.FieldSpec, fields)}},
		Types:         []storage.TypeSpec{{Components: []storage.ComponentID{0}}},
		MaxRenderable: 256, MaxCached: 512,
	})
	must(t, err)
	defer func() { must(t, store.Close()) }()
	typ := store.Types()[0]
	e, err := store.Spawn(typ)
	must(t, err)
	store.Publish()

	// Field i is written in the ticks that are multiples of its period.
	row := func(i int) *storage.Row { return typ.Row(storage.FieldID{Index: i}) }
	period := func(i int) storage.Tick { return storage.Tick(1 + i%5) }
	for tick := storage.Tick(1); tick <= ticks; tick++ {
		for i := range fields {
			if tick%period(i) == 0 {
				must(t, e.Set(row(i), float64(tick)))
			}
		}
		store.Publish()
	}
	const back = ticks - 6
	past, err := store.At(back, e.Handle())
	must(t, err)
	for i := range fields {
		v, _ := past.Get(row(i))
		equal(t, "the past", v, float64(back-back%period(i)))
	}
	must(t, store.Rewind(back))
	for i := range fields {
		equal(t, "after a rewind", e.Get(row(i)), float64(back-back%period(i)))
	}
}
