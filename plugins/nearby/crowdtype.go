package nearby

import (
	"math"

	"github.com/tnxrun/tnx/plugins/nearby/internal/crowd"
	"github.com/tnxrun/tnx/storage"
)

// minStep is the step, in radii per tick of the reference rate, below which a heading
// fades away, since the direction of so short a step is mostly rounding.
const minStep = 1.0 / 1024

// A crowdType is a type that has a Separation and a position.
type crowdType struct {
	typ              *storage.Type
	position         position
	radius, strength *storage.Row
	// filter passes the entities that have both.
	filter storage.Filter
	moves  bool
	// tickLength is the length of a tick, in ticks of the reference rate.
	tickLength float64

	// origins is where each chunk's entities began the tick, by ordinal. Entity.Previous
	// would not do: it knows nothing of what Go code has spawned or changed between ticks.
	origins []blocks

	chunks []*storage.Chunk
	bodies []crowd.Body // one for each lane of those
}

func (t *crowdType) lanes() int { return len(t.chunks) * t.typ.EntitiesPerChunk() }

func (t *crowdType) bodiesOf(index int) []crowd.Body {
	n := t.typ.EntitiesPerChunk()
	return t.bodies[index*n:][:n]
}

func (t *crowdType) recordOrigins() {
	for c := range t.typ.Chunks() {
		for len(t.origins) <= c.Ordinal() {
			t.origins = append(t.origins, blocks{})
		}
		o, now := &t.origins[c.Ordinal()], t.position.read(c)
		o.x, o.y, o.z = append(o.x[:0], now.x...), append(o.y[:0], now.y...), append(o.z[:0], now.z...)
	}
}

// gather is the job that fills in a type's bodies.
type gather crowdType

func (g *gather) Sweep(_, index int, c *storage.Chunk) {
	t, kind := (*crowdType)(g), g.position.kind()
	now, radii, strengths, ticking := t.position.read(c), c.Read(t.radius), c.Read(t.strength), c.Ticking()
	bodies := t.bodiesOf(index)
	for lane := range bodies {
		b := &bodies[lane]
		b.Radius, b.Rate = kind.Decode(radii[lane]), 0
		if b.Radius <= 0 || !c.Entity(lane).Alive() || t.filter != nil && !t.filter.Passes(c.Entity(lane)) {
			b.Radius = 0
			continue
		}
		x, y, z := now.decode(lane, kind)
		b.At[0], b.At[1], b.At[2] = x, y, z
		stiffness := float64(kind.Decode(strengths[lane]) * t.tickLength)
		if !t.moves || stiffness <= 0 || !ticking.Has(lane) {
			continue
		}
		// An implicit step never overshoots, however long the tick.
		b.Rate = float32(stiffness / (1 + stiffness))

		fromX, fromY, fromZ := t.origins[c.Ordinal()].decode(lane, kind)
		x, y, z = x-fromX, y-fromY, z-fromZ
		scale := 1 / (math.Sqrt(float64(x*x)+float64(y*y)+float64(z*z)) + float64(b.Radius*t.tickLength*minStep))
		b.Heading[0], b.Heading[1], b.Heading[2] = float32(x*scale), float32(y*scale), float32(z*scale)
	}
}

// scatter is the job that stores a type's bodies. It writes only the blocks that change,
// so that the others stay shared with the frame before.
type scatter crowdType

func (s *scatter) Sweep(_, index int, c *storage.Chunk) {
	t, kind := (*crowdType)(s), s.position.kind()
	bodies := t.bodiesOf(index)
	// A chunk of any usual size keeps its bits on the stack.
	moved := append(make(storage.Bitplane, 0, 16), make(storage.Bitplane, (len(bodies)+63)/64)...)
	for axis, row := range &t.position {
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
