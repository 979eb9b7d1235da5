package storage

import (
	"math/bits"
	"slices"
	"sync/atomic"
)

// A Watch collects the lanes of one type in which an entity has been spawned or destroyed,
// or one of some rows written, so that a cache of them can be kept at the cost of what changes.
// It may report a lane that is as it was. After Discard, Rewind or Redo it reports them all.
//
// It has a bit for each lane, and lists the words in which any is set. A lane that is written
// twice is thus reported once, and a watch that nobody reads does not grow.
type Watch struct {
	typ  *Type
	rows []*Row

	marks      Bitplane // those of each chunk in turn, by ordinal
	chunkWords int
	// listed[:count] are the indexes of the words of marks that are not zero. Workers add
	// to count atomically.
	listed []int32
	count  int32
}

// A Change is what a Watch reports of 64 neighbouring lanes.
type Change struct {
	// Chunk is nil if its columns have been given back.
	Chunk *Chunk
	// Lane is the first of the lanes, and Position is its Entity.Position.
	Lane, Position int
	// Alive has a bit for each changed lane that holds a living entity, and Dead for each other.
	Alive, Dead uint64
}

// Watch starts to watch some of the type's rows, for the life of the store. At first every
// lane counts as changed. Call it, and the watch's methods, on the store's goroutine.
func (t *Type) Watch(rows ...*Row) *Watch {
	w := &Watch{typ: t, rows: slices.Clone(rows), chunkWords: wordsFor(t.capacity)}
	for _, r := range rows {
		r.watches = new(append(r.Watches(), w))
	}
	t.watches = append(t.watches, w)
	w.grow()
	w.Invalidate()
	return w
}

// Len returns the number of changed lanes.
func (w *Watch) Len() int {
	lanes := 0
	for _, word := range w.listed[:w.count] {
		lanes += bits.OnesCount64(w.marks[word])
	}
	return lanes
}

// Next takes some of the changed lanes, in no order, or returns false if there are none.
func (w *Watch) Next() (Change, bool) {
	if w.count == 0 {
		return Change{}, false
	}
	w.count--
	word := uint32(w.listed[w.count])
	ordinal, inChunk := int(word/uint32(w.chunkWords)), int(word%uint32(w.chunkWords))
	var c *Chunk
	var alive uint64
	if ordinal < len(w.typ.chunks) && w.typ.chunks[ordinal] != nil {
		c = w.typ.chunks[ordinal]
		alive = c.active[inChunk]
	}
	lanes, first := w.marks[word], inChunk*wordLanes
	w.marks[word] = 0
	return Change{c, first, ordinal*w.typ.capacity + first, lanes & alive, lanes &^ alive}, true
}

// Invalidate makes every lane count as changed.
func (w *Watch) Invalidate() {
	for word := range w.marks {
		lanes := min(w.typ.capacity-word%w.chunkWords*wordLanes, wordLanes)
		w.marks[word], w.listed[word] = 1<<lanes-1, int32(word)
	}
	w.count = int32(len(w.marks))
}

// grow makes room for the type's chunks.
func (w *Watch) grow() {
	for len(w.marks) < len(w.typ.chunks)*w.chunkWords {
		w.marks, w.listed = append(w.marks, 0), append(w.listed, 0)
	}
}

// mark notes a change to some lanes, of which there must be one, in a word of a chunk.
func (w *Watch) mark(c *Chunk, word int, lanes uint64) {
	word += c.ordinal * w.chunkWords
	if w.marks[word] == 0 {
		w.listed[atomic.AddInt32(&w.count, 1)-1] = int32(word)
	}
	w.marks[word] |= lanes
}

// markSwept notes the lanes that a sweep has written. A sweep does not say in which rows,
// but it cannot be one whose block is still that of an earlier frame.
func (w *Watch) markSwept(c *Chunk, lanes Bitplane) {
	written := func(r *Row) bool { return c.blocks[r.index].stamp == w.typ.store.epoch }
	if !slices.ContainsFunc(w.rows, written) {
		return
	}
	for word, set := range lanes {
		if set != 0 {
			w.mark(c, word, set)
		}
	}
}

func (s *Store) invalidateWatches() {
	for _, t := range s.types {
		for _, w := range t.watches {
			w.Invalidate()
		}
	}
}
