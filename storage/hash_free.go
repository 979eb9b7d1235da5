package storage

import (
	"encoding/binary"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// freeGroup is part of the definition of Store.Hash.
const freeGroup = 64

// A freeHash hashes a pool's free stack as a chain of groups. A stack changes only at
// its top, so the links below the pool's low-water mark still hold.
type freeHash struct {
	links  []uint64 // the hash up to the end of each group
	length int      // of the stack that links describes
}

func (f *freeHash) update(p *idPool) uint64 {
	if p.lowWater == f.length && len(p.free) == f.length {
		return f.top()
	}
	f.links = f.links[:p.lowWater/freeGroup]
	var room [8 * (1 + freeGroup)]byte
	for group := range slices.Chunk(p.free[len(f.links)*freeGroup:], freeGroup) {
		buf := binary.LittleEndian.AppendUint64(room[:0], f.top())
		for _, h := range group {
			buf = binary.LittleEndian.AppendUint64(buf, uint64(h))
		}
		f.links = append(f.links, xxhash.Sum64(buf))
	}
	f.length, p.lowWater = len(p.free), len(p.free)
	return f.top()
}

func (f *freeHash) top() uint64 {
	if len(f.links) == 0 {
		return 0
	}
	return f.links[len(f.links)-1]
}
