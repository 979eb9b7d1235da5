package aseprite

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"
)

// Frames are trimmed, padded and spaced at random, and each must come back as it was on its canvas.
func TestUnpackingRestoresEveryFrame(t *testing.T) {
	const w, h = 7, 5
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		exported, padding, spacing := image.NewRGBA(image.Rect(0, 0, 99, 20)), random.IntN(3), random.IntN(3)
		drawn, entries, left := make([]image.Rectangle, 1+random.IntN(6)), []string{}, spacing
		ink := func(i, x, y int) color.RGBA { return color.RGBA{uint8(i), uint8(x), uint8(y), 255} }
		for i := range drawn {
			r := image.Rect(random.IntN(3), random.IntN(3), w-random.IntN(3), h-random.IntN(3))
			for n := range r.Dx() * r.Dy() {
				x, y := n%r.Dx(), n/r.Dx()
				exported.SetRGBA(left+padding+x, spacing+padding+y, ink(i, r.Min.X+x, r.Min.Y+y))
			}
			entries = append(entries, fmt.Sprintf(`{ "frame": { "x": %d, "y": %d, "w": %d, "h": %d }, "duration": 1,
				"spriteSourceSize": { "x": %d, "y": %d, "w": %d, "h": %d }, "sourceSize": { "w": %d, "h": %d } }`,
				left, spacing, r.Dx()+2*padding, r.Dy()+2*padding, r.Min.X, r.Min.Y, r.Dx(), r.Dy(), w, h))
			drawn[i], left = r, left+r.Dx()+2*padding+spacing
		}
		s, err := Decode([]byte(`{ "meta": { "size": { "w": 99, "h": 20 } }, "frames": [` + strings.Join(entries, ",") + "] }"))
		if err != nil {
			t.Fatal(err)
		}
		grid, err := s.Unpack(exported)
		if err != nil {
			t.Fatal(err)
		}
		for i, f := range s.Frames {
			for n := range w * h {
				x, y, want := n%w, n/w, color.RGBA{}
				if image.Pt(x, y).In(drawn[i]) {
					want = ink(i, x, y)
				}
				if got := grid.RGBAAt(int(f.Cell)%s.Columns*w+x, int(f.Cell)/s.Columns*h+y); got != want {
					t.Fatalf("frame %d of %s has %v at %d, %d, want %v", i, entries, got, x, y, want)
				}
			}
		}
		if _, err := s.Unpack(&image.RGBA{}); err == nil {
			t.Fatal("an image that is too small was accepted")
		}
	}
}
