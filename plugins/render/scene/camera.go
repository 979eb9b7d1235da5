package scene

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// A Camera looks along the -Z of its rotation.
type Camera struct {
	Position     geom.Vec
	Rotation     geom.Quat
	Orthographic bool
	// Height is half that of the view: in units if orthographic, and otherwise at a distance of 1.
	Height float64
	// Near and Far are the distances between which it sees.
	Near, Far float64
	// Aspect is the view's width over its height.
	Aspect float64
	// PixelsPerUnit, if it is not 0, is the grid that the camera keeps to, between ticks too. See Snapped.
	PixelsPerUnit float64
}

// A Lens is a projection as the fields of CCameraLayer give it.
type Lens struct {
	Orthographic         bool
	Fov, Size, Near, Far float64
}

// With returns the camera with a lens, each part of which is clamped to what can be drawn.
func (c Camera) With(l Lens) Camera {
	const least = 1e-3
	c.Orthographic, c.Height, c.Near = l.Orthographic, max(l.Size/2, least), l.Near
	if !c.Orthographic {
		c.Height, c.Near = math.Tan(min(max(l.Fov, 1), 179)*math.Pi/360), max(c.Near, least)
	}
	c.Far = max(l.Far, c.Near+least*max(math.Abs(c.Near), 1))
	return c
}

// A Projection takes a point of the world to OpenGL's clip space. Each row is a plane.
type Projection [4]struct {
	geom.Vec
	Offset float64
}

// Apply returns a point's x, y, z and w in clip space.
func (p *Projection) Apply(point geom.Vec) (clip [4]float64) {
	for i := range p {
		clip[i] = p[i].Dot(point) + p[i].Offset
	}
	return clip
}

// Projection returns the camera's view and projection, as one matrix.
func (c Camera) Projection() (p Projection) {
	axes, depth := c.Rotation.Axes(), c.Far-c.Near
	ahead := axes[2].Neg()
	p[0].Vec, p[1].Vec = axes[0].Scale(1/(c.Height*c.Aspect)), axes[1].Scale(1/c.Height)
	if c.Orthographic {
		p[2].Vec, p[2].Offset, p[3].Offset = ahead.Scale(2/depth), -(c.Far+c.Near)/depth, 1
	} else {
		p[2].Vec, p[2].Offset, p[3].Vec = ahead.Scale((c.Far+c.Near)/depth), -2*c.Far*c.Near/depth, ahead
	}
	for i := range p {
		p[i].Offset -= p[i].Dot(c.Position)
	}
	return p
}

// Project returns where a point is in the view, from 0 to 1 rightwards and downwards, unless it
// is behind the camera.
func (p *Projection) Project(point geom.Vec) (x, y float64, ok bool) {
	clip := p.Apply(point)
	return (1 + clip[0]/clip[3]) / 2, (1 - clip[1]/clip[3]) / 2, clip[2] >= -clip[3]
}

// Ray returns the ray through a point of the view, which is the reverse of [Projection.Project].
// Its direction has length 1.
func (c Camera) Ray(x, y float64) (origin, dir geom.Vec) {
	axes := c.Rotation.Axes()
	across := axes[0].Scale((2*x-1)*c.Height*c.Aspect).Along(axes[1], (1-2*y)*c.Height)
	if c.Orthographic {
		return c.Position.Add(across), axes[2].Neg()
	}
	return c.Position, across.Sub(axes[2]).Unit()
}

// corners returns those of the part of the view between two distances. Bit 0 of an index is set on the right, bit 1
// at the top and bit 2 at the far end.
func (c *Camera) corners(near, far float64) (corners [8]geom.Vec) {
	axes := c.Rotation.Axes()
	for i := range corners {
		distance, height := [...]float64{near, far}[i>>2], c.Height
		if !c.Orthographic {
			height *= distance
		}
		corners[i] = c.Position.Add(axes.Apply(geom.Vec{X: float64(i&1*2-1) * height * c.Aspect, Y: float64(i&2-1) * height, Z: -distance}))
	}
	return corners
}

// between returns the camera with its pose part of the way from an earlier one.
func (c Camera) between(from Camera, t float64) Camera {
	weight := 1 - t
	if from.Rotation.V.Dot(c.Rotation.V)+from.Rotation.W*c.Rotation.W < 0 {
		weight = -weight
	}
	c.Position = c.Position.Scale(t).Along(from.Position, 1-t)
	c.Rotation = geom.Quat{V: c.Rotation.V.Scale(t).Along(from.Rotation.V, weight), W: c.Rotation.W*t + from.Rotation.W*weight}.Unit()
	return c.Snapped()
}

// Snapped returns an orthographic camera with the bottom left corner of its view on its grid of pixels.
func (c Camera) Snapped() Camera {
	if c.PixelsPerUnit == 0 || !c.Orthographic {
		return c
	}
	axes := c.Rotation.Axes()
	for i, half := range [...]float64{c.Height * c.Aspect, c.Height} {
		edge := c.Position.Dot(axes[i]) - half
		c.Position = c.Position.Along(axes[i], math.Round(edge*c.PixelsPerUnit)/c.PixelsPerUnit-edge)
	}
	return c
}
