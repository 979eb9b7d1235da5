package storage

import "math/bits"

const (
	batchLanes = 8
	fullBatch  = 1<<batchLanes - 1
)

// A Batch is eight neighbouring lanes of a chunk and a mask of those that count.
// With a full mask it is the Wide width of access. A tail, a hole or a branch
// makes it WideMask, and the same code serves both.
type Batch struct {
	chunk *Chunk
	first int
	mask  uint8
}

// Mask has bit i set if lane i of the batch counts.
func (b Batch) Mask() uint8 { return b.mask }

// Where returns the batch narrowed to the lanes in mask.
func (b Batch) Where(mask uint8) Batch {
	b.mask &= mask
	return b
}

// Entity returns the entity in lane i of the batch.
func (b Batch) Entity(i int) Entity { return Entity{b.chunk, b.first + i} }

func (b Batch) store(r *Row, cells *[batchLanes]uint32) {
	if b.mask == 0 {
		return
	}
	block := b.chunk.Write(r)[b.first*r.stride:]
	if b.mask == fullBatch && r.stride == 1 {
		*(*[batchLanes]uint32)(block) = *cells
	} else {
		for rest := b.mask; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros8(rest)
			block[i*r.stride] = cells[i]
		}
	}
	b.chunk.noteWrite()
	word, lanes := b.first/wordLanes, uint64(b.mask)<<(b.first%wordLanes)
	b.chunk.dirtied[word] |= lanes
	for _, w := range r.Watches() {
		w.mark(b.chunk, word, lanes)
	}
}

func (c *Chunk) batches(f Filter, yield func(Batch) bool) bool {
	if f.Excludes(c) {
		return true
	}
	for lane := c.ticking.Next(0); lane >= 0; {
		first := lane / batchLanes * batchLanes
		b := Batch{c, first, uint8(c.ticking[first/wordLanes] >> (first % wordLanes))}
		for i := 0; f != nil && i < batchLanes; i++ {
			if !f.Passes(b.Entity(i)) {
				b.mask &^= 1 << i
			}
		}
		if b.mask != 0 && !yield(b) {
			return false
		}
		lane = c.ticking.Next(first + batchLanes)
	}
	return true
}
