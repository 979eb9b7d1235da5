package main

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
	"github.com/tnxrun/tnx/systems/portable"
)

// An rgb is 0xRRGGBB, in sRGB.
type rgb uint32

// shade returns the color with each channel multiplied by some hundredths.
func (c rgb) shade(percent int) (shaded rgb) {
	for shift := 0; shift < 24; shift += 8 {
		shaded |= min(c>>shift&0xff*rgb(percent)/100, 0xff) << shift
	}
	return shaded
}

// A binding gives a vertex to two bones. The second has share parts of it in 255.
type binding struct{ first, second, share uint8 }

type vertex struct {
	at    [3]float32
	color rgb
	binding
}

// A solid is a named mesh of flat, colored faces.
type solid struct {
	name string
	// glows is set if it takes no light.
	glows    bool
	vertices []vertex
	indices  []uint16
	index    map[vertex]uint16
}

// A pen adds faces to a solid. Its methods return changed copies, so a part is drawn about its own origin.
type pen struct {
	solid  *solid
	origin geom.Vec
	axes   [3]geom.Vec
	color  rgb
	// mottle is the most hundredths by which the shade of a face strays.
	mottle int
	// bind is nil unless the solid is skinned.
	bind func(at geom.Vec) binding
}

func vec(x, y, z float64) geom.Vec { return geom.Vec{X: x, Y: y, Z: z} }

func newPen(name string) pen {
	return pen{solid: &solid{name: name, index: map[vertex]uint16{}}, axes: [3]geom.Vec{{X: 1}, {Y: 1}, {Z: 1}}}
}

func newGlowingPen(name string) pen {
	p := newPen(name)
	p.solid.glows = true
	return p
}

func (p pen) place(v geom.Vec) geom.Vec {
	return p.origin.Along(p.axes[0], v.X).Along(p.axes[1], v.Y).Along(p.axes[2], v.Z)
}

func (p pen) at(x, y, z float64) pen {
	p.origin = p.place(vec(x, y, z))
	return p
}

func (p pen) in(c rgb) pen {
	p.color = c
	return p
}

func (p pen) mottled(percent int) pen {
	p.mottle = percent
	return p
}

func (p pen) scaled(x, y, z float64) pen {
	p.axes = [3]geom.Vec{p.axes[0].Scale(x), p.axes[1].Scale(y), p.axes[2].Scale(z)}
	return p
}

const aboutX, aboutY, aboutZ = 0, 1, 2

func sincos(degrees float64) (sin, cos float64) {
	radians := float64(degrees * (math.Pi / 180))
	return portable.Sin(radians), portable.Cos(radians)
}

func (p pen) turned(axis int, degrees float64) pen {
	sin, cos := sincos(degrees)
	u, v := &p.axes[(axis+1)%3], &p.axes[(axis+2)%3]
	*u, *v = u.Scale(cos).Along(*v, sin), v.Scale(cos).Along(*u, -sin)
	return p
}

// snap rounds to a grid that is coarse enough to hide how a CPU has rounded.
func snap(v geom.Vec) (at [3]float32) {
	for i := range at {
		at[i] = float32(math.Round(v.At(i)*1024)/1024 + 0)
	}
	return at
}

// noise returns a number from -1 to 1 that depends only on two whole ones.
func noise(a, b int) float64 {
	h := uint32(a)*0x9e3779b1 ^ uint32(b)*0x85ebca6b
	h = (h ^ h>>15) * 0x2c1b3c6d
	return float64(int32(h^h>>13)>>16) / (1 << 15)
}

// face adds a convex polygon, anticlockwise from its front. Corners may coincide.
func (p pen) face(corners ...geom.Vec) {
	s := p.solid
	shade := p.color.shade(100 + int(noise(len(s.indices), 1)*float64(p.mottle)))
	var ids []uint16
	for _, corner := range corners {
		v := vertex{at: snap(p.place(corner)), color: shade}
		if p.bind != nil {
			v.binding = p.bind(p.place(corner))
		}
		if _, known := s.index[v]; !known {
			s.index[v], s.vertices = uint16(len(s.vertices)), append(s.vertices, v)
		}
		ids = append(ids, s.index[v])
	}
	for i := 2; i < len(ids); i++ {
		if a, b, c := ids[0], ids[i-1], ids[i]; a != b && b != c && c != a {
			s.indices = append(s.indices, a, b, c)
		}
	}
}

// lathe joins rings from the bottom up, and closes both ends. A radius reaches the middle of a side, and a side faces +Z.
func (p pen) lathe(sides int, rings ...ring) {
	_, apothem := sincos(180 / float64(sides))
	corner := func(r ring, side int) geom.Vec {
		sin, cos := sincos((float64(side%sides) + 0.5) * 360 / float64(sides))
		return vec(0, r.y, r.lean).Along(vec(sin, 0, cos), r.radius/apothem)
	}
	bottom, top := make([]geom.Vec, sides), make([]geom.Vec, sides)
	for side := range sides {
		bottom[sides-1-side], top[side] = corner(rings[0], side), corner(rings[len(rings)-1], side)
		for i, above := range rings[1:] {
			p.face(corner(rings[i], side), corner(rings[i], side+1), corner(above, side+1), corner(above, side))
		}
	}
	p.face(bottom...)
	p.face(top...)
}

// box is centred on the pen.
func (p pen) box(x, y, z float64) { p.at(0, -y/2, 0).block(x, y, z) }

// block stands on the pen.
func (p pen) block(x, y, z float64) { p.scaled(x, y, z).lathe(4, ring{0, 0.5, 0}, ring{1, 0.5, 0}) }

// post stands on the pen.
func (p pen) post(sides int, radius, height float64) {
	p.lathe(sides, ring{0, radius, 0}, ring{height, radius, 0})
}

// ball is centred on the pen.
func (p pen) ball(sides int, radius float64) {
	p.scaled(radius, radius, radius).lathe(sides, ring{-1, 0.35, 0}, ring{-0.45, 0.92, 0}, ring{0.35, 0.95, 0}, ring{0.95, 0.4, 0})
}

// wedge stands on the pen, and rises from its +Z end to its -Z end.
func (p pen) wedge(x, y, z float64) {
	p = p.scaled(x/2, y, z/2)
	a, b, c, d, e, f := vec(-1, 0, 1), vec(1, 0, 1), vec(1, 0, -1), vec(-1, 0, -1), vec(1, 1, -1), vec(-1, 1, -1)
	p.face(a, b, e, f)
	p.face(b, c, e)
	p.face(d, a, f)
	p.face(c, d, f, e)
	p.face(d, c, b, a)
}
