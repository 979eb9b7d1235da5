// Package convex cuts a polygon into convex pieces.
//
// It clips ears until only triangles are left, and then takes out each diagonal whose two sides are convex
// together (Hertel and Mehlhorn). Pieces have only the polygon's own corners, so neighbours share whole edges.
// The results are the same on every CPU. Z is ignored.
package convex

import (
	"cmp"
	"slices"

	"github.com/tnxrun/tnx/systems/geom"
)

// turn is twice the area of a triangle, and is positive if that goes anticlockwise.
func turn(a, b, c geom.Vec) float64 {
	return float64((b.X-a.X)*(c.Y-a.Y)) - float64((b.Y-a.Y)*(c.X-a.X))
}

// Area is positive for corners that go anticlockwise.
func Area(polygon []geom.Vec) (area float64) {
	for i := 2; i < len(polygon); i++ {
		area += turn(polygon[0], polygon[i-1], polygon[i])
	}
	return area / 2
}

// Split returns anticlockwise pieces of at most some corners each. A polygon with no area gives its two ends as
// a piece, or nothing. If its edges cross, the pieces are those of its convex hull, and exact is false.
func Split(polygon []geom.Vec, most int) (pieces [][]geom.Vec, exact bool) {
	outline := hull(polygon)
	if len(outline) < 2 {
		return nil, true
	} else if len(outline) == 2 {
		return [][]geom.Vec{outline}, true
	}
	corners := straighten(slices.Clone(polygon))
	if Area(corners) < 0 {
		slices.Reverse(corners)
	}
	if !crosses(corners) {
		pieces = triangulate(corners)
	}
	exact = pieces != nil
	if !exact {
		pieces = triangulate(outline)
	}
	return merge(pieces, most), exact
}

// straighten drops the corners that are none: repeated, or in line with their neighbours.
func straighten(corners []geom.Vec) []geom.Vec {
	for before := 0; before != len(corners); {
		before = len(corners)
		for i := len(corners) - 1; i >= 0; i-- {
			if turn(around(corners, i)) == 0 {
				corners = slices.Delete(corners, i, i+1)
			}
		}
	}
	return corners
}

func around(corners []geom.Vec, i int) (before, at, after geom.Vec) {
	n := len(corners)
	return corners[(i+n-1)%n], corners[i%n], corners[(i+1)%n]
}

func crosses(corners []geom.Vec) bool {
	apart := func(a, b, c, d geom.Vec) bool { return turn(a, b, c)*turn(a, b, d) < 0 }
	for i := range corners {
		_, a, b := around(corners, i)
		for j := range i {
			if _, c, d := around(corners, j); apart(a, b, c, d) && apart(c, d, a, b) {
				return true
			}
		}
	}
	return false
}

// triangulate returns nil if it runs out of ears, as it may where a polygon touches itself.
func triangulate(corners []geom.Vec) (triangles [][]geom.Vec) {
	for i, missed := 0, 0; len(corners) >= 3; i %= max(len(corners), 1) {
		a, b, c := around(corners, i)
		inside := func(p geom.Vec) bool {
			return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0
		}
		switch area := turn(a, b, c); {
		case area == 0:
		case area > 0 && !slices.ContainsFunc(corners, inside):
			triangles = append(triangles, []geom.Vec{a, b, c})
		case missed > len(corners):
			return nil
		default:
			i, missed = i+1, missed+1
			continue
		}
		corners, missed = slices.Delete(corners, i, i+1), 0
	}
	return triangles
}

// merge adds each triangle, last first, to the piece across its diagonal if the two are convex together.
func merge(triangles [][]geom.Vec, most int) (pieces [][]geom.Vec) {
	owners := map[[2]geom.Vec]int{}
	for _, t := range slices.Backward(triangles) {
		a, ear, c := t[0], t[1], t[2]
		index, found := owners[[2]geom.Vec{a, c}]
		if found {
			pieces[index], found = grow(pieces[index], a, ear, most)
		}
		if !found {
			index, pieces = len(pieces), append(pieces, t)
			owners[[2]geom.Vec{c, a}] = index
		}
		owners[[2]geom.Vec{a, ear}], owners[[2]geom.Vec{ear, c}] = index, index
	}
	for i, piece := range pieces {
		pieces[i] = straighten(piece)
	}
	return pieces
}

// grow puts a corner into a piece after another, if that leaves it convex.
func grow(piece []geom.Vec, after, corner geom.Vec, most int) (_ []geom.Vec, ok bool) {
	i := slices.Index(piece, after)
	before, _, next := around(piece, i)
	if len(piece) >= most || turn(before, after, corner) < 0 || turn(corner, next, piece[(i+2)%len(piece)]) < 0 {
		return piece, false
	}
	return slices.Insert(piece, i+1, corner), true
}

// hull goes anticlockwise, and is found by Andrew's monotone chain.
func hull(points []geom.Vec) (outline []geom.Vec) {
	points = slices.Compact(slices.SortedFunc(slices.Values(points), func(a, b geom.Vec) int {
		return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y))
	}))
	if len(points) < 2 {
		return points
	}
	for range 2 {
		start := len(outline)
		for _, p := range points {
			for n := len(outline); n >= start+2 && turn(outline[n-2], outline[n-1], p) <= 0; n-- {
				outline = outline[:n-1]
			}
			outline = append(outline, p)
		}
		outline = outline[:len(outline)-1]
		slices.Reverse(points)
	}
	return outline
}
