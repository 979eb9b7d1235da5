package animation

import (
	"bytes"
	"math"
	"slices"
	"unsafe"

	"github.com/tnxrun/tnx/storage"
)

// longestWait is the most ticks for which an entity is left alone.
const longestWait = 1 << 20

// A plan spares a sweep the entities that stay in their frames. It has a copy of the cells that it was made
// from, and holds for a lane while those are the same. So no spawn, script or rollback need tell it anything.
type plan struct {
	// cells is by the player's planned rows, and due has the tick of each lane's next visit.
	cells [][]uint32
	due   []uint32
	made  uint32
	// idle holds for the lanes that were ticking, until CAnimation is written.
	idle    lull
	ticking storage.Bitplane
}

func asBytes(cells []uint32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(cells))), 4*len(cells))
}

// noteWrites ends the lulls of the chunks that have been written.
func (y *player) noteWrites() {
	for {
		c, ok := y.written.Next()
		if !ok {
			return
		}
		y.idle = lull{}
		if ordinal := c.Position / y.stored.EntitiesPerChunk(); ordinal < len(y.plans) {
			y.plans[ordinal].idle = lull{}
		}
	}
}

// A lull is some ticks in which a sweep would find nothing to do. It is what keeps looping models from costing the tick anything.
type lull struct{ from, ticks uint32 }

func (l lull) left(at clock) uint32 { return l.ticks - min(at.now-l.from, l.ticks) }

// lullOf returns how many ticks are left of a chunk's.
func (y *player) lullOf(chunk *storage.Chunk, ticking storage.Bitplane, at clock) uint32 {
	if y.hasSprites || chunk.Ordinal() >= len(y.plans) || !slices.Equal(y.plans[chunk.Ordinal()].ticking, ticking) {
		return 0
	}
	return y.plans[chunk.Ordinal()].idle.left(at)
}

// planOf returns a chunk's plan, in which each lane that has changed is due.
func (y *player) planOf(chunk *storage.Chunk, at clock) *plan {
	y.plans = append(y.plans, make([]plan, max(chunk.Ordinal()+1-len(y.plans), 0))...)
	p, lanes := &y.plans[chunk.Ordinal()], y.stored.EntitiesPerChunk()
	if p.due == nil || at.now-p.made > longestWait { // That includes going back in time.
		if p.due == nil {
			p.due = make([]uint32, lanes)
			for range y.planned {
				p.cells = append(p.cells, make([]uint32, lanes))
			}
		}
		for lane := range p.due {
			p.due[lane] = at.now
		}
	}
	p.made = at.now
	for i, row := range y.planned {
		block, kept := chunk.Read(row)[:lanes], p.cells[i]
		if bytes.Equal(asBytes(block), asBytes(kept)) {
			continue
		}
		for lane, cell := range block {
			if cell != kept[lane] {
				kept[lane], p.due[lane] = cell, at.now
			}
		}
	}
	return p
}

func (p *plan) playback(lane int) (b playback) {
	var cells [rowCount]uint32
	for i := range cells {
		cells[i] = p.cells[i][lane]
	}
	b.decode(&cells)
	return b
}

// wait returns a number of ticks before which a settled clip surely stays in its frame, and is not drawn anew.
func (b *playback) wait(c *clip, seconds float64, at clock) uint32 {
	most := min(longestWait, maxAge+1-float64(int32(at.now-b.start)))
	if b.done || b.rate == 0 || c.inModel != 0 && b.loops(c) {
		return uint32(most)
	}
	i := c.index(seconds)
	gap := c.ends[i] - seconds
	if b.rate < 0 {
		gap = seconds
		if i > 0 {
			gap -= c.ends[i-1]
		}
	}
	return uint32(min(max(gap-4*slack, 0)*at.rate/math.Abs(float64(b.rate))+1, most))
}
