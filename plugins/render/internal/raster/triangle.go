package raster

import (
	"image"
	"math"

	"github.com/tnxrun/tnx/plugins/render/scene"
)

// A vertex is a place in clip space, and what varies across a triangle.
type vertex [12]float64

const (
	cx = iota
	cy
	cz
	cw
	frontShade
	backShade
	cu
	cv
	red
	green
	blue
	alpha
)

// A drawCall draws the triangles of one part of one instance.
type drawCall struct {
	*Canvas
	scene.Surface
	sheet scene.Sheet
	color rgba
	// mirrored is set if the instance's scale reverses the winding, and oneSided if the triangle has no back.
	blended, mirrored, oneSided bool
	// cell is the part of the texture, in whole pixels, and origin and size are the same exactly.
	cell         image.Rectangle
	origin, size [2]float64
}

func (d *drawCall) setSurface(surface scene.Surface, i *scene.Instance) {
	d.Surface, d.color = surface, tint(unpack(i.Color))
	if d.Texture == nil {
		return
	}
	var low, high [2]int
	counts := [2]int{int(d.sheet.Columns), int(d.sheet.Rows)}
	indices := [2]int{int(i.Frame) % counts[0], int(i.Frame) / counts[0]}
	for axis, pixels := range [...]int{d.Texture.Rect.Dx(), d.Texture.Rect.Dy()} {
		index, count := indices[axis], counts[axis]
		edge := func(n int) int { return (2*pixels*n + count) / (2 * count) }
		d.size[axis] = float64(pixels) / float64(count)
		d.origin[axis] = d.size[axis] * float64(index)
		low[axis] = min(edge(index), pixels-1)
		high[axis] = max(edge(index+1), low[axis]+1)
	}
	d.cell = image.Rect(low[0], low[1], high[0], high[1])
}

// clip cuts a triangle at the near plane. The other sides are left to each pixel.
func (d *drawCall) clip(t [3]*vertex) {
	var kept [4]*vertex
	count := 0
	for i, from := range t {
		to := t[(i+1)%3]
		here, there := from[cz]+from[cw], to[cz]+to[cw]
		if here >= 0 {
			kept[count] = from
			count++
		}
		if (here >= 0) != (there >= 0) {
			kept[count] = new(vertex)
			for k := range from {
				kept[count][k] = from[k] + (to[k]-from[k])*here/(here-there)
			}
			count++
		}
	}
	for i := 2; i < count; i++ {
		d.fill([3]*vertex{kept[0], kept[i-1], kept[i]})
	}
}

func (d *drawCall) fill(t [3]*vertex) {
	const subpixels = 256 // Corners snap to these, as on a GPU, so that shared edges are exact.
	width, height := float64(d.Rect.Dx()), float64(d.Rect.Dy())
	var x, y [3]float64
	for i, c := range t {
		x[i], y[i] = math.Round((1+c[cx]/c[cw])*width/2*subpixels)/subpixels, math.Round((1-c[cy]/c[cw])*height/2*subpixels)/subpixels
	}
	area := (x[2]-x[0])*(y[1]-y[0]) - (x[1]-x[0])*(y[2]-y[0])
	shade := frontShade
	if (area < 0) != d.mirrored {
		if d.oneSided {
			return
		}
		shade = backShade
	}
	if area < 0 {
		t[1], t[2], x[1], x[2], y[1], y[2], area = t[2], t[1], x[2], x[1], y[2], y[1], -area
	}
	left, right := max(math.Ceil(min(x[0], x[1], x[2])-0.5), 0), min(max(x[0], x[1], x[2]), width)
	top, bottom := max(math.Ceil(min(y[0], y[1], y[2])-0.5), 0), min(max(y[0], y[1], y[2]), height)
	for py := top + 0.5; py <= bottom && area > 0; py++ {
	pixels:
		for px := left + 0.5; px <= right; px++ {
			var weights [3]float64
			for i := range weights {
				from, to := (i+1)%3, (i+2)%3
				dx, dy := x[to]-x[from], y[to]-y[from]
				// A pixel on an edge belongs to the triangle on its right, or below it.
				side := (px-x[from])*dy - (py-y[from])*dx
				if side < 0 || side == 0 && (dy < 0 || dy == 0 && dx > 0) {
					continue pixels
				}
				weights[i] = side / area / t[i][cw]
			}
			d.plot(int(px), int(py), t, weights, shade)
		}
	}
}

// plot does the work of the fragment shader. Each weight has been divided by its corner's w,
// and shade says which of the corners' two shades is seen.
func (d *drawCall) plot(x, y int, t [3]*vertex, weights [3]float64, shade int) {
	mix := func(k int) float64 { return weights[0]*t[0][k] + weights[1]*t[1][k] + weights[2]*t[2][k] }
	depth, nearest := float32(mix(cz)), &d.depth[y*d.Rect.Dx()+x]
	if !(depth <= *nearest) {
		return
	}
	w := 1 / (weights[0] + weights[1] + weights[2])
	lit := mix(shade) * w
	c := d.color.times(rgba{lit, lit, lit, 1})
	if d.Colored {
		c = c.times(rgba{mix(red) * w, mix(green) * w, mix(blue) * w, mix(alpha) * w})
	}
	if d.Texture != nil {
		along := func(axis int) float64 {
			return d.origin[axis] + (mix(cu+axis)*w*float64(d.Scale[axis])+float64(d.Offset[axis]))*d.size[axis]
		}
		c = c.times(d.sample(d.Texture.RGBA, d.cell, along(0), along(1), d.Wrap))
	}
	if !d.blended {
		if !(c[3] >= d.Cutoff()) {
			return
		}
		c, *nearest = rgba{c[0] / c[3], c[1] / c[3], c[2] / c[3], 1}, depth
	}
	d.blend(x, y, c)
}
