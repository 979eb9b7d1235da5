package hud

import (
	"image"
	"image/color"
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
	// maxGlyphWork bounds the pixels and edges of the new glyphs of mods' fonts in one list. It is over
	// ten screens full. The rest wait for the next.
	maxGlyphWork, workPerStep = 1 << 28, 8
)

var white = &image.RGBA{Pix: []uint8{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}

// A Painter turns lists into sprites, and caches the glyphs that it has rasterised. The zero
// Painter is ready to use, on one goroutine.
type Painter struct {
	buffer sfnt.Buffer
	glyphs map[glyphKey]glyph
	bytes  int
	// scanner keeps its memory from one shape to the next.
	scanner scanner
}

type glyphKey struct {
	font  *Font
	index sfnt.GlyphIndex
	// size is in quarters of a pixel, as is shift, by which it lies to the right.
	size, shift int
}

type glyph struct {
	image *image.RGBA
	// corner is the top left, from the pen on the baseline.
	corner image.Point
}

// A canvas is one call of Paint.
type canvas struct {
	*Painter
	// clip is the part of the view that the present item may cover.
	view, clip image.Rectangle
	scale      float64
	paint      func(Sprite)
	// work is what rasterising the glyphs of mods' fonts has taken so far.
	work float64
}

// Paint breaks a list into the sprites that meet a view, where a virtual pixel is scale real ones.
func (p *Painter) Paint(list List, view image.Rectangle, scale float64, paint func(Sprite)) {
	c := &canvas{Painter: p, view: view, scale: scale, paint: paint}
	for i := range list {
		item := &list[i]
		c.clip = view
		if item.Clip != nil {
			c.clip = c.pixels(*item.Clip).Intersect(view)
		}
		switch {
		case c.clip.Empty():
		case item.figure != nil:
			item.figure.paint(c, item)
		case item.Text != "":
			c.plainText(item)
		case item.Image != nil:
			c.put(Sprite{Image: item.Image, From: item.Cell, To: c.pixels(item.box()), Color: item.Color})
		default:
			c.put(Sprite{Image: white, From: white.Rect, To: c.pixels(item.box()), Color: item.Color})
		}
	}
}

func (i *Item) box() Box { return Box{i.X, i.Y, i.Width, i.Height} }

// pixels returns the whole pixels of the screen that a box covers.
func (c *canvas) pixels(b Box) image.Rectangle {
	return c.round(b.X*c.scale, b.Y*c.scale, b.Width*c.scale, b.Height*c.scale)
}

// round takes real pixels from the view's corner.
func (c *canvas) round(x, y, width, height float64) image.Rectangle {
	pixel := func(v float64) int { return int(math.Round(min(max(v, -1e6), 1e6))) }
	return image.Rect(pixel(x), pixel(y), pixel(x+width), pixel(y+height)).Add(c.view.Min)
}

func (c *canvas) put(s Sprite) {
	if s.To.Overlaps(c.clip) {
		s.Clip = c.clip
		c.paint(s)
	}
}

func (c *canvas) plainText(item *Item) {
	size, y := item.Size*c.scale, (item.Y+baseline*item.Size)*c.scale
	for line := range strings.SplitSeq(item.Text, "\n") {
		start := item.X*c.scale + item.Align*(item.Width*c.scale-layOutLine(line, nil)*size)
		layOutLine(line, func(index sfnt.GlyphIndex, offset float64) {
			c.putGlyph(nil, index, start+offset*size, y, size, item.Color)
		})
		y += leading * size
	}
}

// putGlyph takes the pen's place in real pixels from the view's corner. A nil font is the built-in one.
func (c *canvas) putGlyph(font *Font, index sfnt.GlyphIndex, x, y, size float64, tint color.NRGBA) {
	reach := size
	if font != nil {
		reach *= maxGlyphReach
	}
	if x < -2*reach || x > float64(c.view.Dx())+reach || y < -reach || y > float64(c.view.Dy())+2*reach {
		return
	}
	stretch := max(size/maxGlyph, 1)
	if g := c.glyph(glyphKey{font, index, int(math.Round(4 * size / stretch)), int(4 * (x - math.Floor(x)))}); g.image != nil {
		c.put(Sprite{Image: g.image, From: g.image.Rect, Color: tint, To: c.round(
			math.Floor(x)+float64(g.corner.X)*stretch, math.Round(y)+float64(g.corner.Y)*stretch,
			float64(g.image.Rect.Dx())*stretch, float64(g.image.Rect.Dy())*stretch)})
	}
}

func (c *canvas) glyph(key glyphKey) glyph {
	g, known := c.glyphs[key]
	if known || key.font != nil && c.work > maxGlyphWork {
		return g
	}
	if c.glyphs == nil || c.bytes > maxGlyphBytes {
		c.glyphs, c.bytes = map[glyphKey]glyph{}, 0
	}
	var outline sfnt.Segments
	var steps int
	if key.font == nil {
		outline, _ = typeface().LoadGlyph(&c.buffer, key.index, fixed.Int26_6(key.size<<4), nil) // With an error it is empty.
	} else {
		outline, steps = key.font.outline(key.index, float64(key.size)/4)
	}
	shift := fixed.Point26_6{X: fixed.Int26_6(key.shift << 4)}
	bounds := outline.Bounds().Add(shift)
	box := image.Rect(bounds.Min.X.Floor(), bounds.Min.Y.Floor(), bounds.Max.X.Ceil(), bounds.Max.Y.Ceil())
	if !box.Empty() {
		g = glyph{fill(outline, shift.Sub(fixed.P(box.Min.X, box.Min.Y)), box.Size()), box.Min}
	}
	if key.font != nil {
		c.work += float64(box.Dx()*box.Dy()) + float64(len(outline))*float64(box.Dx()+box.Dy()) + float64(workPerStep*steps)
	}
	c.glyphs[key], c.bytes = g, c.bytes+4*box.Dx()*box.Dy()+256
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
