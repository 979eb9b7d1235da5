package spatial

import "math"

// A Box is the places from Low to High, inclusive, on each axis. Its sides may be infinite.
type Box struct{ Low, High [3]float64 }

func (b *Box) holds(p *Point) bool {
	return p.X >= b.Low[0] && p.X <= b.High[0] && p.Y >= b.Low[1] && p.Y <= b.High[1] && p.Z >= b.Low[2] && p.Z <= b.High[2]
}

func (b *Box) meets(n *node) bool {
	for axis := range b.Low {
		if n.high[axis] < b.Low[axis] || n.low[axis] > b.High[axis] {
			return false
		}
	}
	return true
}

// farthest returns a squared distance that no point in the box exceeds, since rounding is monotonic.
func (b *Box) farthest(from *[3]float64) float64 {
	along := func(axis int) float64 {
		return max(math.Abs(b.Low[axis]-from[axis]), math.Abs(b.High[axis]-from[axis]))
	}
	return square(along(0), along(1), along(2))
}
