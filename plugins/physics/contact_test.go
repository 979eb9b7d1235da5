package physics

import (
	"slices"
	"testing"

	"github.com/tnxrun/tnx/plugins/physics/internal/broad"
	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems"
	"github.com/tnxrun/tnx/systems/geom"
)

var alone = systems.NewExecutor(1, false)

// tile returns a cube of side 1 that is about to move.
func tile(motion broad.Motion, centre, move geom.Vec, handle storage.Handle) *body {
	b := &body{typ: &bodyType{real: storage.KindFloat}, handle: handle, slop: maxSlop, margin: 2 * maxSlop}
	b.Proxy, b.Motion, b.page = &proxy{Rank: uint64(handle)}, motion, &page{}
	b.Centre, b.Move.Linear, b.awake = centre, move, motion != broad.Static
	b.Set(shape.Box, geom.Splat(0.5))
	b.Orient(geom.Quat{W: 1})
	return b
}

func TestTheSideOfTheNextTileIsAGhost(t *testing.T) {
	under, next := tile(broad.Static, geom.Vec{}, geom.Vec{}, 2), tile(broad.Static, geom.Vec{X: 1}, geom.Vec{}, 4)
	slider := tile(broad.Dynamic, geom.Vec{X: -0.1, Y: 0.95}, geom.Vec{X: 0.2}, 6)
	var n narrowPhase
	if only := n.collide(alone, []pair{{next, slider}}, false); len(only) != 1 || only[0].Normal.X != -1 {
		t.Fatalf("by itself, the next tile gives %+v", only)
	}
	if both := n.collide(alone, []pair{{under, slider}, {next, slider}}, false); len(both) != 1 || both[0].a != under {
		t.Errorf("the floor gives %+v", both)
	}
}

func TestAContactIsCachedUntilAStepLacksIt(t *testing.T) {
	floor, crate := tile(broad.Static, geom.Vec{}, geom.Vec{}, 2), tile(broad.Dynamic, geom.Vec{Y: 1}, geom.Vec{}, 4)
	var (
		n      narrowPhase
		mem    memory
		events eventQueue
	)
	for step, c := range []struct {
		height float64
		// warm is the impulse that each contact starts from, and begins says what each event is.
		warm   []float32
		begins []bool
	}{
		{1, []float32{0}, []bool{true}},
		{1 + maxSlop, []float32{7}, nil},
		{2, nil, []bool{false}},
		{1 + maxSlop, []float32{0}, nil},
	} {
		crate.Centre.Y = c.height
		events.reset()
		n.step++
		var warm []float32
		contacts := n.collide(alone, []pair{{floor, crate}}, false)
		for i := range contacts {
			warm, contacts[i].WarmStart[0] = append(warm, contacts[i].WarmStart[0]), 7
		}
		n.updateCache(alone, &mem, &events)
		n.dropStale(crate, &mem, &events)
		var begins []bool
		for _, e := range events.events {
			begins = append(begins, e.cached != nil)
		}
		if !slices.Equal(warm, c.warm) || !slices.Equal(begins, c.begins) {
			t.Errorf("step %d: got %v and %v, want %v and %v", step, warm, begins, c.warm, c.begins)
		}
	}
}
