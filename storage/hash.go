package storage

import (
	"encoding/binary"

	"github.com/cespare/xxhash/v2"
)

// Hash returns a hash of the state that Checksum covers, at a cost that follows what
// has been written since the last call. Call it between frames. It then wakes no chunk
// that a redo has left asleep.
//
// Replay files record it, so this definition must never change. H is XXH64 with seed 0
// of its arguments' bytes in turn. Numbers are little-endian, and have 64 bits unless
// they are marked u32.
//
//	Hash   = H(issued, free, chunk...)
//	chunk  = H(lanes, row...)
//	lanes  = H(the type's name, a zero byte, u32 ordinal, taken..., handle...)
//	row    = H(u32 cell...)
//
// Where:
//   - issued is how many ids the simulation has used: those of its entities, and the
//     Free and Spent ones of [Store.IDs].
//   - free starts as 0, and becomes H(free, handle...) for each group of 64 handles in
//     [IDs.Free], from the first. The last group may be shorter, but not empty.
//   - The chunks are those that hold an entity and whose type is not cosmetic, in the
//     order of Config.Types and then by ordinal.
//   - taken has a word for each 64 lanes of the chunk, rounded up. Bit n%64 of word n/64
//     is set if lane n holds an entity. One that is destroyed does until Publish.
//   - The handles, and the cells of a row, are those of the taken lanes, in order.
//   - The rows are the fields of the type's Temporal components, in the order of
//     TypeSpec.Components and then of their Fields. A KindEntity field is two rows: its
//     low 32 bits, then its high ones. The presence rows follow, in the order of TypeSpec.Optional.
//   - A cell is what Kind.Encode returns, except that a KindFloat's negative zero is 0,
//     and a KindName is the low 32 bits of H(its text).
func (s *Store) Hash() uint64 {
	if s.hasher == nil {
		s.hasher = &hasher{}
	}
	h, le := s.hasher, binary.LittleEndian
	parts := le.AppendUint64(h.parts[:0], uint64(len(s.ids[0].entities)))
	parts = le.AppendUint64(parts, h.free.update(&s.ids[0]))
	for _, t := range s.types {
		if t.cosmetic {
			continue
		}
		for _, c := range t.chunks {
			if c == nil || c.population == 0 {
				continue
			}
			if c.asleep || !c.hashIsCurrent(s.epoch) {
				h.updateChunk(c)
			}
			parts = le.AppendUint64(parts, c.hash.sum)
		}
	}
	h.parts = parts
	return xxhash.Sum64(parts)
}

// A hasher is what Hash keeps between calls, besides each chunk's chunkHash.
type hasher struct {
	free freeHash

	// The rest is scratch space.
	parts, membership []byte
	cells             []uint32
	blocks            []block
}
