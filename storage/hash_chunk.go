package storage

import (
	"encoding/binary"
	"math/bits"

	"github.com/cespare/xxhash/v2"
)

// A chunkHash is a chunk's part of Store.Hash, and the state that it was made from.
//
// Writes do nothing to keep it. The chunk's counters say whether anything may have
// changed, and then each block's stamp and slot say whether that one did: once the frame
// of its stamp has closed, a block cannot be written without getting a new stamp.
type chunkHash struct {
	sum                uint64
	writes, membership uint64
	// population is needed because Publish frees lanes without changing the membership.
	population int
	// settled is false if the blocks may have changed without the counters: one has been
	// put back, or the sum is of a frame that was still open or of a sleeping chunk's past.
	settled bool

	rows []hashedRow
	// parts is the hash of the membership and then of each of rows, as sum takes them.
	parts []byte
	// end is one past the last taken lane.
	end int
}

// A hashedRow is a Temporal row, and the block that was last hashed for it.
type hashedRow struct {
	row *Row
	// stamp is 0, which no block has, if the row must be read again.
	stamp epoch
	slot  slot
}

func newChunkHash(t *Type) *chunkHash {
	ch := &chunkHash{}
	for i := range t.rows {
		if r := &t.rows[i]; r.tier == Temporal {
			ch.rows = append(ch.rows, hashedRow{row: r})
		}
	}
	ch.parts = make([]byte, 8*(1+len(ch.rows)))
	return ch
}

func (c *Chunk) hashIsCurrent(now epoch) bool {
	ch := c.hash
	return ch != nil && ch.settled && c.stamp != now &&
		ch.writes == c.writes && ch.membership == c.membership && ch.population == c.population
}

// updateChunk brings the hash of a chunk that is not empty up to date.
func (h *hasher) updateChunk(c *Chunk) {
	s := c.typ.store
	// A sleeping chunk is left asleep, unless it has missed a sweep of the open frame.
	if s.redo.swept == s.epoch {
		c.Wake()
	}
	blocks, ahead := c.blocks, c.asleep && c.movedSince(s.tick)
	if ahead {
		blocks = h.blocksBefore(c, s.tick)
	} else if c.hashIsCurrent(s.epoch) {
		return
	}
	if c.hash == nil {
		c.hash = newChunkHash(c.typ)
	}
	ch := c.hash
	if ch.membership != c.membership || ch.population != c.population {
		h.updateMembership(c)
	}
	for i := range ch.rows {
		hashed := &ch.rows[i]
		r := hashed.row
		b := &blocks[r.index]
		if hashed.stamp == b.stamp && hashed.slot == b.slot {
			continue
		}
		sum := h.hashBlock(c, r, r.cellsAt(b.slot, c.columns))
		binary.LittleEndian.PutUint64(ch.parts[8*(1+i):], sum)
		hashed.stamp, hashed.slot = b.stamp, b.slot
		if b.stamp == s.epoch { // It can still be written in place.
			hashed.stamp = 0
		}
	}
	ch.sum, ch.writes, ch.settled = xxhash.Sum64(ch.parts), c.writes, c.stamp != s.epoch && !ahead
}

// updateMembership hashes who is in the chunk. That decides which cells count, so every
// row must then be read again.
func (h *hasher) updateMembership(c *Chunk) {
	ch, le := c.hash, binary.LittleEndian
	ch.membership, ch.population = c.membership, c.population
	for i := range ch.rows {
		ch.rows[i].stamp = 0
	}
	buf := append(append(h.membership[:0], c.typ.name...), 0)
	buf = le.AppendUint32(buf, uint32(c.ordinal))
	for _, word := range c.taken {
		buf = le.AppendUint64(buf, word)
	}
	for w, word := range c.taken {
		if word != 0 {
			ch.end = w*wordLanes + bits.Len64(word)
		}
		for ; word != 0; word &= word - 1 {
			buf = le.AppendUint64(buf, uint64(c.handles[w*wordLanes+bits.TrailingZeros64(word)]))
		}
	}
	h.membership = buf
	le.PutUint64(ch.parts, xxhash.Sum64(buf))
}

// movedSince reports whether the frame at tick, or a later one, moved a kept block.
func (c *Chunk) movedSince(tick Tick) bool {
	past := c.past.live()
	return len(past) > 0 && past[len(past)-1].at >= tick
}

// blocksBefore returns the chunk's blocks as they were when the frame at tick opened.
func (h *hasher) blocksBefore(c *Chunk, tick Tick) []block {
	h.blocks = append(h.blocks[:0], c.blocks...)
	past := c.past.live()
	for i := len(past) - 1; i >= 0 && past[i].at >= tick; i-- {
		for r := range c.typ.banks[past[i].bank].each(past[i].rows) {
			h.blocks[r.index].slot = past[i].slot
		}
	}
	return h.blocks
}
