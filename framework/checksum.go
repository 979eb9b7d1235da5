package framework

import (
	"encoding/binary"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/framework/internal/graph"
)

// Checksum returns a hash of the whole simulation state. It is the same on every
// machine, and under every setting that changes only speed or memory. Call it
// between ticks.
func (a *App) Checksum() uint64 {
	// State may be large, so it is hashed as it is encoded. No write to a hash fails.
	t, hash := &a.timeline, xxhash.New()
	_, _ = hash.Write(a.appendMoment(nil, a.store.Checksum()))
	if t.journal(simulation).Language() != nil {
		_ = graph.Summarise(hash, t.root(simulation))
		return hash.Sum64()
	}
	for name, table := range t.roots[simulation].All() {
		// A table that nothing uses must not matter, or adding a plugin would.
		if table.Table().Size() > 0 {
			_, _ = hash.WriteString(name.Text() + "\x00")
			_ = table.Table().WriteCanonical(hash)
		}
	}
	return hash.Sum64()
}

// TickHash returns a hash of the last tick, at a cost that follows what the tick wrote. It covers every
// entity, and all that the tick changed in state. So two worlds that had the same Checksum are still
// equal if they have had the same TickHash in every tick since. For the tick that a world starts with,
// it is the Checksum.
//
// It needs Options.HashTicks, and panics without. Call it between ticks.
func (a *App) TickHash() uint64 {
	t := &a.timeline
	if !t.hashing {
		panic("framework: TickHash needs Options.HashTicks")
	}
	if a.Tick() <= t.first {
		return a.Checksum()
	}
	var room [64]byte
	return xxhash.Sum64(binary.LittleEndian.AppendUint64(a.appendMoment(room[:0], a.store.Hash()), t.now.changes))
}

// appendMoment appends a hash of the entities, and the simulation state that is neither theirs nor in a table.
func (a *App) appendMoment(buf []byte, entities uint64) []byte {
	le, now := binary.LittleEndian, &a.timeline.now
	buf = le.AppendUint64(le.AppendUint64(buf, entities), uint64(a.Tick()))
	buf = strconv.AppendBool(le.AppendUint64(buf, uint64(now.elapsed)), now.paused)
	buf, _ = now.generators[simulation].AppendBinary(buf) // It cannot fail.
	return buf
}
