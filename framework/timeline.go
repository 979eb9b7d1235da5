package framework

import (
	"math/rand/v2"

	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/storage"
)

// A timeline is the state that lives outside the store, and its recent past. It
// follows the store through every publish, discard and rewind.
type timeline struct {
	now  moment
	past []moment // as each kept frame ended, at tick % len

	// settled is the cosmetic generator as the last tick left it.
	settled rand.PCG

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

// A moment is the part of a timeline that is small enough to copy every tick.
type moment struct {
	paused bool
	// elapsed counts the ticks in which the game was not paused.
	elapsed    storage.Tick
	generators [2]rand.PCG
	marks      [2]state.Mark
	// changes is the digest of what the tick did to the simulation's state.
	changes uint64
}

func (t *timeline) open(seed uint64, store *storage.Store) {
	t.past = make([]moment, store.Frames(storage.Temporal)+1)
	for i := range t.roots {
		t.roots[i] = t.journals[i].NewTable()
		t.now.generators[i].Seed(seed, uint64(i))
		t.root(i).SetID(uint64(2*i + 1))
	}
	t.journal(cosmetic).Base = t.journal(simulation)
}

func (t *timeline) root(side int) *heap.Table      { return (*heap.Table)(t.roots[side]) }
func (t *timeline) journal(side int) *heap.Journal { return (*heap.Journal)(&t.journals[side]) }
func (t *timeline) heaps() [2]*heap.Table {
	return [2]*heap.Table{t.root(simulation), t.root(cosmetic)}
}

func (t *timeline) at(tick storage.Tick) *moment { return &t.past[(int(tick)+len(t.past))%len(t.past)] }

// record notes the end of a tick. Those before oldest will not be returned to.
func (t *timeline) record(tick, oldest storage.Tick) {
	if t.hashing && tick > t.first {
		t.now.changes = t.journal(simulation).Digest()
	}
	for i := range t.journals {
		t.now.marks[i], t.journal(i).Clock = t.journals[i].Mark(), int64(tick)+1
	}
	*t.at(tick), t.settled = t.now, t.now.generators[cosmetic]
	t.journals[simulation].Forget(t.at(oldest).marks[simulation])
	t.journals[cosmetic].Forget(t.now.marks[cosmetic])
}

// discard returns to the end of the last tick.
func (t *timeline) discard(last storage.Tick) {
	t.now = *t.at(last)
	for i := range t.journals {
		t.journals[i].Undo(t.now.marks[i])
		t.journal(i).Clock = int64(last) + 1
	}
}

// rewind returns the simulation to the end of a kept tick.
func (t *timeline) rewind(tick storage.Tick) {
	// The cosmetic side has no past, so that of the last tick stands in.
	then := t.at(tick)
	then.generators[cosmetic], then.marks[cosmetic] = t.settled, t.now.marks[cosmetic]
	t.discard(tick)
}

// discardCosmetic undoes the current tick's changes to the cosmetic side.
func (t *timeline) discardCosmetic() {
	t.now.generators[cosmetic] = t.settled
	t.journals[cosmetic].Undo(t.now.marks[cosmetic])
}

// Random returns the next number in [0, 1) from the simulation's generator, or
// from the separate one that cosmetic code must use.
func (a *App) Random(isCosmetic bool) float64 {
	return float64(a.timeline.now.generators[side(isCosmetic)].Uint64()>>11) / (1 << 53)
}

// State returns the table with the given name, creating it if need be. What is
// stored in it is simulation state, unless isCosmetic is set: then it is undone
// when a tick fails, but is neither rewound nor in the checksum. Call it from
// OnLoad and keep the table. A plugin's names should start with its own.
func (a *App) State(name string, isCosmetic bool) *state.Table {
	root, key := a.timeline.roots[side(isCosmetic)], state.String(name)
	if root.Get(key).Kind() == state.KindNil {
		root.Set(key, root.Journal().NewTable().Value())
	}
	return root.Get(key).Table()
}
