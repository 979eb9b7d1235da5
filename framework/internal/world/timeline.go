package world

import (
	"math/rand/v2"

	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/storage"
)

// A timeline is the state that lives outside the store, and its recent past. It
// follows the store through every publish, discard and rewind.
type timeline struct {
	Now  Moment
	past []Moment // as each kept frame ended, at tick % len

	// lastCosmetic is the cosmetic generator as the last tick left it.
	lastCosmetic rand.PCG

	// Cosmetic state has its own journal, because it is discarded but never rewound.
	journals [2]state.Journal
	roots    [2]*state.Table
	// hashing is set if each tick's changes are hashed as it ends.
	hashing bool
	// first is the tick that the world started with.
	first storage.Tick
}

// The indexes of the two sides of the world.
const simulation, cosmetic = 0, 1

func side(isCosmetic bool) int {
	if isCosmetic {
		return cosmetic
	}
	return simulation
}

// A Moment is the part of a timeline that is small enough to copy every tick.
type Moment struct {
	Paused bool
	// Elapsed counts the ticks in which the game was not paused.
	Elapsed    storage.Tick
	Generators [2]rand.PCG
	// Seats has a bit for each player who is in the game, from bit 0 for player 1.
	Seats uint64

	marks [2]state.Mark
	// changes is the digest of what the tick did to the simulation's state.
	changes uint64
}

func (t *timeline) open(seed uint64, hashing bool, frames int) {
	t.past, t.hashing = make([]Moment, frames+1), hashing
	for i := range t.roots {
		t.roots[i] = t.journals[i].NewTable()
		t.Now.Generators[i].Seed(seed, uint64(i))
		t.root(i).SetID(uint64(2*i + 1))
	}
	t.journal(cosmetic).Base = t.journal(simulation)
}

func (t *timeline) root(side int) *heap.Table      { return (*heap.Table)(t.roots[side]) }
func (t *timeline) journal(side int) *heap.Journal { return (*heap.Journal)(&t.journals[side]) }

// Roots returns the tables that have the named ones, of the simulation and of the cosmetic side.
func (t *timeline) Roots() [2]*heap.Table {
	return [2]*heap.Table{t.root(simulation), t.root(cosmetic)}
}

func (t *timeline) at(tick storage.Tick) *Moment { return &t.past[(int(tick)+len(t.past))%len(t.past)] }

// record notes the end of a tick. Those before oldest will not be returned to.
func (t *timeline) record(tick, oldest storage.Tick) {
	if t.hashing && tick > t.first {
		t.Now.changes = t.journal(simulation).Digest()
	}
	for i := range t.journals {
		t.Now.marks[i], t.journal(i).Clock = t.journals[i].Mark(), int64(tick)+1
	}
	*t.at(tick), t.lastCosmetic = t.Now, t.Now.Generators[cosmetic]
	t.journals[simulation].Forget(t.at(oldest).marks[simulation])
	t.journals[cosmetic].Forget(t.Now.marks[cosmetic])
}

// discard returns to the end of the last tick.
func (t *timeline) discard(last storage.Tick) {
	t.Now = *t.at(last)
	for i := range t.journals {
		t.journals[i].Undo(t.Now.marks[i])
		t.journal(i).Clock = int64(last) + 1
	}
}

// rewind returns the simulation to the end of a kept tick.
func (t *timeline) rewind(tick storage.Tick) {
	// The cosmetic side has no past, so it stays as the last tick left it.
	then := t.at(tick)
	then.Generators[cosmetic], then.marks[cosmetic] = t.lastCosmetic, t.Now.marks[cosmetic]
	t.discard(tick)
}

// discardCosmetic undoes the current tick's changes to the cosmetic side.
func (t *timeline) discardCosmetic() {
	t.Now.Generators[cosmetic] = t.lastCosmetic
	t.journals[cosmetic].Undo(t.Now.marks[cosmetic])
}

// Random returns the next number in [0, 1) from one side's generator.
func (w *World) Random(isCosmetic bool) float64 {
	return float64(w.Now.Generators[side(isCosmetic)].Uint64()>>11) / (1 << 53)
}

// HasState reports whether one side has a table of a name.
func (w *World) HasState(name string, isCosmetic bool) bool {
	return w.roots[side(isCosmetic)].Get(state.String(name)).Table() != nil
}

// State returns one side's table of a name, creating it if need be.
func (w *World) State(name string, isCosmetic bool) *state.Table {
	root, key := w.roots[side(isCosmetic)], state.String(name)
	if root.Get(key).Kind() == state.KindNil {
		root.Set(key, root.Journal().NewTable().Value())
	}
	return root.Get(key).Table()
}
