package hud

import (
	"image/color"
	"math"
)

// Line returns a line through some points, with flat ends and round corners.
func Line(points []Point, thickness float64, c color.NRGBA) Item {
	return pathItem(points, &path{thickness: thickness}, c)
}

// Polygon returns one that need not be convex. It is filled if the thickness is 0, and otherwise a
// line along its edges.
func Polygon(points []Point, thickness float64, c color.NRGBA) Item {
	return pathItem(points, &path{thickness: thickness, closed: true}, c)
}

// Circle returns a disc if the thickness is 0, and otherwise a ring that reaches inwards.
func Circle(center Point, radius, thickness float64, c color.NRGBA) Item {
	return Item{X: center.X - radius, Y: center.Y - radius, Width: 2 * radius, Height: 2 * radius, Color: c, figure: &rounded{radius, thickness, false}}
}

// Rounded returns a box with round corners. It is filled if the thickness is 0, and otherwise a frame that reaches inwards.
func Rounded(b Box, radius, thickness float64, c color.NRGBA) Item {
	return Item{X: b.X, Y: b.Y, Width: b.Width, Height: b.Height, Color: c, figure: &rounded{radius, thickness, true}}
}

// A path has its points relative to its item, so that it moves with that.
type path struct {
	points    []Point
	thickness float64
	closed    bool
}

func pathItem(points []Point, p *path, c color.NRGBA) Item {
	if len(points) == 0 {
		return Item{}
	}
	low, high := points[0], points[0]
	for _, at := range points {
		low, high = Point{min(low.X, at.X), min(low.Y, at.Y)}, Point{max(high.X, at.X), max(high.Y, at.Y)}
	}
	p.points = make([]Point, len(points))
	for i, at := range points {
		p.points[i] = Point{at.X - low.X, at.Y - low.Y}
	}
	return Item{X: low.X, Y: low.Y, Width: high.X - low.X, Height: high.Y - low.Y, Color: c, figure: p}
}

func (p *path) paint(c *canvas, item *Item) {
	s := c.beginShape()
	at := func(i int) Point {
		point := p.points[i%len(p.points)]
		return Point{(item.X+point.X)*c.scale + float64(c.view.Min.X), (item.Y+point.Y)*c.scale + float64(c.view.Min.Y)}
	}
	if p.closed && p.thickness == 0 {
		for i := range p.points {
			s.lineTo(at(i))
		}
		s.closeContour()
		c.endShape(item.Color)
		return
	}
	// A stroke is a rectangle for each side, and a wedge outside each corner. All wind one way, so
	// that where they overlap is covered once.
	half, sides := p.thickness*c.scale/2, len(p.points)-1
	if p.closed {
		sides++
	}
	var first, last float64
	begun := false
	for i := range sides {
		from, to := at(i), at(i+1)
		if from == to {
			continue
		}
		heading := math.Atan2(to.Y-from.Y, to.X-from.X)
		dx, dy := half*math.Sin(heading), -half*math.Cos(heading)
		for _, corner := range [...]Point{{from.X + dx, from.Y + dy}, {to.X + dx, to.Y + dy}, {to.X - dx, to.Y - dy}, {from.X - dx, from.Y - dy}} {
			s.lineTo(corner)
		}
		s.closeContour()
		if begun {
			s.wedge(from, half, last, heading)
		} else {
			first, begun = heading, true
		}
		last = heading
	}
	if p.closed && begun {
		s.wedge(at(0), half, last, first)
	}
	c.endShape(item.Color)
}

// wedge fills the gap outside a corner where a stroke turns from one heading to another.
func (s *scanner) wedge(corner Point, radius, from, to float64) {
	turn := math.Remainder(to-from, 2*math.Pi)
	start := from - math.Pi/2
	if turn < 0 {
		start = to + math.Pi/2
	}
	s.lineTo(corner)
	s.arc(corner, radius, start, math.Abs(turn))
	s.closeContour()
}

// arc adds part of a circle, as sides that stray from it by about a twentieth of a pixel.
func (s *scanner) arc(center Point, radius, start, turn float64) {
	const mostSides = 64
	sides := int(min(math.Ceil(math.Abs(turn)*math.Sqrt(radius)*1.6), mostSides))
	for i := 0; i <= sides; i++ {
		sin, cos := math.Sincos(start + turn*float64(i)/float64(max(sides, 1)))
		s.lineTo(Point{center.X + radius*cos, center.Y + radius*sin})
	}
}

// rounded is a box or a circle. A box is snapped to whole pixels, so that its sides are sharp.
type rounded struct {
	radius, thickness float64
	snapped           bool
}

func (r *rounded) paint(c *canvas, item *Item) {
	b := Box{item.X*c.scale + float64(c.view.Min.X), item.Y*c.scale + float64(c.view.Min.Y), item.Width * c.scale, item.Height * c.scale}
	t := r.thickness * c.scale
	if r.snapped {
		to := c.pixels(item.box())
		b = Box{float64(to.Min.X), float64(to.Min.Y), float64(to.Dx()), float64(to.Dy())}
		t = max(math.Round(t), math.Ceil(min(t, 1)))
	}
	s, most := c.beginShape(), min(b.Width, b.Height)/2
	radius := max(min(r.radius*c.scale, most), 0)
	s.roundedBox(b, radius, 1)
	if t > 0 && t < most {
		s.roundedBox(Box{b.X + t, b.Y + t, b.Width - 2*t, b.Height - 2*t}, max(radius-t, 0), -1)
	}
	c.endShape(item.Color)
}

// roundedBox adds a contour that winds clockwise, or with -1 the other way to make a hole.
func (s *scanner) roundedBox(b Box, radius, winding float64) {
	left, right, top, bottom := b.X+radius, b.X+b.Width-radius, b.Y+radius, b.Y+b.Height-radius
	if winding < 0 {
		top, bottom = bottom, top
	}
	for i, center := range [...]Point{{right, bottom}, {left, bottom}, {left, top}, {right, top}} {
		s.arc(center, radius, winding*float64(i)*math.Pi/2, winding*math.Pi/2)
	}
	s.closeContour()
}
