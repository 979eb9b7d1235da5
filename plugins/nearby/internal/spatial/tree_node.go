package spatial

import (
	"math"

	"github.com/tnxrun/tnx/storage"
)

// A node bounds the points below it.
type node struct {
	low, high [3]float64
	// lowest lets a search for the nearest pass over ties, of which a pile has many.
	lowest storage.Handle
}

// enclose returns the tightest node around some points. With none, no search enters it.
func enclose(points []Update) node {
	inf := math.Inf(1)
	n := node{low: [3]float64{inf, inf, inf}, high: [3]float64{-inf, -inf, -inf}, lowest: noID}
	for i := range points {
		n.stretch(&points[i].Point)
		n.lowest = min(n.lowest, points[i].ID)
	}
	return n
}

// stretch makes the box hold a place, and reports whether it had to grow.
func (n *node) stretch(to *Point) (grew bool) {
	for axis, v := range [...]float64{to.X, to.Y, to.Z} {
		if v < n.low[axis] {
			n.low[axis], grew = v, true
		}
		if v > n.high[axis] {
			n.high[axis], grew = v, true
		}
	}
	return grew
}

func (n *node) longestAxis() (longest int) {
	for axis := range n.low {
		if n.high[axis]-n.low[axis] > n.high[longest]-n.low[longest] {
			longest = axis
		}
	}
	return longest
}

// bound returns a hit that none below the node comes before. Rounding cannot break
// that, because it is monotonic and a point's distance is found by the same steps.
func (n *node) bound(from *[3]float64) Hit {
	outside := func(axis int) float64 {
		if d := n.low[axis] - from[axis]; d > 0 {
			return d
		}
		if d := from[axis] - n.high[axis]; d > 0 {
			return d
		}
		return 0
	}
	return Hit{n.lowest, math.Float64bits(square(outside(0), outside(1), outside(2)))}
}
