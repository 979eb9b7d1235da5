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
	if err := s.begin(g, &o); err != nil {
		return Field{}, err
	}
	for _, goal := range goals {
		if p := s.inner(goal); goal.In(s.bounds) && s.at(p).cost != Wall {
			s.at(p).distance = 0
			s.queue.push(entry{0, int32(p.X), int32(p.Y)})
		}
	}
	s.flood(o.Diagonal)
	return Field{s}, nil
}

// flood runs Dijkstra's algorithm. A wall beside an open cell gets a step too, but leads nowhere.
func (s *Searcher) flood(diagonals bool) {
	// Nodes that are less than the cheapest step apart cannot improve each other, and so can share a key.
	coarse := (bits.Len64(uint64(distance(s.grid.Least())*straight)) - 1) & 63
	nodes, q, stamp := s.nodes, &s.queue, s.stamp
	for q.ready() {
		e := q.pop()
		x, y := int(e.x), int(e.y)
		i := y*s.stride + x
		here := &nodes[i]
		if here.closed {
			continue
		}
		here.closed = true
		s.work += closeWork
		var open uint8
		for todo, length := uint8(15), straight; ; todo, length = corners(open), diagonal {
			d := here.distance + distance(here.cost)*length
			for ; todo != 0; todo &= todo - 1 {
				step := bits.TrailingZeros8(todo) & 7
				n := &nodes[i+s.offsets[step]]
				if n.stamp != stamp {
					s.load(x+steps[step].X, y+steps[step].Y)
				}
				open |= uint8(min(n.cost, 1)) << step
				if d < n.distance {
					n.distance, n.step = d, uint8(step)
					if n.cost != Wall {
						q.push(entry{d >> coarse, int32(x + steps[step].X), int32(y + steps[step].Y)})
					}
				}
			}
			if !diagonals || length == diagonal {
				break
			}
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
	return f.read(&f.s.nodes[p.Y*f.s.stride+p.X])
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
	first := (y-f.s.bounds.Min.Y+1)*f.s.stride + 1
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
