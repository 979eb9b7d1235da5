package storage

import "slices"

// An abandoned range is columns that a chunk has moved out of, which frames up to
// serial still name.
type abandoned struct {
	bucket  *bucket
	columns Range
	serial  uint64
}

// Defragment moves chunks to close the holes in the arenas, and returns how many
// it moved. The store does this itself when room runs low.
//
// A chunk takes its history with it and its entities become Dirty. Handles, entities
// and field proxies stay valid, but slices from Read and Write do not. Columns that
// the reader may be looking at are freed by a later Publish, so with a reader a
// hole can only be filled by a chunk that fits in it.
func (s *Store) Defragment() int {
	moved := 0
	for p := range s.buckets {
		if len(s.buckets[p].holes) > 0 {
			moved += s.compact(Partition(p))
		}
	}
	return moved
}

func (s *Store) compact(p Partition) (moved int) {
	b := &s.buckets[p]
	var chunks []*Chunk
	for c := range s.eachChunk {
		if c.typ.partition == p {
			chunks = append(chunks, c)
		}
	}
	nearestFirst := func(x, y *Chunk) int { return b.distance(x.columns) - b.distance(y.columns) }
	watched := func(c *Chunk) bool { return c.snapshots != nil && s.reader.lists(c) }

	// Filling holes from the far end moves the fewest chunks.
	slices.SortFunc(chunks, nearestFirst)
	for _, c := range slices.Backward(chunks) {
		from := c.columns
		if !b.hasHole(from.Len(), b.distance(from)) {
			continue
		}
		to, _ := b.claim(from.Len())
		if watched(c) {
			s.abandoned = append(s.abandoned, abandoned{b, from, s.reader.serial})
		} else {
			b.giveBack(from)
		}
		moved += c.moveTo(to)
	}
	// What is left is too small for any chunk beyond it, so those slide.
	slices.SortFunc(chunks, nearestFirst)
	for _, c := range chunks {
		if len(b.holes) > 0 && !watched(c) {
			b.giveBack(c.columns)
			to, _ := b.claim(c.columns.Len())
			moved += c.moveTo(to)
		}
	}
	return moved
}

// moveTo returns 1 if the chunk moved, and otherwise 0.
func (c *Chunk) moveTo(to Range) int {
	if to == c.columns {
		return 0
	}
	for i := range c.typ.rows {
		r := &c.typ.rows[i]
		for at := slot(0); r.slab != nil && int(at) < r.slab.slots; at++ {
			if c.use(r, at).committed&r.bit != 0 {
				commitMemory(asBytes(r.cellsAt(at, to)))
				copy(r.cellsAt(at, to), r.cellsAt(at, c.columns))
			}
		}
	}
	c.columns = to
	c.keepDirty(c.active)
	return 1
}

// tidyArenas runs between frames. Room is low in an arena when more of its free
// columns are in holes, which serve only one partition, than between its partitions.
func (s *Store) tidyArenas() {
	s.abandoned = slices.DeleteFunc(s.abandoned, func(a abandoned) bool {
		if s.reader.mayHold(a.serial) {
			return false
		}
		a.bucket.giveBack(a.columns)
		return true
	})
	for _, p := range [...]Partition{Render, Phys} {
		b, other := &s.buckets[p], s.buckets[p].opposite
		if !b.changed && !other.changed {
			continue
		}
		if b.holeColumns()+other.holeColumns() > b.arena.Len()-b.frontier-other.frontier {
			s.compact(p)
			s.compact(p + 1)
		}
		b.changed, other.changed = false, false
	}
}
