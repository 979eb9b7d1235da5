// Package raster draws a scene and a HUD in software, as the window does on the GPU.
package raster

import (
	"image"
	"image/color"
	"math"

	"github.com/tnxrun/tnx/plugins/render/hud"
	"github.com/tnxrun/tnx/plugins/render/scene"
)

// An rgba runs from 0 to 1, and is multiplied by its alpha.
type rgba [4]float64

func tint(c color.NRGBA) rgba { return shaded(c, 1) }

// shaded multiplies in one order for good: some products are exactly half way between two bytes, and another order would change pictures.
func shaded(c color.NRGBA, light float64) rgba {
	a := float64(c.A) / 255
	light *= a / 255
	return rgba{float64(c.R) * light, float64(c.G) * light, float64(c.B) * light, a}
}

func unpack(c scene.Bytes4) color.NRGBA { return color.NRGBA{c.At(0), c.At(1), c.At(2), c.At(3)} }

func (c rgba) times(d rgba) rgba { return rgba{c[0] * d[0], c[1] * d[1], c[2] * d[2], c[3] * d[3]} }

// A Canvas is an opaque picture.
type Canvas struct {
	*image.RGBA
	// Smooth blends between the pixels of a texture.
	Smooth bool
}

// New returns a canvas of one colour.
func New(size image.Point, background color.NRGBA) *Canvas {
	c := &Canvas{RGBA: image.NewRGBA(image.Rectangle{Max: size})}
	for i := range size.X * size.Y {
		copy(c.Pix[4*i:], []uint8{background.R, background.G, background.B, 255})
	}
	return c
}

func blend(pixel []uint8, over rgba) {
	for i, under := range pixel[:3] {
		pixel[i] = uint8(min(max(over[i]*255+float64(under)*(1-over[3]), 0), 255) + 0.5)
	}
}

// sample reads an image at a point that is in its pixels. It reads nothing outside the cell.
func sample(img *image.RGBA, cell image.Rectangle, x, y float64, wrap [2]scene.Wrap, smooth bool) (sum rgba) {
	add := func(x, y int, weight float64) {
		p := cell.Min.Add(image.Pt(wrapped(x-cell.Min.X, cell.Dx(), wrap[0]), wrapped(y-cell.Min.Y, cell.Dy(), wrap[1])))
		for i, v := range img.Pix[img.PixOffset(p.X, p.Y):][:4] {
			sum[i] += float64(v) * weight / 255
		}
	}
	if !smooth || cell.Dx()*cell.Dy() == 1 {
		add(int(math.Floor(x)), int(math.Floor(y)), 1)
		return sum
	}
	left, top := math.Floor(x-0.5), math.Floor(y-0.5)
	right, down := x-0.5-left, y-0.5-top
	add(int(left), int(top), (1-right)*(1-down))
	add(int(left)+1, int(top), right*(1-down))
	add(int(left), int(top)+1, (1-right)*down)
	add(int(left)+1, int(top)+1, right*down)
	return sum
}

// wrapped brings a column or a row into a cell of some size.
func wrapped(at, size int, wrap scene.Wrap) int {
	switch wrap {
	case scene.Repeat:
		return (at%size + size) % size
	case scene.Mirror:
		at = wrapped(at, 2*size, scene.Repeat)
		return min(at, 2*size-1-at)
	default:
		return min(max(at, 0), size-1)
	}
}

// HUD draws a list whose virtual pixels are the canvas's.
func (c *Canvas) HUD(list hud.List) {
	new(hud.Painter).Paint(list, c.Rect, 1, func(s hud.Sprite) {
		color, shown := tint(s.Color), s.To.Intersect(s.Clip)
		across, down := float64(s.From.Dx())/float64(s.To.Dx()), float64(s.From.Dy())/float64(s.To.Dy())
		for y := shown.Min.Y; y < shown.Max.Y; y++ {
			for x := shown.Min.X; x < shown.Max.X; x++ {
				u, v := float64(s.From.Min.X)+(float64(x-s.To.Min.X)+0.5)*across, float64(s.From.Min.Y)+(float64(y-s.To.Min.Y)+0.5)*down
				blend(c.Pix[c.PixOffset(x, y):], sample(s.Image, s.From, u, v, [2]scene.Wrap{}, c.Smooth).times(color))
			}
		}
	})
}
