package storage

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// hashBlock hashes the taken cells of one of a chunk's blocks. Cells that are already
// as Hash defines them are hashed where they lie.
func (h *hasher) hashBlock(c *Chunk, r *Row, block []uint32) uint64 {
	n, end := c.population, c.hash.end
	block = block[:(end+batchLanes-1)/batchLanes*batchLanes]
	if len(h.cells) < len(block) {
		h.cells = make([]uint32, c.typ.capacity)
	}
	cells, scratch, holes := block[:n], h.cells[:n], n < end
	switch {
	// With vectors, packing a block costs less than searching it does.
	case r.kind == KindFloat && (holes || packIsWide || mayHaveNegativeZero(cells)):
		packCells(h.cells, block, c.taken, negativeZero)
		cells = scratch
	case holes:
		packCells(h.cells, block, c.taken, 0)
		cells = scratch
	}
	if r.kind == KindName {
		hashes := c.typ.store.names.hashes
		for i, name := range cells {
			scratch[i] = hashes[name]
		}
		cells = scratch
	}
	if !littleEndian {
		for i, cell := range cells {
			scratch[i] = bits.ReverseBytes32(cell)
		}
		cells = scratch
	}
	return xxhash.Sum64(asBytes(cells))
}

// mayHaveNegativeZero tests two cells at a time: negative zero is the only cell whose
// sign bit is cleared by subtracting one. A borrow from its neighbour can make the
// smallest negative float count too, which only costs time.
func mayHaveNegativeZero(cells []uint32) bool {
	const ones, signs = 1<<32 | 1, negativeZero<<32 | negativeZero
	var cleared uint64
	rest, native := asBytes(cells), binary.NativeEndian
	for ; len(rest) > 32; rest = rest[32:] {
		a, b, c, d := native.Uint64(rest), native.Uint64(rest[8:]), native.Uint64(rest[16:]), native.Uint64(rest[24:])
		cleared |= a&^(a-ones) | b&^(b-ones) | c&^(c-ones) | d&^(d-ones)
	}
	return cleared&signs != 0 || slices.Contains(cells[len(cells)-len(rest)/cellBytes:], negativeZero)
}
