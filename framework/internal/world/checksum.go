package world

import (
	"encoding/binary"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/internal/graph"
)

// Checksum returns a hash of the whole simulation, between ticks.
func (w *World) Checksum() uint64 {
	// State may be large, so it is hashed as it is encoded. No write to a hash fails.
	t, hash := &w.timeline, xxhash.New()
	_, _ = hash.Write(w.appendMoment(nil, w.Store.Checksum()))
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

// TickHash returns a hash of the entities, and of what the last tick changed in state.
func (w *World) TickHash() uint64 {
	t := &w.timeline
	if !t.hashing {
		panic("framework: TickHash needs Options.HashTicks")
	}
	if w.Last() <= t.first {
		return w.Checksum()
	}
	var room [64]byte
	return xxhash.Sum64(binary.LittleEndian.AppendUint64(w.appendMoment(room[:0], w.Store.Hash()), t.Now.changes))
}

// appendMoment appends a hash of the entities, and the simulation state that is neither theirs nor in a table.
func (w *World) appendMoment(buf []byte, entities uint64) []byte {
	le, now := binary.LittleEndian, &w.Now
	buf = le.AppendUint64(le.AppendUint64(buf, entities), uint64(w.Last()))
	buf = strconv.AppendBool(le.AppendUint64(buf, uint64(now.Elapsed)), now.Paused)
	buf, _ = now.Generators[simulation].AppendBinary(buf) // It cannot fail.
	if now.Seats != format.UsualSeats(w.Last()) {
		buf = le.AppendUint64(buf, now.Seats)
	}
	return buf
}
