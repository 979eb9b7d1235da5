package storage_test

import (
	"fmt"

	"github.com/tnxrun/tnx/storage"
)

func Example() {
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

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// newBalls returns a store that has published some balls, at x = 0, 1, 2 and so on.
func newBalls(n int) (*storage.Store, storage.Field[float64], []storage.Entity) {
	store, err := storage.New(storage.Config{
		Components: []storage.ComponentSpec{{Name: "Position", Tier: storage.Temporal, Fields: []storage.FieldSpec{{Name: "x"}}}},
		Types:      []storage.TypeSpec{{Name: "Ball", Components: []storage.ComponentID{0}}},
	})
	check(err)
	x, err := storage.Bind[float64](store, storage.FieldID{})
	check(err)
	balls := make([]storage.Entity, n)
	for i := range balls {
		balls[i], err = store.Spawn(store.Types()[0])
		check(err)
		check(x.Set(balls[i], float64(i)))
	}
	store.Publish()
	return store, x, balls
}

// A condition becomes a mask: the balls that are past a wall go back to the start.
func ExampleBatch_Where() {
	store, x, _ := newBalls(5)
	for batch := range store.Query(nil, nil).Batches() {
		var past uint8
		for lane, v := range x.Load(batch) {
			if v > 2 {
				past |= 1 << lane
			}
		}
		check(x.Store(batch.Where(past), [8]float64{}))
	}
	for ball := range store.Query(nil, nil).Entities() {
		fmt.Print(x.Get(ball), " ")
	}
	check(store.Close())
	// Output: 0 1 2 0 0
}

// A tick that goes wrong is thrown away.
func ExampleStore_Discard() {
	store, x, balls := newBalls(2)
	check(x.Set(balls[1], 99))
	store.Destroy(balls[0])
	fmt.Println(store.Len(), x.Get(balls[1]), x.Previous(balls[1]))

	store.Discard()
	for ball := range store.Query(nil, nil).Entities() {
		fmt.Print(x.Get(ball), " ")
	}
	check(store.Close())
	// Output:
	// 1 99 1
	// 0 1
}

// A cache learns which entities have moved, without looking at the rest.
func ExampleType_Watch() {
	store, x, balls := newBalls(4)
	ball := store.Types()[0]
	watch := ball.Watch(ball.Row(storage.FieldID{}))
	report := func() {
		for change, ok := watch.Next(); ok; change, ok = watch.Next() {
			if change.Alive != 0 {
				fmt.Printf("%04b\n", change.Alive)
			}
		}
	}
	report()
	check(x.Set(balls[2], 7))
	report()
	check(store.Close())
	// Output:
	// 1111
	// 0100
}

// Fixed32 saturates where an integer would wrap.
func ExampleFixed32() {
	price := storage.ToFixed(1.5)
	fmt.Println(price.Mul(price), price.Mul(storage.ToFixed(30000)))
	// Output: 2.25 32767.99998474121
}
