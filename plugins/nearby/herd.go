package nearby

import (
	"math"

	"github.com/tnxrun/tnx/plugins/nearby/internal/crowd"
	"github.com/tnxrun/tnx/storage"
)

// creep is the step, in radii per tick of the reference rate, below which a heading
// fades away, since the direction of so short a step is mostly rounding.
const creep = 1.0 / 1024

// A herd is a type that has a Separation and a position.
type herd struct {
	typ              *storage.Type
	position         position
	radius, strength *storage.Row
	moves            bool
	// pace is the length of a tick, in ticks of the reference rate.
	pace float64

	// origins is where each chunk's entities began the tick, by ordinal. Entity.Previous
	// would not do: it knows nothing of what Go code has spawned or changed between ticks.
	origins []blocks

	chunks []*storage.Chunk
	bodies []crowd.Body // one for each lane of those
}

func (h *herd) lanes() int { return len(h.chunks) * h.typ.EntitiesPerChunk() }

func (h *herd) bodiesOf(index int) []crowd.Body {
	n := h.typ.EntitiesPerChunk()
	return h.bodies[index*n:][:n]
}

func (h *herd) mark() {
	for c := range h.typ.Chunks() {
		for len(h.origins) <= c.Ordinal() {
			h.origins = append(h.origins, blocks{})
		}
		o, now := &h.origins[c.Ordinal()], h.position.read(c)
		o.x, o.y, o.z = append(o.x[:0], now.x...), append(o.y[:0], now.y...), append(o.z[:0], now.z...)
	}
}

// gather is the job that fills in a herd's bodies.
type gather herd

func (g *gather) Sweep(_, index int, c *storage.Chunk) {
	h, kind := (*herd)(g), g.position.kind()
	now, radii, strengths, ticking := h.position.read(c), c.Read(h.radius), c.Read(h.strength), c.Ticking()
	bodies := h.bodiesOf(index)
	for lane := range bodies {
		b := &bodies[lane]
		b.Radius, b.Rate = kind.Decode(radii[lane]), 0
		if b.Radius <= 0 || !c.Entity(lane).Alive() {
			b.Radius = 0
			continue
		}
		x, y, z := now.decode(lane, kind)
		b.At[0], b.At[1], b.At[2] = x, y, z
		stiffness := float64(kind.Decode(strengths[lane]) * h.pace)
		if !h.moves || stiffness <= 0 || !ticking.Has(lane) {
			continue
		}
		// An implicit step never overshoots, however long the tick.
		b.Rate = float32(stiffness / (1 + stiffness))

		fromX, fromY, fromZ := h.origins[c.Ordinal()].decode(lane, kind)
		x, y, z = x-fromX, y-fromY, z-fromZ
		scale := 1 / (math.Sqrt(float64(x*x)+float64(y*y)+float64(z*z)) + float64(b.Radius*h.pace*creep))
		b.Heading[0], b.Heading[1], b.Heading[2] = float32(x*scale), float32(y*scale), float32(z*scale)
	}
}

// scatter is the job that stores a herd's bodies. It writes only the blocks that change,
// so that the others stay shared with the frame before.
type scatter herd

func (s *scatter) Sweep(_, index int, c *storage.Chunk) {
	h, kind := (*herd)(s), s.position.kind()
	bodies := h.bodiesOf(index)
	// A chunk of any usual size keeps its bits on the stack.
	moved := append(make(storage.Bitplane, 0, 16), make(storage.Bitplane, (len(bodies)+63)/64)...)
	for axis, row := range &h.position {
		block, writable := c.Read(row), false
		for lane := range bodies {
			b := &bodies[lane]
			if b.Rate == 0 || b.At[axis] == kind.Decode(block[lane]) {
				continue
			}
			cell, _ := kind.Encode(b.At[axis]) // The solver gives only finite numbers.
			if cell == block[lane] {
				continue
			}
			if !writable {
				block, writable = c.Write(row), true
			}
			block[lane] = cell
			moved[lane>>6] |= 1 << (lane & 63)
		}
	}
	if moved.Next(0) >= 0 {
		c.MarkDirty(moved)
	}
}
