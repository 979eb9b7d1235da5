package raster

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// A vertex is a place in clip space, and what varies across a triangle.
type vertex [mirrored + 1]float64

const (
	cx = iota
	cy
	cz
	cw
	// Its place in the world, and its normal.
	wx
	wy
	wz
	nx
	ny
	nz
	frontShade
	backShade
	cu
	cv
	// Its coordinates in an emissive texture.
	eu
	ev
	red
	green
	blue
	alpha
	// mirrored is 1 if its scale or its joints reverse the winding.
	mirrored
)

func (v *vertex) place(world geom.Vec, clip [4]float64) {
	v[cx], v[cy], v[cz], v[cw], v[wx], v[wy], v[wz] = clip[0], clip[1], clip[2], clip[3], world.X, world.Y, world.Z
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

// A triangle is on the screen, in pixels, with its corners in one order whichever side is seen.
type triangle struct {
	corners [3]*vertex
	x, y    [3]float64
	area    float64
	back    bool
}

func (d *drawCall) fill(corners [3]*vertex) {
	const subpixels = 256 // Corners snap to these, as on a GPU, so that shared edges are exact.
	width, height := float64(d.size.X), float64(d.size.Y)
	t := triangle{corners: corners}
	x, y := &t.x, &t.y
	for i, c := range corners {
		x[i], y[i] = math.Round((1+c[cx]/c[cw])*width/2*subpixels)/subpixels, math.Round((1-c[cy]/c[cw])*height/2*subpixels)/subpixels
	}
	t.area = (x[2]-x[0])*(y[1]-y[0]) - (x[1]-x[0])*(y[2]-y[0])
	t.back = (t.area < 0) != d.mirrored
	if t.back && d.oneSided {
		return
	}
	if t.area < 0 {
		t.corners[1], t.corners[2], x[1], x[2], y[1], y[2], t.area = corners[2], corners[1], x[2], x[1], y[2], y[1], -t.area
	}
	spread := 0.0 // how far a sample is from its pixel's centre, at most
	if len(d.samples) > 1 {
		spread = 0.5
	}
	left, right := max(math.Ceil(min(x[0], x[1], x[2])-spread-0.5), 0), min(max(x[0], x[1], x[2])+spread, width)
	top, bottom := max(math.Ceil(min(y[0], y[1], y[2])-spread-0.5), 0), min(max(y[0], y[1], y[2])+spread, height)
	for py := top + 0.5; py <= bottom && t.area > 0; py++ {
		from, to := left, right
		if right-left > 8 {
			from, to = t.narrow(py, spread, left, right)
		}
		for px := from + 0.5; px <= to; px++ {
			d.plot(&t, px, py)
		}
	}
}

// narrow leaves out the ends of a row of pixels that are clearly beyond an edge.
func (t *triangle) narrow(py, spread, left, right float64) (from, to float64) {
	for i := range t.x {
		if dx, dy := t.x[(i+1)%3]-t.x[i], t.y[(i+1)%3]-t.y[i]; dy != 0 {
			crossing, slack := t.x[i]+(py-t.y[i])*dx/dy, 2+spread*math.Abs(dx/dy)
			if dy > 0 {
				left = max(left, math.Floor(crossing-slack))
			} else {
				right = min(right, crossing+slack)
			}
		}
	}
	return left, right
}

// weigh finds how much of each corner a point has, divided by the corner's w. Unless told to go on, it stops if the point is outside.
func (t *triangle) weigh(px, py float64, weights *[3]float64, always bool) (inside bool) {
	var sides [3]float64
	for i, edge := range [...][2]int{{1, 2}, {2, 0}, {0, 1}} {
		from, to := edge[0], edge[1]
		dx, dy := t.x[to]-t.x[from], t.y[to]-t.y[from]
		// A point on an edge belongs to the triangle on its right, or below it.
		sides[i] = (px-t.x[from])*dy - (py-t.y[from])*dx
		if !always && (sides[i] < 0 || sides[i] == 0 && (dy < 0 || dy == 0 && dx > 0)) {
			return false
		}
	}
	for i, side := range sides {
		weights[i] = side / t.area / t.corners[i][cw]
	}
	return true
}

// plot tests each sample of a pixel, and gives those that pass the colour at its centre.
func (d *drawCall) plot(t *triangle, px, py float64) {
	var weights [3]float64
	var depths [4]float32
	first, passed := (int(py)*d.size.X+int(px))*len(d.samples), 0
	for k, offset := range d.samples {
		if t.weigh(px+offset[0], py+offset[1], &weights, false) {
			depths[k] = float32(weights[0]*t.corners[0][cz] + weights[1]*t.corners[1][cz] + weights[2]*t.corners[2][cz])
			if depths[k] <= d.depths[first+k] {
				passed |= 1 << k
			}
		}
	}
	if passed == 0 {
		return
	}
	if len(d.samples) > 1 {
		t.weigh(px, py, &weights, true)
	}
	color, drawn := rgba{}, true
	if d.colors != nil || d.cuts {
		color, drawn = d.shade(px, py, &t.corners, &weights, t.back)
	}
	for k := 0; k < len(d.samples) && drawn; k++ {
		if passed>>k&1 == 0 {
			continue
		}
		if !d.blended {
			d.depths[first+k], color[3] = depths[k], 1
		}
		if d.colors != nil {
			blend(d.colors[4*(first+k):], color)
		}
	}
}
