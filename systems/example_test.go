package systems_test

import (
	"fmt"
	"log"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems"
)

// A built-in system runs on a store, with no framework.
func ExampleGravity() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	store, err := storage.New(storage.Config{
		Components: []storage.ComponentSpec{{
			Name: "Velocity", Tier: storage.Temporal, Fields: []storage.FieldSpec{{Name: "x"}, {Name: "y"}, {Name: "z"}},
		}},
		Types: []storage.TypeSpec{{Name: "Stone", Components: []storage.ComponentID{0}}},
	})
	check(err)
	stones := store.Types()[0]
	var velocity [3]*storage.Row
	for axis := range velocity {
		velocity[axis] = stones.Row(storage.FieldID{Index: axis})
	}
	_, err = store.Spawn(stones)
	check(err)
	store.Publish()

	executor, gravity := systems.NewExecutor(0, true), systems.Gravity(velocity, [3]float64{0, -10, 0}, 0.25)
	for range 3 {
		gravity.Run(executor, systems.AppendChunks(nil, stones))
		store.Publish()
	}
	for stone := range store.Query(nil, nil).Entities() {
		fmt.Println(stone.Get(velocity[1]))
	}
	executor.Close()
	check(store.Close())
	// Output: -7.5
}

// Each entity rolls a die, and gets the same number in whatever order they roll.
func ExampleDraw() {
	const seed, tick = 42, 7
	for _, entity := range []storage.Handle{1, 2, 3, 2, 1} {
		fmt.Print(1+int(6*systems.Draw(seed, entity, tick, 0)), " ")
	}
	// Output: 3 6 4 6 3
}
