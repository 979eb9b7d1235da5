package raster

import (
	"image"
	"image/color"

	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/systems/geom"
)

// A drawCall draws the triangles of one part of one instance.
type drawCall struct {
	*pass
	scene.Surface
	base, emission region
	// color is the tint of paint.
	paint  color.NRGBA
	color  rgba
	cutoff float64
	// mirrored is set if the winding is reversed, and oneSided if the triangle has no back.
	blended, cuts, mirrored, oneSided bool
}

// A region is the part of a texture that its coordinates span.
type region struct {
	// cell is in whole pixels, and origin and size are the same exactly.
	cell         image.Rectangle
	origin, size [2]float64
}

func regionOf(cell image.Rectangle) region {
	return region{cell, [2]float64{float64(cell.Min.X), float64(cell.Min.Y)}, [2]float64{float64(cell.Dx()), float64(cell.Dy())}}
}

// frameOf returns a cell of a sheet.
func frameOf(img *scene.Image, sheet scene.Sheet, frame uint32) (r region) {
	var low, high [2]int
	counts := [2]int{int(sheet.Columns), int(sheet.Rows)}
	indices := [2]int{int(frame) % counts[0], int(frame) / counts[0]}
	for axis, pixels := range [...]int{img.Rect.Dx(), img.Rect.Dy()} {
		index, count := indices[axis], counts[axis]
		edge := func(n int) int { return (2*pixels*n + count) / (2 * count) }
		r.size[axis] = float64(pixels) / float64(count)
		r.origin[axis] = r.size[axis] * float64(index)
		low[axis] = min(edge(index), pixels-1)
		high[axis] = max(edge(index+1), low[axis]+1)
	}
	r.cell = image.Rect(low[0], low[1], high[0], high[1])
	return r
}

func (d *drawCall) setSurface(surface scene.Surface, sheet scene.Sheet, frame uint32) {
	d.Surface = surface
	d.cutoff, d.cuts = d.Cutoff(d.blended)
	if d.Texture != nil {
		d.base = frameOf(d.Texture, sheet, frame)
	}
	if d.Emission.Texture != nil {
		d.emission = regionOf(d.Emission.Texture.Rect)
	}
}

func (d *drawCall) read(s *scene.Sampler, r *region, u, v float64) rgba {
	x := r.origin[0] + (u*float64(s.Scale[0])+float64(s.Offset[0]))*r.size[0]
	y := r.origin[1] + (v*float64(s.Scale[1])+float64(s.Offset[1]))*r.size[1]
	return sample(s.Texture.RGBA, r.cell, x, y, s.Wrap, d.smooth && !s.Nearest)
}

// shade does the work of the fragment shader, and reports whether the pixel is drawn. Each weight has been divided by its corner's w.
func (d *drawCall) shade(x, y float64, t *[3]*vertex, weights *[3]float64, back bool) (c rgba, drawn bool) {
	w := 1 / (weights[0] + weights[1] + weights[2])
	mix := func(k int) float64 { return (weights[0]*t[0][k] + weights[1]*t[1][k] + weights[2]*t[2][k]) * w }
	mixVec := func(k int) geom.Vec { return geom.Vec{X: mix(k), Y: mix(k + 1), Z: mix(k + 2)} }
	c = d.color
	if !d.Unlit && !d.perPixel {
		lit := mix(frontShade)
		if back {
			lit = mix(backShade)
		}
		c = shaded(d.paint, lit)
	}
	if d.Colored {
		c = c.times(rgba{mix(red), mix(green), mix(blue), mix(alpha)})
	}
	if d.Texture != nil {
		c = c.times(d.read(&d.Sampler, &d.base, mix(cu), mix(cv)))
	}
	if d.cuts {
		own := c[3] / d.color[3]
		if !(own >= d.cutoff) {
			return c, false
		}
		own = max(own, 1e-6)
		c = rgba{c[0] / own, c[1] / own, c[2] / own, d.color[3]}
	}
	color := c.vec()
	if !d.Unlit && d.perPixel {
		normal := mixVec(nx).Unit()
		if back {
			normal = normal.Neg()
		}
		color = color.Mul(d.light.Shade(mixVec(wx), normal, x/float64(d.size.X), y/float64(d.size.Y)))
	}
	if d.Emissive != (scene.Float3{}) {
		glow := d.Emissive.Vec().Mul(d.color.vec())
		if d.Emission.Texture != nil {
			glow = glow.Mul(d.read(&d.Emission, &d.emission, mix(eu), mix(ev)).vec())
		}
		color = color.Along(glow, c[3]/d.color[3]).Min(geom.Splat(c[3]))
	}
	if d.perPixel {
		color = d.light.Fogged(color.Min(geom.Splat(c[3])), c[3], mixVec(wx))
	}
	return rgba{color.X, color.Y, color.Z, c[3]}, true
}

func (c rgba) vec() geom.Vec { return geom.Vec{X: c[0], Y: c[1], Z: c[2]} }
