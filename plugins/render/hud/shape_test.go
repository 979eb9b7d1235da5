package hud

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"
)

var opaque = color.NRGBA{A: 255}

// coverage returns how much of each pixel of a view an item covers, and the sum.
func coverage(item Item, view image.Rectangle, scale float64) (pixels map[image.Point]float64, area float64) {
	pixels = map[image.Point]float64{}
	new(Painter).Paint(List{item}, view, scale, func(s Sprite) {
		r := s.To.Intersect(s.Clip)
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				pixels[image.Pt(x, y)] += float64(s.Color.A) / 255
				area += float64(s.Color.A) / 255
			}
		}
	})
	return pixels, area
}

func TestShapesCoverTheirArea(t *testing.T) {
	square := []Point{{10, 10}, {50, 10}, {50, 50}, {10, 50}}
	skin := Skin{Image: image.NewRGBA(image.Rect(0, 0, 9, 9)), Border: [4]int{3, 3, 3, 3}, Scale: 2}
	for name, c := range map[string]struct {
		item Item
		area float64
	}{
		"disc":             {Circle(Point{40.3, 40.6}, 30, 0, opaque), math.Pi * 900},
		"ring":             {Circle(Point{40, 40}, 30, 10, opaque), math.Pi * 500},
		"line":             {Line([]Point{{10, 10}, {40, 50}}, 3, opaque), 150},
		"arrowhead":        {Polygon([]Point{{0, 60}, {30, 0}, {60, 60}, {30, 40}}, 0, opaque), 1200},
		"outline":          {Polygon(square, 4, opaque), 44*44 - 36*36 - (4-math.Pi)*4},
		"rounded":          {Rounded(Box{5, 5, 60, 40}, 10, 0, opaque), 2400 - (4-math.Pi)*100},
		"frame":            {Rounded(Box{5, 5, 60, 40}, 0, 2, opaque), 2400 - 56*36},
		"skin":             {skin.Over(Box{5, 5, 60, 40}, opaque), 2400},
		"skin that is low": {skin.Over(Box{5, 5, 60, 5}, opaque), 300},
		"vast":             {Polygon([]Point{{-1e9, -1e9}, {1e9, -1e9}, {0, 1e9}}, 0, opaque), 6400},
	} {
		pixels, area := coverage(c.item, image.Rect(7, 9, 167, 169), 2)
		if math.Abs(area/4-c.area) > c.area/200 {
			t.Errorf("%s covers %.1f, want %.1f", name, area/4, c.area)
		}
		for at, cover := range pixels {
			if cover > 1 {
				t.Fatalf("%s covers %v twice", name, at)
			}
		}
	}
}

func TestAClipChangesNothingInsideIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func() Point { return Point{random.Float64()*80 - 20, random.Float64()*80 - 20} }
	view, inside := image.Rect(0, 0, 40, 40), image.Rect(11, 7, 30, 25)
	for range 50 {
		item := Polygon([]Point{point(), point(), point(), point()}, float64(random.IntN(2))*3, opaque)
		whole, _ := coverage(item, view, 1)
		item.Clip = &Box{11, 7, 19, 18}
		clipped, _ := coverage(item, view, 1)
		for i := range 40 * 40 {
			at, want := image.Pt(i%40, i/40), 0.0
			if at.In(inside) {
				want = whole[at]
			}
			if math.Abs(clipped[at]-want) > 1.5/255 {
				t.Fatalf("%v is covered by %v, want %v", at, clipped[at], want)
			}
		}
	}
}
