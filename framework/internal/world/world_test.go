package world_test

import (
	"slices"
	"testing"

	"github.com/tnxrun/tnx/framework/internal/world/worldtest"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

const rocks = `
entity.Rock.components = ["CTransform"]
[[spawn]]
entity = "Rock"
count = 3
scene = "quarry"
`

func TestStateFollowsTheStore(t *testing.T) {
	w, key := worldtest.New(t, rocks), state.String("n")
	simulation, cosmetic := w.State("test", false), w.State("test", true)
	set := func(n float64) {
		simulation.Set(key, state.Number(n))
		cosmetic.Set(key, state.Number(n))
	}
	expect := func(when string, ofSimulation, ofCosmetic float64) {
		t.Helper()
		if s, c := simulation.Get(key).Number(), cosmetic.Get(key).Number(); s != ofSimulation || c != ofCosmetic {
			t.Errorf("%s the sides have %v and %v, want %v and %v", when, s, c, ofSimulation, ofCosmetic)
		}
	}
	w.Begin()
	for n := range 3 {
		set(float64(n))
		w.Publish()
	}
	set(9)
	w.Discard()
	expect("after a discard", 2, 2)
	worldtest.Must(t, w.Store.Rewind(0))
	w.Rewound()
	expect("after a rewind", 0, 2)
	set(5)
	w.Publish()
	expect("after a redone tick", 5, 2)
}

func TestACommitDestroysAndThenChangesScene(t *testing.T) {
	w := worldtest.New(t, rocks)
	var events []string
	w.On.Destroy = append(w.On.Destroy, func(storage.Entity) error { events = append(events, "destroy"); return nil })
	w.On.Scene = append(w.On.Scene, func(name string) error { events = append(events, name); return nil })
	w.On.Release = append(w.On.Release, func(storage.Entity) { events = append(events, "release") })
	w.Begin()
	worldtest.Spawn(t, w, "Rock")
	w.Store.Destroy(worldtest.Spawn(t, w, "Rock"))
	w.LoadScene("quarry")
	worldtest.Must(t, w.Commit())
	w.Publish()
	if want := []string{"destroy", "quarry", "release", "release"}; !slices.Equal(events, want) || w.Store.Len() != 3 {
		t.Errorf("got %v and %d entities, want %v and 3", events, w.Store.Len(), want)
	}
}
