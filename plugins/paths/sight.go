package paths

import (
	"cmp"
	"image"
)

// Sight reports whether the straight line between the centres of two cells passes through no wall
// but those two, and if not returns the first. All that is off the grid is a wall. A line exactly
// through a corner needs one of the two cells beside it to be open. The answer is the same both ways.
func (s *Searcher) Sight(g Grid, from, to image.Point) (visible bool, wall image.Point) {
	bounds, cost := g.Bounds(), s.span[:1]
	s.work = 0
	open := func(cell image.Point) bool {
		s.work += 2
		if !cell.In(bounds) {
			return false
		}
		g.Costs(cell, cost)
		return cost[0] != Wall
	}
	sx, sy := cmp.Compare(to.X, from.X), cmp.Compare(to.Y, from.Y)
	dx, dy := (to.X-from.X)*sx, (to.Y-from.Y)*sy
	// lead is above 0 if the line next crosses into another column, and below if into another row.
	for p, lead := from, dx-dy; p != to; {
		switch {
		case lead > 0:
			p.X, lead = p.X+sx, lead-2*dy
		case lead < 0:
			p.Y, lead = p.Y+sy, lead+2*dx
		case !open(image.Pt(p.X+sx, p.Y)) && !open(image.Pt(p.X, p.Y+sy)):
			return false, image.Pt(p.X+sx, p.Y)
		default:
			p, lead = p.Add(image.Pt(sx, sy)), lead+2*(dx-dy)
		}
		if p != to && !open(p) {
			return false, p
		}
	}
	return true, image.Point{}
}
