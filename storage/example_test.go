package storage_test

import (
	"fmt"

	"github.com/tnxrun/tnx/storage"
)

func Example() {
	check := func(err error) {
		if err != nil {
			panic(err)
		}
	}
	store, err := storage.New(storage.Config{
		Components: []storage.ComponentSpec{{Name: "Position", Tier: storage.Temporal, Fields: []storage.FieldSpec{{Name: "x"}}}},
		Types:      []storage.TypeSpec{{Name: "Ball", Components: []storage.ComponentID{0}}},
	})
	check(err)
	defer func() { check(store.Close()) }()
	x, err := storage.Bind[float64](store, storage.FieldID{Component: 0, Index: 0})
	check(err)

	ball, err := store.Spawn(store.Types()[0])
	check(err)
	handle := ball.Handle()
	store.Publish()
	for range 5 {
		for e := range store.Query([]storage.ComponentID{0}, nil).Entities() {
			check(x.Set(e, x.Get(e)+0.5))
		}
		store.Publish()
	}
	ball, _ = store.Lookup(handle)
	fmt.Println("after tick 5:", x.Get(ball))

	check(store.Rewind(2))
	ball, _ = store.Lookup(handle)
	fmt.Println("after tick 2:", x.Get(ball))
	// Output:
	// after tick 5: 2.5
	// after tick 2: 1
}
