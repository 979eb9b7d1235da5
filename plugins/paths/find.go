package paths

import (
	"errors"
	"image"
	"math/bits"
	"slices"
)

// The reasons for which Find has no path.
var (
	ErrOffGrid = errors.New("off the grid")
	ErrWall    = errors.New("the goal is a wall")
	ErrNoPath  = errors.New("no path")
)

// Find appends the cells of a cheapest path, with both its ends, and returns its cost. The start may be a wall.
func (s *Searcher) Find(path []image.Point, g Grid, from, to image.Point, o Options) (_ []image.Point, cost float64, err error) {
	if err := s.begin(g, from, &o); err != nil {
		return path, 0, err
	}
	switch inside := to.In(s.bounds); {
	case !from.In(s.bounds) || !inside && !o.Closest:
		return path, 0, ErrOffGrid
	case !inside:
		to = image.Pt(min(max(to.X, s.bounds.Min.X), s.bounds.Max.X-1), min(max(to.Y, s.bounds.Min.Y), s.bounds.Max.Y-1))
	case !o.Closest && s.at(s.inner(to)).cost == Wall:
		return path, 0, ErrWall
	}
	end := s.approach(s.inner(from), s.inner(to), &o)
	if end != s.inner(to) && !o.Closest {
		return path, 0, ErrNoPath
	}
	first := len(path)
	for p := end; ; {
		path = append(path, s.outer(p))
		step := s.at(p).step
		if step == noStep {
			break
		}
		p = p.Sub(steps[step])
	}
	slices.Reverse(path[first:])
	return path, s.at(end).distance.number(), nil
}

// An estimate is the least that a path to the goal can cost: that over open ground of the cheapest kind.
type estimate struct {
	goal image.Point
	// along is the cost of each cell on the longer axis, and across what each on the shorter adds.
	along, across distance
}

func (e *estimate) from(x, y int) distance {
	dx, dy := max(x-e.goal.X, e.goal.X-x), max(y-e.goal.Y, e.goal.Y-y)
	return distance(max(dx, dy))*e.along + distance(min(dx, dy))*e.across
}

// approach runs A*, and returns the goal or else the nearest node to it that was reached.
func (s *Searcher) approach(start, goal image.Point, o *Options) (nearest image.Point) {
	least := distance(max(s.grid.Least(), 1))
	rest := estimate{goal, least * straight, least * straight}
	if o.Diagonal {
		rest.across = least * (diagonal - straight)
	}
	// Only a search for the closest cell has any use for one that is too far from the goal.
	hopeless := s.unreached
	if o.Closest {
		hopeless = 2 * endless
	}
	nodes, q, stamp, gap := s.nodes, &s.queue, s.stamp, endless
	s.at(start).distance, nearest = 0, start
	q.push(entry{rest.from(start.X, start.Y), int32(start.X), int32(start.Y)})
	for q.ready() && q.last < hopeless {
		e := q.pop()
		x, y := int(e.x), int(e.y)
		i := s.index(x, y)
		if nodes[i].closed {
			continue
		}
		nodes[i].closed = true
		s.work += closeWork
		here := nodes[i].distance
		if left := e.key - here; left < gap {
			gap, nearest = left, image.Pt(x, y)
			if left == 0 {
				break
			}
		}
		allowed := uint(15)
		for kind := range o.kinds() {
			a, b, c, d := four(nodes, i, &s.offsets[kind])
			if (a.stamp^stamp)|(b.stamp^stamp)|(c.stamp^stamp)|(d.stamp^stamp) != 0 {
				s.loadFour(x, y, kind)
			}
			length, open := lengths[kind], a.open()|b.open()<<1|c.open()<<2|d.open()<<3
			better := a.beyond(here+distance(a.cost)*length) | b.beyond(here+distance(b.cost)*length)<<1 |
				c.beyond(here+distance(c.cost)*length)<<2 | d.beyond(here+distance(d.cost)*length)<<3
			for better &= open & allowed; better != 0; better &= better - 1 {
				step := 4*kind + bits.TrailingZeros(better)
				nx, ny := x+steps[step].X, y+steps[step].Y
				n := &nodes[s.index(nx, ny)]
				n.distance, n.step = here+distance(n.cost)*length, uint8(step)
				q.push(entry{n.distance + rest.from(nx, ny), int32(nx), int32(ny)})
			}
			allowed = corners(open)
		}
	}
	return nearest
}
