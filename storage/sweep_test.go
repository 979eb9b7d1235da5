package storage_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tnxrun/tnx/storage"
)

// An adder is a game whose sweeps add their input to a row of every trigger.
type adder struct {
	store *storage.Store
	// work counts the chunks that have been swept.
	work int
}

// A turn is what happens in one tick of an adder.
type turn struct {
	// amounts has the input of each sweep.
	amounts []float64
	// While the first sweep is paused at the chunk pause, it writes the entity target. With drift, it then adds one more.
	pause, target int
	drift         bool
}

func newAdder(t *rapid.T) *adder {
	g := &adder{store: newStore(t, storage.Config{MaxRenderable: 400, MaxCached: 1000})}
	spawn(t, g.store, trigger, 100)
	g.store.Publish()
	return g
}

func (g *adder) Repeat(c *storage.Chunk, inputs []float64) {
	r := bodyRow(c.Entity(0), storage.KindUint)
	src, dst := c.Rewrite(r)
	for lane := range c.Ticking().Lanes() {
		dst[lane] = (src[lane]*3 + uint32(inputs[0])) % 1000
	}
	c.Commit(r)
	c.MarkDirty(c.Ticking())
	g.work++
}

func (g *adder) play(t *rapid.T, u turn) {
	typ := g.store.Types()[trigger]
	entities := slices.Collect(g.store.Query([]storage.ComponentID{body}, nil).Entities())
	for i, amount := range u.amounts {
		sweep := typ.BeginSweep(g, []float64{amount}, false)
		for c := range typ.Chunks() {
			if !sweep.Reach(c) {
				continue
			}
			g.Repeat(c, []float64{amount})
			if i == 0 && c.Ordinal() == u.pause {
				sweep.Pause(c)
				e := entities[u.target%len(entities)]
				r := bodyRow(e, storage.KindUint)
				must(t, e.Set(r, e.Get(r)+7))
				if u.drift {
					amount++
					sweep.Drift()
				}
				sweep.Resume()
			}
		}
		sweep.End()
	}
	g.store.Publish()
}

// One store redoes in part, and its twin rewinds. Between the two runs of a tick, its sweeps may change.
func TestAPartialRedoEndsAsAFullOneDoes(t *testing.T) {
	amounts := rapid.SampledFrom([][]float64{{1}, {1}, {1}, {1}, {2}, {1, 1}, {1, 2}, {}})
	spared := 0
	rapid.Check(t, func(t *rapid.T) {
		g, twin := newAdder(t), newAdder(t)
		turns := map[storage.Tick]turn{}
		step := func() {
			tick := g.store.Tick()
			g.play(t, turns[tick])
			twin.play(t, turns[tick])
		}
		for range 30 {
			oldest, newest := g.store.Window()
			if oldest == newest || rapid.IntRange(0, 2).Draw(t, "step") > 0 {
				turns[newest+1] = turn{amounts.Draw(t, "amounts"), rapid.IntRange(-8, 3).Draw(t, "pause"), anyValue(t), rapid.Bool().Draw(t, "drift")}
				step()
				continue
			}
			from := storage.Tick(rapid.IntRange(int(oldest), int(newest)-1).Draw(t, "from"))
			changed := turns[from+1]
			changed.amounts, changed.target = amounts.Draw(t, "amounts"), anyValue(t)
			turns[from+1] = changed
			must(t, g.store.Redo(from, true))
			must(t, twin.store.Rewind(from))
			for g.store.Tick() <= newest {
				step()
			}
			equal(t, "the checksum", g.store.Checksum(), twin.store.Checksum())
		}
		spared += twin.work - g.work
	})
	equal(t, "any sweep was spared", spared > 0, true)
}

func TestAPartialRedoSweepsOnlyWhatAWriteReaches(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, calm := newAdder(t), turn{amounts: []float64{1}, pause: -1}
		for range 3 {
			g.play(t, calm)
		}
		must(t, g.store.Redo(0, true))
		entities := slices.Collect(g.store.Query([]storage.ComponentID{body}, nil).Entities())
		e := rapid.SampledFrom(entities).Draw(t, "entity")
		must(t, e.Set(bodyRow(e, storage.KindUint), 5))
		g.work = 0
		for range 3 {
			g.play(t, calm)
		}
		equal(t, "the chunks swept", g.work, 3)
	})
}
