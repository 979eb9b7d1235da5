package shading

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// Textures is the part of a Light that a shader reads from textures.
type Textures struct {
	// Lamps starts with a texel for each tile, row by row, whose first two numbers are where its list starts and ends.
	// A list has two texels for each lamp: its position and range, and then the square of its colour.
	Lamps [][4]float32
	// Depths has each shadow map from its top row down, from -1 to 1. A renderer in Go draws them itself.
	Depths [MaxCascades][]float32
}

func (u *Light) lampVector(texel int) geom.Vec {
	t := &u.Lamps[texel]
	return geom.Vec{X: float64(t[0]), Y: float64(t[1]), Z: float64(t[2])}
}

func (u *Light) lampNumber(texel int) float64 { return float64(u.Lamps[texel][3]) }

// shadowAt compares a depth with the four texels around a point, and blends the answers: 1 if nothing is nearer the sun.
func (u *Light) shadowAt(cascade int, x, y, depth float64) float64 {
	size := int(u.MapSize)
	open := func(column, row float64) float64 {
		if float32(2*depth-1) <= u.Depths[cascade][min(max(int(row), 0), size-1)*size+min(max(int(column), 0), size-1)] {
			return 1
		}
		return 0
	}
	left, top := math.Floor(x*u.MapSize-0.5), math.Floor(y*u.MapSize-0.5)
	right, down := x*u.MapSize-0.5-left, y*u.MapSize-0.5-top
	return (open(left, top)*(1-right)+open(left+1, top)*right)*(1-down) + (open(left, top+1)*(1-right)+open(left+1, top+1)*right)*down
}
