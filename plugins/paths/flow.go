package paths

import (
	"image"
	"math"
	"math/bits"
)

// A Field has the way to the nearest goal from every cell. It lasts until its Searcher's next search.
type Field struct{ s *Searcher }

// Flow searches outwards from some goals. One that is a wall or is off the grid cannot be reached.
func (s *Searcher) Flow(g Grid, goals []image.Point, o Options) (Field, error) {
	if err := s.begin(g, g.Bounds().Min, &o); err != nil {
		return Field{}, err
	}
	for _, goal := range goals {
		if p := s.inner(goal); goal.In(s.bounds) && s.at(p).cost != Wall {
			s.at(p).distance = 0
			s.queue.push(entry{0, int32(p.X), int32(p.Y)})
		}
	}
	// With no limit the field is likely to cover the grid, which is then quicker to read in order.
	for y := 1; o.limit() == endless && y <= s.bounds.Dy(); y++ {
		for x := 0; x < s.stride; x += spanLength {
			s.at(image.Pt(x, y))
		}
	}
	s.flood(o.kinds())
	return Field{s}, nil
}

// flood runs Dijkstra's algorithm. A wall beside an open cell gets a step too, but leads nowhere.
func (s *Searcher) flood(kinds int) {
	// Nodes that are less than the cheapest step apart cannot improve each other, and so can share a key.
	coarse := (bits.Len64(uint64(distance(max(s.grid.Least(), 1))*straight)) - 1) & 63
	nodes, q, stamp := s.nodes, &s.queue, s.stamp
	for q.ready() {
		e := q.pop()
		x, y := int(e.x), int(e.y)
		i := s.index(x, y)
		here := &nodes[i]
		if here.closed {
			continue
		}
		here.closed = true
		s.work += closeWork
		allowed := uint(15)
		for kind := range kinds {
			a, b, c, d := four(nodes, i, &s.offsets[kind])
			if (a.stamp^stamp)|(b.stamp^stamp)|(c.stamp^stamp)|(d.stamp^stamp) != 0 {
				s.loadFour(x, y, kind)
			}
			far := here.distance + distance(here.cost)*lengths[kind]
			better := a.beyond(far) | b.beyond(far)<<1 | c.beyond(far)<<2 | d.beyond(far)<<3
			for better &= allowed; better != 0; better &= better - 1 {
				step := 4*kind + bits.TrailingZeros(better)
				nx, ny := x+steps[step].X, y+steps[step].Y
				n := &nodes[s.index(nx, ny)]
				n.distance, n.step = far, uint8(step)
				if n.cost != Wall {
					q.push(entry{far >> coarse, int32(nx), int32(ny)})
				}
			}
			allowed = corners(a.open() | b.open()<<1 | c.open()<<2 | d.open()<<3)
		}
	}
}

// At returns the cost of the cheapest path from a cell, and its first step. The step is zero at a goal. The cost is
// infinite where there is no path, and so in a wall, where the step leads out to a neighbour that has one.
func (f Field) At(cell image.Point) (cost float64, step image.Point) {
	if !cell.In(f.s.bounds) {
		return math.Inf(1), image.Point{}
	}
	p := f.s.inner(cell)
	return f.read(&f.s.nodes[f.s.index(p.X, p.Y)])
}

func (f Field) read(n *node) (cost float64, step image.Point) {
	if n.stamp != f.s.stamp {
		return math.Inf(1), step
	}
	cost = math.Inf(1)
	if n.closed {
		cost = n.distance.number()
	}
	return cost, step.Sub(steps[n.step])
}

// row is At for all the cells of a row.
func (f Field) row(y int, cost, dx, dy []float64) {
	first := f.s.index(1, y-f.s.bounds.Min.Y+1)
	nodes := f.s.nodes[first : first+len(cost)]
	for i := range nodes {
		c, step := f.read(&nodes[i])
		cost[i], dx[i], dy[i] = c, float64(step.X), float64(step.Y)
	}
}

// reached reports whether the search has come to a row.
func (f Field) reached(y int) bool {
	y = f.s.inner(image.Pt(0, y)).Y
	return y >= f.s.top && y <= f.s.bottom
}
