package tree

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

// noID sorts after every id.
const noID = storage.Handle(math.MaxUint64)

// enclose returns the tightest node around some points. With none, no search enters it.
func enclose(points []point) node {
	inf := math.Inf(1)
	n := node{low: [3]float64{inf, inf, inf}, high: [3]float64{-inf, -inf, -inf}, lowest: noID}
	for i := range points {
		n.stretch(&points[i].at)
		n.lowest = min(n.lowest, points[i].id)
	}
	return n
}

// stretch makes the box hold a place, and reports whether it had to grow.
func (n *node) stretch(to *[3]float64) (grew bool) {
	for axis, v := range to {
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
	gap := func(axis int) float64 {
		if d := n.low[axis] - from[axis]; d > 0 {
			return d
		}
		if d := from[axis] - n.high[axis]; d > 0 {
			return d
		}
		return 0
	}
	return Hit{n.lowest, square(gap(0), gap(1), gap(2))}
}

func square(x, y, z float64) float64 { return float64(x*x) + float64(y*y) + float64(z*z) }
