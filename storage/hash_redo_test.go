package storage_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tnxrun/tnx/storage"
)

// A counting is a game whose sweep adds one to a row of every trigger. Timers stay idle.
type counting struct {
	store *storage.Store
	swept bool
}

func newCounting(t *rapid.T) *counting {
	g := &counting{store: newStore(t, storage.Config{MaxRenderable: 400, MaxCached: 1000})}
	spawn(t, g.store, trigger, 100)
	spawn(t, g.store, timer, 10)
	g.store.Publish()
	return g
}

func (g *counting) catchUp(c *storage.Chunk) {
	if !g.swept || c.Type().Index() != trigger {
		return
	}
	g.store.Sweeping(true)
	defer g.store.Sweeping(false)
	r := bodyRow(c.Entity(0), storage.KindUint)
	src, dst := c.Rewrite(r)
	for lane := range c.Ticking().Lanes() {
		dst[lane] = src[lane] + 1
	}
	c.Commit(r)
	c.MarkDirty(c.Ticking())
}

func (g *counting) sweep() {
	g.swept = true
	g.store.Sweeping(true)
	defer g.store.Sweeping(false)
	for c := range g.store.Types()[trigger].Chunks() {
		if !c.Asleep() {
			g.catchUp(c)
		}
	}
}

// finish does what an input asks, if anything, and ends the tick.
func (g *counting) finish(t *rapid.T, input int) {
	s := g.store
	entities := slices.Collect(s.Query([]storage.ComponentID{body}, nil).Entities())
	switch e := entities[input%len(entities)]; input % 6 {
	case 1:
		must(t, e.Set(bodyRow(e, storage.KindFloat), float64(input)))
	case 2:
		s.Destroy(e)
	case 3:
		spawn(t, s, trigger, 1)
	}
	s.Publish()
	g.swept = false
}

func (g *counting) sleepers() (n int) {
	for _, typ := range g.store.Types() {
		for c := range typ.Chunks() {
			if c.Asleep() {
				n++
			}
		}
	}
	return n
}

// One store revises, and its twin rewinds and so never has a sleeping chunk.
func TestHashDuringRedos(t *testing.T) {
	slept := 0
	rapid.Check(t, func(t *rapid.T) {
		g, twin := newCounting(t), newCounting(t)
		compare := func(oneIn int) {
			if rapid.IntRange(1, oneIn).Draw(t, "hash") == oneIn {
				equal(t, "the hash", g.store.Hash(), hashFromScratch(twin.store, withSchema(storage.Config{})))
			}
		}
		tick := func(t *rapid.T) {
			g.sweep()
			twin.sweep()
			compare(12)
			input := anyValue(t)
			g.finish(t, input)
			twin.finish(t, input)
			asleep := g.sleepers()
			compare(2)
			equal(t, "the chunks left asleep", g.sleepers(), asleep)
			slept += asleep
		}
		for range 40 {
			switch oldest, newest := g.store.Window(); rapid.IntRange(0, 7).Draw(t, "step") {
			case 6:
				to := storage.Tick(rapid.IntRange(int(oldest), int(newest)).Draw(t, "to"))
				must(t, g.store.Revise(to, g.catchUp))
				must(t, twin.store.Rewind(to))
				compare(2)
			case 7:
				g.store.Discard()
				compare(2)
			default:
				tick(t)
			}
		}
	})
	equal(t, "any chunk slept", slept > 0, true)
}
