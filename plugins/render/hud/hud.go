// Package hud lays out text, shapes and images, and breaks them into sprites that the
// window and the software rasteriser draw alike. A window of your own gives the [List] from the
// plugin render to a [Painter], and needs only to be able to draw a [Sprite].
package hud

import (
	"image"
	"image/color"
)

// A List is drawn in order, over the scene. Its units are virtual pixels from the top left.
type List []Item

// An Item is text if it has any, an image if it has one, and otherwise a plain rectangle, unless
// [Line], [Polygon], [Circle] or [Rounded] has made it.
type Item struct {
	X, Y, Width, Height float64
	Color               color.NRGBA

	Text string
	// Size is the height of the font, and Align is 0 for lines that are flush left and 1 for right.
	Size, Align float64

	// Cell is the part of Image that is shown.
	Image *image.RGBA
	Cell  image.Rectangle

	// Clip, unless it is nil, is the only part of the screen that the item may cover.
	Clip *Box

	// figure is nil for the plain kinds, which keeps those small and cheap.
	figure figure
}

// A figure breaks an item into sprites in its own way.
type figure interface {
	paint(c *canvas, item *Item)
}

// A Point is in virtual pixels from the top left.
type Point struct{ X, Y float64 }

// A Box is a rectangle of virtual pixels.
type Box struct{ X, Y, Width, Height float64 }

// Contains reports whether a point is inside.
func (b Box) Contains(p Point) bool {
	return p.X >= b.X && p.X < b.X+b.Width && p.Y >= b.Y && p.Y < b.Y+b.Height
}

// Intersect returns the part that two boxes share, which may have no size.
func (b Box) Intersect(other Box) Box {
	x, y := max(b.X, other.X), max(b.Y, other.Y)
	return Box{x, y, max(min(b.X+b.Width, other.X+other.Width)-x, 0), max(min(b.Y+b.Height, other.Y+other.Height)-y, 0)}
}

// An Anchor is a point of an item, from 0 to 1 rightwards and downwards.
type Anchor struct{ X, Y float64 }

// At returns the item with its anchor at a point.
func (i Item) At(x, y float64, a Anchor) Item {
	i.X, i.Y, i.Align = x-a.X*i.Width, y-a.Y*i.Height, a.X
	return i
}

// Text returns an item that is measured and not yet placed.
func Text(text string, size float64, c color.NRGBA) Item {
	width, height := measure(text, size)
	return Item{Width: width, Height: height, Color: c, Text: text, Size: size}
}

// A Sprite is part of an image, stretched over whole pixels of the screen and tinted.
type Sprite struct {
	// Image never changes, so it can be uploaded once and known by its address.
	Image *image.RGBA
	// From is in the image, and To on the screen. To may reach outside the view.
	From, To image.Rectangle
	Color    color.NRGBA
	// Clip is the part of the view that may be drawn in.
	Clip image.Rectangle
}

// Solid reports whether the sprite is a rectangle of one colour. A shape is many of those.
func (s Sprite) Solid() bool { return s.Image == white }
