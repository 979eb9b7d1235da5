package scene

import (
	"image"
	"math"
	"slices"

	"github.com/tnxrun/tnx/systems/geom"
)

// A Plane is the part of a Layer that is in view, as a renderer draws it: blended, and with no write to the depth buffer.
//
// The quads of all its patches are in one space and have whole coordinates, so two neighbours
// share their edge to the bit, and no pixel can fall between them.
type Plane struct {
	// Runs is in the order to draw.
	Runs []Run
	Tint Bytes4
	// Origin is where in the world the quads are measured from, and Right is the direction of their X.
	Origin, Right geom.Vec

	layer postedLayer
	// meshes has the patches that are in view.
	meshes map[*patch]*patchMesh
	// ordered is set once tiles have been found to overlap, so that they must be drawn row by row.
	ordered bool
	sprites *spriteMesh
}

// A Run is some quads that have one image. It is one draw call.
type Run struct {
	Quads *Quads
	Span
	Image *Image
	// Repeats is how many times a quad has its pixels, across and down, and Wrap is how they join.
	Repeats [2]float32
	Wrap    [2]Wrap
}

// Quads never change, so a renderer can upload them once and know them by their address.
type Quads struct{ List []Quad }

// A Quad is one tile, laid out as the GPU takes it.
type Quad struct {
	Left, Top, Right, Bottom float32
	// Pixels is the x and y of its first pixel in the image, and of the one past its last.
	Pixels [4]int32
	// Flips is a Cell, of which only the flips count.
	Flips Cell
}

func pixelsOf(r image.Rectangle) [4]int32 {
	return [4]int32{int32(r.Min.X), int32(r.Min.Y), int32(r.Max.X), int32(r.Max.Y)}
}

// Projection returns the matrix for its quads, whose Z is 0.
func (p *Plane) Projection(c Camera) Projection {
	// It is pushed back by a few steps of a depth buffer, so that a sprite at its own depth is on top.
	const bias = 6e-7
	projection := c.Projection()
	for i := range projection {
		projection[i].Offset += projection[i].Dot(p.Origin)
		projection[i].Vec = p.layer.unturn(projection[i].Vec)
	}
	projection[2].Vec = projection[2].Along(projection[3].Vec, bias)
	projection[2].Offset += projection[3].Offset * bias
	return projection
}

// updatePlanes gives each layer a Plane, which has what a camera sees of it.
func (s *Scene) updatePlanes(camera *Camera) {
	old := s.planes
	s.planes = make([]*Plane, len(s.now.layers))
	for i, l := range s.now.layers {
		p := &Plane{}
		if at := slices.IndexFunc(old, l.suits); at >= 0 {
			p = old[at]
			old = slices.Delete(old, at, at+1)
		}
		s.planes[i], p.layer, p.Tint = p, l, packBytes(l.Tint.R, l.Tint.G, l.Tint.B, l.Tint.A)
		p.Origin, p.Right = l.origin(camera), geom.Vec{X: math.Cos(l.Turn), Y: math.Sin(l.Turn)}
		seen := l.seen(camera)
		p.Runs = p.Runs[:0]
		switch {
		case !(seen.Lo.X <= seen.Hi.X && seen.Lo.Y <= seen.Hi.Y):
			p.meshes = nil
		case l.Image != nil:
			p.showImage(seen)
		case l.Sprites != nil:
			p.showSprites(seen, s.now.time)
		default:
			p.showTiles(cellsOf(seen.Grow(l.Tiles.overhang)), s.now.time)
		}
	}
}

// suits reports whether a Plane's meshes will do for the layer.
func (l *postedLayer) suits(p *Plane) bool {
	m := &p.layer
	return l.Grid == m.Grid && l.Sprites == m.Sprites && l.Tiles == m.Tiles && l.FromBottom == m.FromBottom && l.FromRight == m.FromRight
}

// showImage makes one quad, of as many whole repeats as cover what is seen.
func (p *Plane) showImage(seen geom.Bounds) {
	l := &p.layer
	if !(l.Size[0] > 0 && l.Size[1] > 0) {
		return
	}
	run := Run{Span: Span{End: 1}, Image: l.Image}
	var lo, hi [2]float32
	for axis, extent := range [2][2]float64{{seen.Lo.X, seen.Hi.X}, {-seen.Hi.Y, -seen.Lo.Y}} {
		first, end := 0.0, 1.0
		if l.Repeat[axis] {
			first, end, run.Wrap[axis] = math.Floor(extent[0]/l.Size[axis]), math.Floor(extent[1]/l.Size[axis])+1, Repeat
		}
		lo[axis], hi[axis], run.Repeats[axis] = float32(first*l.Size[axis]), float32(end*l.Size[axis]), float32(end-first)
	}
	run.Quads = &Quads{[]Quad{{Left: lo[0], Top: -lo[1], Right: hi[0], Bottom: -hi[1], Pixels: pixelsOf(l.Image.Rect)}}}
	p.Runs = append(p.Runs, run)
}

// maxQuads bounds a Plane. A view of more cells has them far smaller than pixels, and shows only every second, or fourth.
const maxQuads = 1 << 21

// showTiles lists the runs of the patches that have some cells, and meshes those that are new, changed or due another frame.
func (p *Plane) showTiles(cells image.Rectangle, now float64) {
	var inView patches
	first, _ := p.layer.patches.find(image.Pt(math.MinInt, cells.Min.Y>>patchShift))
	for _, patch := range p.layer.patches[first:] {
		if bounds := patch.bounds(); bounds.Min.Y >= cells.Max.Y {
			break
		} else if bounds.Overlaps(cells) {
			inView = append(inView, patch)
		}
	}
	stride := 1
	for stride < patchSide && len(inView)*(patchSide/stride)*(patchSide/stride) > maxQuads {
		stride *= 2
	}
	known, meshes := p.meshes, make([]*patchMesh, len(inView))
	p.meshes = make(map[*patch]*patchMesh, len(inView))
	for i, patch := range inView {
		m := known[patch]
		if m == nil || m.stride != stride || !m.during.has(now) {
			m = newPatchMesh(patch, &p.layer.Layer, now, stride, p.ordered)
		}
		if m.overlaps && !p.ordered {
			p.ordered, p.meshes = true, nil
			p.showTiles(cells, now)
			return
		}
		meshes[i], p.meshes[patch] = m, m
	}
	if p.ordered {
		p.addRows(meshes, cells)
		return
	}
	for _, m := range meshes {
		p.Runs = append(p.Runs, m.rows[0]...)
	}
}

// addRows lists the runs of ordered meshes a row of cells at a time, across all the patches that share it.
func (p *Plane) addRows(meshes []*patchMesh, cells image.Rectangle) {
	l := &p.layer
	slices.SortStableFunc(meshes, func(a, b *patchMesh) int {
		if a.at.Y != b.at.Y {
			return (a.at.Y - b.at.Y) * direction(l.FromBottom)
		}
		return (a.at.X - b.at.X) * direction(l.FromRight)
	})
	for len(meshes) > 0 {
		end := 1
		for end < len(meshes) && meshes[end].at.Y == meshes[0].at.Y {
			end++
		}
		for step := range patchSide {
			y := inOrder(step, l.FromBottom)
			if row := meshes[0].at.Y*patchSide + y; row < cells.Min.Y || row >= cells.Max.Y {
				continue
			}
			for _, m := range meshes[:end] {
				p.Runs = append(p.Runs, m.rows[y]...)
			}
		}
		meshes = meshes[end:]
	}
}

func direction(reversed bool) int {
	if reversed {
		return -1
	}
	return 1
}

// inOrder returns the column or the row of a patch that is drawn at a step.
func inOrder(step int, reversed bool) int {
	if reversed {
		return patchSide - 1 - step
	}
	return step
}
