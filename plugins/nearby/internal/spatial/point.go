package spatial

import (
	"math"

	"github.com/tnxrun/tnx/storage"
)

// A Point is an entity at a finite place.
type Point struct {
	X, Y, Z float64
	ID      storage.Handle
}

// A Key is the caller's name for a point: a small number that no other point has now.
type Key int32

// An Update adds or replaces the point with a key. With an ID of 0, it removes any.
type Update struct {
	Point
	Key Key
}

// gap stands in for a point that has left a slice. No search finds it, since its distance is NaN.
var gap = Point{X: math.NaN()}

func (p *Point) along(axis int) float64 {
	switch axis {
	case 0:
		return p.X
	case 1:
		return p.Y
	}
	return p.Z
}

// square is the one way that a squared distance is found, so that all round alike.
func square(x, y, z float64) float64 { return float64(x*x) + float64(y*y) + float64(z*z) }
