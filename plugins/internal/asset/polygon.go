package asset

import (
	"slices"

	"github.com/tnxrun/tnx/plugins/internal/geom"
)

// maxClipped is the most corners for which a face may be concave. Clipping ears is cubic.
const maxClipped = 32

func normalOf(outline []geom.Vec) (normal geom.Vec) {
	for i := 2; i < len(outline); i++ {
		normal = normal.Add(outline[i-1].Sub(outline[0]).Cross(outline[i].Sub(outline[0])))
	}
	return normal.Unit()
}

// triangulate returns indices into an outline, three to a triangle. It clips ears for as long as
// it finds them, and makes a fan of the rest.
func triangulate(outline []geom.Vec, normal geom.Vec) (triangles []int) {
	left := make([]int, len(outline))
	for i := range left {
		left[i] = i
	}
	turn := func(a, b, c int) float64 {
		return outline[b].Sub(outline[a]).Cross(outline[c].Sub(outline[a])).Dot(normal)
	}
	for at := 0; len(left) > 3 && len(outline) <= maxClipped && at < len(left); at++ {
		a, b, c := left[at], left[(at+1)%len(left)], left[(at+2)%len(left)]
		inside := func(p int) bool {
			return p != a && p != b && p != c && min(turn(a, b, p), turn(b, c, p), turn(c, a, p)) >= 0
		}
		if turn(a, b, c) > 0 && !slices.ContainsFunc(left, inside) {
			tip := (at + 1) % len(left)
			triangles, left, at = append(triangles, a, b, c), slices.Delete(left, tip, tip+1), -1
		}
	}
	for i := 2; i < len(left); i++ {
		triangles = append(triangles, left[0], left[i-1], left[i])
	}
	return triangles
}
