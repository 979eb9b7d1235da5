package determinism

import (
	"errors"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/storage"
)

// crowded has two partitions in an arena of 256 columns, and chunks of two sizes.
var crowded = fstest.MapFS{"crowded/mod.toml": {Data: []byte(`
	mod.name = "crowded"
	engine = { max_renderable_entities = 8, max_cached_entities = 264 }
	entity.Small = { components = ["CTransform", "CVelocity"], systems = ["gravity", "integrate"], entities_per_chunk = 8 }
	entity.Large = { extends = "Small", entities_per_chunk = 24 }
	entity.Other = { components = ["CTransform"], entities_per_chunk = 8 }
	spawn = [{ entity = "Small", count = 128 }, { entity = "Large", count = 48, set.Velocity.VelX = { min = 1, max = 2 } }]
`)}}

// thinned starts with the Small entities from..to destroyed, long enough ago to leave a hole.
func thinned(t *testing.T, from, to int, watched bool) (world, *screen) {
	w := open(t, framework.Options{Mods: []string{"crowded"}, Bundled: crowded})
	var renderer *screen
	if watched {
		renderer = watch(w)
	}
	for _, e := range w.entities("Small")[from:to] {
		w.Store().Destroy(e)
	}
	must(t, w.Run(t.Context(), framework.Pace{Ticks: 12}))
	return w, renderer
}

func TestDefragmentingKeepsHandlesHistoryAndTheChecksum(t *testing.T) {
	// A hole of 8 columns is too small for a Large chunk, which has to slide.
	w, _ := thinned(t, 8, 16, false)
	still, _ := thinned(t, 8, 16, false)
	large := w.entities("Large")[47]
	velocity, err := framework.Bind[float64](w.App, "Velocity", "VelX")
	must(t, err)
	column, speed := large.Column(), velocity.Get(large)

	if moved := w.Store().Defragment(); moved != 3 || w.Store().PhysicsRange().Len() != 168 || w.Store().Defragment() != 0 {
		t.Errorf("%d chunks moved, and the physics range is %v", moved, w.Store().PhysicsRange())
	}
	if again, ok := w.Store().Lookup(large.Handle()); !ok || again != large || large.Column() != column-8 || velocity.Get(large) != speed {
		t.Errorf("the entity went from column %d to %d, and from speed %v to %v", column, large.Column(), speed, velocity.Get(large))
	}
	w.requireSame(still, "defragmenting")
	must(t, errors.Join(w.Rewind(5), still.Rewind(5)))
	w.requireSame(still, "rewinding after defragmenting")
}

func TestDefragmentingLeavesAPinnedFrameAloneAndDirtiesWhatMoved(t *testing.T) {
	w, renderer := thinned(t, 0, 48, true)
	renderer.refresh()
	w.Pause(true)
	pinned := renderer.reader.Pin().Chunks()
	last := pinned[len(pinned)-1]
	row := last.Type().Row(framework.FieldID(w.field("Velocity.VelX")))
	before := last.Read(row)[0]

	w.Store().Defragment()
	for range 40 { // Enough to want the columns that were left.
		_, err := w.Spawn(w.Definition(last.Type()), nil)
		must(t, err)
	}
	must(t, w.Run(t.Context(), framework.Pace{Ticks: 3}))
	if last.Read(row)[0] != before {
		t.Error("the pinned frame changed")
	}
	if dirty, changed := renderer.refresh(); dirty != 48+40 || changed != dirty {
		t.Errorf("%d entities are Dirty and %d changed, want the 48 that moved and the 40 new", dirty, changed)
	}
}

func TestHolesAreClosedWhenRoomRunsLow(t *testing.T) {
	// 96 columns in a hole, and 80 between the partitions.
	if w, _ := thinned(t, 0, 96, false); w.Store().Range(storage.Phys).Len() != 80 {
		t.Errorf("PHYS spans %v, want the 80 columns in use", w.Store().Range(storage.Phys))
	}
	// 48 in a hole are not yet worth it, until the other partition needs them.
	w, _ := thinned(t, 0, 48, false)
	other, err := w.Game().Mods[0].Entity("Other")
	must(t, err)
	if w.Store().Range(storage.Phys).Len() != 176 {
		t.Errorf("PHYS spans %v, want all 176 columns still", w.Store().Range(storage.Phys))
	}
	spawned := 0
	for ; err == nil; spawned++ {
		_, err = w.Spawn(other, nil)
	}
	if _, full := errors.AsType[*storage.FullError](err); !full || spawned-1 != 128 {
		t.Errorf("%d entities fitted before %v, want 128", spawned-1, err)
	}
}
