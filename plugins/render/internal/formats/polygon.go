package formats

import (
	"errors"
	"slices"

	"github.com/tnxrun/tnx/systems/geom"
)

// maxClipping bounds the corners that are looked at in cutting up one file's concave faces.
const maxClipping = 30_000_000

// A clipper cuts faces into triangles.
type clipper struct{ looked int }

func normalOf(outline []geom.Vec) (normal geom.Vec) {
	for i := 2; i < len(outline); i++ {
		normal = normal.Add(outline[i-1].Sub(outline[0]).Cross(outline[i].Sub(outline[0])))
	}
	return normal.Unit()
}

// triangulate returns indices into an outline, three to a triangle. It clips a concave one's ears
// for as long as it finds them, and makes a fan of the rest.
func (k *clipper) triangulate(outline []geom.Vec, normal geom.Vec) (triangles []int32, err error) {
	turn := func(a, b, c int) float64 {
		return outline[b].Sub(outline[a]).Cross(outline[c].Sub(outline[a])).Dot(normal)
	}
	left, concave := make([]int, len(outline)), false
	for i := range left {
		left[i], concave = i, concave || turn(i, (i+1)%len(left), (i+2)%len(left)) < 0
	}
	for at, misses := 0, 0; concave && len(left) > 3 && misses < len(left); at, misses = (at+1)%len(left), misses+1 {
		k.looked += len(left)
		if k.looked > maxClipping {
			return nil, errors.New("its concave faces have too many corners: export it with triangulated faces")
		}
		tip := (at + 1) % len(left)
		a, b, c := left[at], left[tip], left[(at+2)%len(left)]
		inside := func(p int) bool {
			// A face with a hole visits the ends of the bridge to it twice.
			return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 && outline[p] != outline[a] && outline[p] != outline[b] && outline[p] != outline[c]
		}
		if turn(a, b, c) > 0 && !slices.ContainsFunc(left, inside) {
			triangles, left, misses = append(triangles, int32(a), int32(b), int32(c)), slices.Delete(left, tip, tip+1), -1
		}
	}
	for i := 2; i < len(left); i++ {
		triangles = append(triangles, int32(left[0]), int32(left[i-1]), int32(left[i]))
	}
	return triangles, nil
}
