package hud

import (
	"image"
	"image/draw"
	"math"
	"strings"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

const (
	// Larger glyphs are drawn at maxGlyph pixels, and stretched.
	maxGlyph      = 256
	maxGlyphBytes = 32 << 20
)

var white = &image.RGBA{Pix: []uint8{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}

// A Painter turns lists into sprites, and caches the glyphs that it has rasterised. The zero
// Painter is ready to use, on one goroutine.
type Painter struct {
	buffer sfnt.Buffer
	glyphs map[glyphKey]glyph
	bytes  int
}

type glyphKey struct {
	index sfnt.GlyphIndex
	// size is in quarters of a pixel, as is shift, by which it lies to the right.
	size, shift int
}

type glyph struct {
	image *image.RGBA
	// corner is the top left, from the pen on the baseline.
	corner image.Point
}

// Paint breaks a list into the sprites that meet a view, where a virtual pixel is scale real ones.
func (p *Painter) Paint(list List, view image.Rectangle, scale float64, paint func(Sprite)) {
	put := func(s Sprite, x, y, width, height float64) {
		pixel := func(v float64) int { return int(math.Round(min(max(v, -1e6), 1e6))) }
		s.To = image.Rect(pixel(x), pixel(y), pixel(x+width), pixel(y+height)).Add(view.Min)
		if s.To.Overlaps(view) {
			paint(s)
		}
	}
	for _, item := range list {
		if item.Text == "" {
			s := Sprite{Image: item.Image, From: item.Cell, Color: item.Color}
			if item.Image == nil {
				s.Image, s.From = white, white.Rect
			}
			put(s, item.X*scale, item.Y*scale, item.Width*scale, item.Height*scale)
			continue
		}
		size, y := item.Size*scale, (item.Y+baseline*item.Size)*scale
		stretch := max(size/maxGlyph, 1)
		for line := range strings.SplitSeq(item.Text, "\n") {
			start := item.X*scale + item.Align*(item.Width*scale-layOutLine(line, nil)*size)
			layOutLine(line, func(index sfnt.GlyphIndex, offset float64) {
				x := start + offset*size
				if x < -2*size || x > float64(view.Dx())+size || y < -size || y > float64(view.Dy())+2*size {
					return
				}
				if g := p.glyph(glyphKey{index, int(math.Round(4 * size / stretch)), int(4 * (x - math.Floor(x)))}); g.image != nil {
					put(Sprite{Image: g.image, From: g.image.Rect, Color: item.Color},
						math.Floor(x)+float64(g.corner.X)*stretch, math.Round(y)+float64(g.corner.Y)*stretch,
						float64(g.image.Rect.Dx())*stretch, float64(g.image.Rect.Dy())*stretch)
				}
			})
			y += leading * size
		}
	}
}

func (p *Painter) glyph(key glyphKey) glyph {
	g, known := p.glyphs[key]
	if known {
		return g
	}
	if p.glyphs == nil || p.bytes > maxGlyphBytes {
		p.glyphs, p.bytes = map[glyphKey]glyph{}, 0
	}
	outline, _ := typeface().LoadGlyph(&p.buffer, key.index, fixed.Int26_6(key.size<<4), nil) // With an error it is empty.
	shift := fixed.Point26_6{X: fixed.Int26_6(key.shift << 4)}
	bounds := outline.Bounds().Add(shift)
	box := image.Rect(bounds.Min.X.Floor(), bounds.Min.Y.Floor(), bounds.Max.X.Ceil(), bounds.Max.Y.Ceil())
	if !box.Empty() {
		g = glyph{fill(outline, shift.Sub(fixed.P(box.Min.X, box.Min.Y)), box.Size()), box.Min}
	}
	p.glyphs[key], p.bytes = g, p.bytes+4*box.Dx()*box.Dy()+256
	return g
}

func fill(outline sfnt.Segments, offset fixed.Point26_6, size image.Point) *image.RGBA {
	r := vector.NewRasterizer(size.X, size.Y)
	for _, segment := range outline {
		var x, y [3]float32
		for i, point := range segment.Args {
			x[i], y[i] = float32(point.X+offset.X)/64, float32(point.Y+offset.Y)/64
		}
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			r.MoveTo(x[0], y[0])
		case sfnt.SegmentOpLineTo:
			r.LineTo(x[0], y[0])
		case sfnt.SegmentOpQuadTo:
			r.QuadTo(x[0], y[0], x[1], y[1])
		case sfnt.SegmentOpCubeTo:
			r.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	img := image.NewRGBA(image.Rectangle{Max: size})
	r.DrawOp = draw.Src
	r.Draw(img, img.Rect, image.White, image.Point{})
	return img
}
