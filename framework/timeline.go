package framework

import (
	"encoding/binary"
	"math/rand/v2"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/framework/state"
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
}

func (t *timeline) open(seed uint64, store *storage.Store) {
	t.past = make([]moment, store.Frames(storage.Temporal)+1)
	for i := range t.roots {
		t.roots[i] = t.journals[i].NewTable()
		t.now.generators[i].Seed(seed, uint64(i))
	}
}

func (t *timeline) at(tick storage.Tick) *moment { return &t.past[(int(tick)+len(t.past))%len(t.past)] }

// record notes the end of a tick. Those before oldest will not be returned to.
func (t *timeline) record(tick, oldest storage.Tick) {
	for i := range t.journals {
		t.now.marks[i] = t.journals[i].Mark()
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

// Checksum returns a hash of the whole simulation state. It is the same on every
// machine, and under every setting that changes only speed or memory. Call it
// between ticks.
func (a *App) Checksum() uint64 {
	t := &a.timeline
	buf := binary.LittleEndian.AppendUint64(nil, a.store.Checksum())
	buf = binary.LittleEndian.AppendUint64(buf, uint64(a.Tick()))
	buf = strconv.AppendBool(binary.LittleEndian.AppendUint64(buf, uint64(t.now.elapsed)), t.now.paused)
	buf, _ = t.now.generators[simulation].AppendBinary(buf) // It cannot fail.

	// State may be large, so it is hashed as it is encoded. No write to a hash fails.
	hash := xxhash.New()
	_, _ = hash.Write(buf)
	for name, table := range t.roots[simulation].All() {
		// A table that nothing uses must not matter, or adding a plugin would.
		if table.Table().Size() > 0 {
			_, _ = hash.WriteString(name.Text() + "\x00")
			_ = table.Table().WriteCanonical(hash)
		}
	}
	return hash.Sum64()
}
