package convex

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/systems/geom"
)

func polygon(xy ...float64) (corners []geom.Vec) {
	for pair := range slices.Chunk(xy, 2) {
		corners = append(corners, geom.Vec{X: pair[0], Y: pair[1]})
	}
	return corners
}

func encloses(corners []geom.Vec, p geom.Vec) (inside bool) {
	for i := range corners {
		if _, a, b := around(corners, i); a.Y > p.Y != (b.Y > p.Y) && p.X < a.X+(b.X-a.X)*(p.Y-a.Y)/(b.Y-a.Y) {
			inside = !inside
		}
	}
	return inside
}

func TestPiecesCoverThePolygonOnce(t *testing.T) {
	random, exactly := rand.New(rand.NewPCG(3, 4)), 0
	for range 1500 {
		// Stars on a coarse grid have corners that repeat, line up and touch.
		corners, most := make([]geom.Vec, 3+random.IntN(14)), 3+random.IntN(8)
		for i := range corners {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(corners)))
			radius := 2 + 6*random.Float64()
			corners[i] = geom.Vec{X: math.Round(radius * cos), Y: math.Round(radius * sin)}
		}
		if random.IntN(2) == 0 {
			slices.Reverse(corners)
		}
		pieces, exact := Split(corners, most)
		for _, piece := range pieces {
			for i := range piece {
				if len(piece) > most || turn(around(piece, i)) <= 0 {
					t.Fatalf("%v has the piece %v", corners, piece)
				}
			}
		}
		if !exact {
			continue
		}
		exactly++
		for range 20 {
			p := geom.Vec{X: 16*random.Float64() - 8, Y: 16*random.Float64() - 8}
			covering := slices.DeleteFunc(slices.Clone(pieces), func(piece []geom.Vec) bool { return !encloses(piece, p) })
			if len(covering) > 1 || encloses(corners, p) != (len(covering) == 1) {
				t.Fatalf("%v of %v is in %v", p, corners, covering)
			}
		}
	}
	if exactly < 1480 {
		t.Errorf("only %d were split exactly", exactly)
	}
}

func TestOddPolygons(t *testing.T) {
	for name, c := range map[string]struct {
		corners []geom.Vec
		pieces  int
		area    float64
		exact   bool
	}{
		"a closed square": {polygon(0, 0, 1, 0, 2, 0, 2, 2, 0, 2, 0, 0), 1, 4, true},
		"a step":          {polygon(0, 0, 2, 0, 2, 2, 1, 2, 1, 1, 0, 1), 2, 3, true},
		"a bow":           {polygon(0, 0, 2, 2, 2, 0, 0, 2), 1, 4, false},
		"a line":          {polygon(0, 0, 2, 2, 1, 1), 1, 0, true},
		"a point":         {polygon(1, 1, 1, 1, 1, 1), 0, 0, true},
		"nothing":         {nil, 0, 0, true},
	} {
		pieces, exact := Split(c.corners, 8)
		area := 0.0
		for _, piece := range pieces {
			area += Area(piece)
		}
		if len(pieces) != c.pieces || area != c.area || exact != c.exact {
			t.Errorf("%s gives %v, and exact is %v", name, pieces, exact)
		}
	}
}
