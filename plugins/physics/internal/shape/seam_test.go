package shape

import (
	"math"
	"testing"

	"github.com/tnxrun/tnx/systems/geom"
)

// blockFloors returns a floor of closed unit blocks that stand flush, as a mesh and as a compound.
func blockFloors() map[string]Form {
	var positions []geom.Vec
	var triangles [][3]int32
	var parts []Part
	for i := range 36 {
		block := Primitive(Box, geom.Splat(0.5)).Placed(geom.Vec{X: float64(i%6) - 2.5, Y: -0.5, Z: float64(i/6) - 2.5}, geom.Quat{W: 1})
		for _, f := range block.piece.faces {
			at := func(corner int) int32 { return int32(len(positions)) + int32(f[corner]) }
			triangles = append(triangles, [3]int32{at(0), at(1), at(2)}, [3]int32{at(0), at(2), at(3)})
		}
		positions, parts = append(positions, block.piece.corners...), append(parts, block)
	}
	return map[string]Form{"mesh": NewMesh(positions, triangles), "compound": NewSolid(parts)}
}

// Levels are built on a grid, so a body often starts or arrives with its sides exactly over the seams.
func TestAFloorOfBlocksHoldsUpAndNeverHoldsBack(t *testing.T) {
	r, s := seeded(8), new(Scratch)
	oneOf := func(values ...float64) float64 { return values[r.IntN(len(values))] }
	small := func() float64 { return oneOf(0, 0, 1e-7, 1e-5, 1e-4, 1e-3) * r.NormFloat64() }
	for name, form := range blockFloors() {
		floor := formed(form, geom.Vec{}, geom.Quat{W: 1})
		for i := range 2000 {
			place := func() float64 { return oneOf(0, 0.5, r.Float64()) + small() }
			turn := geom.Quat{V: geom.Vec{X: small(), Y: oneOf(small(), small(), r.NormFloat64()), Z: small()}, W: 1}.Unit()
			body := placed(Kind(oneOf(0, 0, 1, 2)), geom.Vec{X: place(), Z: place()}, geom.Vec{X: oneOf(0.25, 0.5), Y: 0.5, Z: oneOf(0.5, 0.3)}, turn)
			body.Centre.Y = body.Extent(geom.Vec{Y: -1}) - oneOf(small(), 0.004*r.Float64())
			move := geom.Vec{X: oneOf(0.02, 0.5) * r.NormFloat64(), Y: -0.002, Z: oneOf(0, 0.3) * r.NormFloat64()}
			held := false
			for _, p := range s.Collide(floor, body, &Approach{Move: move, Margin: 0.02, Slop: 0.005, Free: anywhere}) {
				held = held || p.Normal.Y > 0.9999
				if along := p.Normal.Sub(geom.Vec{Y: p.Normal.Y}); math.Abs(p.Normal.Y) < 0.9999 && along.Dot(move) < 0 && p.Gap()+p.Normal.Dot(move) < 0 {
					t.Fatalf("%s, case %d: kind %d at %.5f, moving by %.3f, is stopped along %.4f", name, i, body.Kind, body.Centre, move, p.Normal)
				}
			}
			if !held {
				t.Fatalf("%s, case %d: nothing holds up kind %d at %.5f", name, i, body.Kind, body.Centre)
			}
		}
	}
}
