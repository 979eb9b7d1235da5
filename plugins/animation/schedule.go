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

// A schedule says when each entity of a chunk next changes its frame, so that a sweep can skip it until then. It keeps
// a copy of the cells that it was made from, and trusts a lane while those are the same. So no spawn, script or
// rollback need tell it anything.
type schedule struct {
	// cells is by the player's scheduled rows, and due has the tick of each lane's next visit.
	cells [][]uint32
	due   []uint32
	made  uint32
	// idle holds for the lanes that were ticking, until CAnimation is written.
	idle    idleSpan
	ticking storage.Bitplane
}

func asBytes(cells []uint32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(cells))), 4*len(cells))
}

// noteWrites ends the idle spans of the chunks that have been written.
func (pl *player) noteWrites() {
	for {
		c, ok := pl.written.Next()
		if !ok {
			return
		}
		pl.idle = idleSpan{}
		if ordinal := c.Position / pl.stored.EntitiesPerChunk(); ordinal < len(pl.schedules) {
			pl.schedules[ordinal].idle = idleSpan{}
		}
	}
}

// An idleSpan is some ticks in which a sweep would find nothing to do. It keeps looping models from costing the tick anything.
type idleSpan struct{ from, ticks uint32 }

func (l idleSpan) left(at clock) uint32 { return l.ticks - min(at.now-l.from, l.ticks) }

// idleTicks returns how many are left of a chunk's idleSpan.
func (pl *player) idleTicks(chunk *storage.Chunk, ticking storage.Bitplane, at clock) uint32 {
	if pl.hasSprites || chunk.Ordinal() >= len(pl.schedules) || !slices.Equal(pl.schedules[chunk.Ordinal()].ticking, ticking) {
		return 0
	}
	return pl.schedules[chunk.Ordinal()].idle.left(at)
}

// scheduleOf returns a chunk's schedule, in which each lane that has changed is due.
func (pl *player) scheduleOf(chunk *storage.Chunk, at clock) *schedule {
	pl.schedules = append(pl.schedules, make([]schedule, max(chunk.Ordinal()+1-len(pl.schedules), 0))...)
	p, lanes := &pl.schedules[chunk.Ordinal()], pl.stored.EntitiesPerChunk()
	if p.due == nil || at.now-p.made > longestWait { // That includes going back in time.
		if p.due == nil {
			p.due = make([]uint32, lanes)
			for range pl.scheduled {
				p.cells = append(p.cells, make([]uint32, lanes))
			}
		}
		for lane := range p.due {
			p.due[lane] = at.now
		}
	}
	p.made = at.now
	for i, row := range pl.scheduled {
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

func (p *schedule) playback(lane int) (b playback) {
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
