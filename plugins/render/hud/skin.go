package hud

import (
	"image"
	"image/color"
	"math"
)

// A Skin is an image that is cut in nine to fit any box: its corners keep their shape, and its sides
// and its middle stretch.
type Skin struct {
	Image *image.RGBA
	// Border is the pixels of the image at its left, top, right and bottom that do not stretch.
	Border [4]int
	// Scale is how many virtual pixels each of those takes.
	Scale float64
}

// Over returns the skin stretched over a box, and tinted.
func (s Skin) Over(b Box, c color.NRGBA) Item {
	return Item{X: b.X, Y: b.Y, Width: b.Width, Height: b.Height, Color: c, figure: &s}
}

func (s *Skin) paint(c *canvas, item *Item) {
	from, to := s.Image.Rect, c.pixels(item.box())
	// In a box that is too small for them, the corners shrink.
	scale := min(s.Scale*c.scale, float64(to.Dx())/float64(max(s.Border[0]+s.Border[2], 1)), float64(to.Dy())/float64(max(s.Border[1]+s.Border[3], 1)))
	cuts := func(low, high, before, after int, scale float64) [4]int {
		first := low + int(math.Round(float64(before)*scale))
		return [4]int{low, first, max(high-int(math.Round(float64(after)*scale)), first), high}
	}
	fromX, toX := cuts(from.Min.X, from.Max.X, s.Border[0], s.Border[2], 1), cuts(to.Min.X, to.Max.X, s.Border[0], s.Border[2], scale)
	fromY, toY := cuts(from.Min.Y, from.Max.Y, s.Border[1], s.Border[3], 1), cuts(to.Min.Y, to.Max.Y, s.Border[1], s.Border[3], scale)
	for y := range 3 {
		for x := range 3 {
			if part := image.Rect(fromX[x], fromY[y], fromX[x+1], fromY[y+1]).Intersect(from); !part.Empty() {
				c.put(Sprite{Image: s.Image, From: part, To: image.Rect(toX[x], toY[y], toX[x+1], toY[y+1]), Color: item.Color})
			}
		}
	}
}
