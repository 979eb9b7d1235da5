package shape

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/systems/geom"
)

// A HeightField is a Form: a grid of heights over a rectangle that is centred on its origin. It is solid
// from above, and pushes up whatever is partly through it. A cell's two triangles are made when they are needed.
type HeightField struct {
	columns, rows int
	heights       []float32
	// cell is the size of one in X and Z, and has in Y what a height is multiplied by.
	cell geom.Vec
	box  geom.Bounds
}

// NewHeightField keeps heights, which has rows along +Z of at least two columns along +X. size is that
// of the whole rectangle, with in Y what a height is multiplied by.
func NewHeightField(heights []float32, columns int, size geom.Vec) *HeightField {
	f := &HeightField{columns: columns, rows: len(heights) / columns, heights: heights}
	f.cell = geom.Vec{X: size.X / float64(f.columns-1), Y: size.Y, Z: size.Z / float64(f.rows-1)}
	f.box = geom.Bounds{Lo: size.Mul(geom.Vec{X: -0.5, Y: float64(slices.Min(heights)), Z: -0.5}), Hi: size.Mul(geom.Vec{X: 0.5, Y: float64(slices.Max(heights)), Z: 0.5})}
	return f
}

// Outline is that of a Form.
func (f *HeightField) Outline() Outline { return surfaceOutline(f.box) }

// Bounds is that of a Form.
func (f *HeightField) Bounds(at *Shape) geom.Bounds { return at.toWorld(&f.box) }

func (f *HeightField) corner(column, row int) geom.Vec {
	return geom.Vec{X: float64(column), Y: float64(f.heights[row*f.columns+column]), Z: float64(row)}.Mul(f.cell).Add(geom.Vec{X: f.box.Lo.X, Z: f.box.Lo.Z})
}

func (f *HeightField) corners(column, row int) [4]geom.Vec {
	return [...]geom.Vec{f.corner(column, row), f.corner(column, row+1), f.corner(column+1, row), f.corner(column+1, row+1)}
}

func (f *HeightField) addCell(to *Scratch, at *Shape, origin geom.Vec, c *[4]geom.Vec) {
	const back = 1 << 1
	to.addTriangle(at, origin, c[0], c[1], c[2]).inner = back
	to.addTriangle(at, origin, c[2], c[1], c[3]).inner = back
}

// Gather is that of a Form.
func (f *HeightField) Gather(to *Scratch, at *Shape, in Region) {
	const cellsPerPiece = 16 // in the time that they take
	local, origin := at.toLocal(&in.Bounds), at.Origin()
	if !local.Overlaps(&f.box) {
		return
	}
	low, high := local.Lo.Max(f.box.Lo).Sub(f.box.Lo), local.Hi.Min(f.box.Hi).Sub(f.box.Lo)
	for row := min(int(low.Z/f.cell.Z), f.rows-2); row <= min(int(high.Z/f.cell.Z), f.rows-2) && !to.Full(); row++ {
		to.Visited += int((high.X - low.X) / f.cell.X / cellsPerPiece)
		for column := min(int(low.X/f.cell.X), f.columns-2); column <= min(int(high.X/f.cell.X), f.columns-2); column++ {
			c := f.corners(column, row)
			if max(c[0].Y, c[1].Y, c[2].Y, c[3].Y) >= local.Lo.Y && min(c[0].Y, c[1].Y, c[2].Y, c[3].Y) <= local.Hi.Y {
				f.addCell(to, at, origin, &c)
			}
		}
	}
}

// Follow is that of a Form.
func (f *HeightField) Follow(s *Scratch, at *Shape, path *Path) {
	const cells = 3
	dir := at.axes.Local(path.Dir).Abs()
	s.March(at, path, f.Bounds(at), cells/max(dir.X/f.cell.X, dir.Z/f.cell.Z, 1e-9))
}

// nearest goes outwards from the point by squares of cells, until one is further than the best so far.
func (f *HeightField) nearest(s *Scratch, at *Shape, point geom.Vec, limit float64) float64 {
	local, origin, best := at.axes.Local(point.Sub(at.Origin())), at.Origin(), math.Inf(1)
	over, beyond := local.Max(f.box.Lo).Min(f.box.Hi).Sub(f.box.Lo), distanceTo(&f.box, local)
	x, z := min(int(over.X/f.cell.X), f.columns-2), min(int(over.Z/f.cell.Z), f.rows-2)
	for ring := range max(f.columns, f.rows) {
		if (geom.Vec{X: float64(max(ring-1, 0)) * min(f.cell.X, f.cell.Z), Y: beyond}).Len() > min(limit, best) {
			break
		}
		s.Visited += ring
		for row := max(z-ring, 0); row <= min(z+ring, f.rows-2); row++ {
			stride := 2 * ring
			if row == z-ring || row == z+ring {
				stride = 1
			}
			for column := x - ring; column <= min(x+ring, f.columns-2); column += stride {
				if column < 0 {
					continue
				}
				cell := f.corners(column, row)
				if bounds := boundsOf(cell[:]); distanceTo(&bounds, local) <= min(limit, best) {
					s.release(mark{})
					f.addCell(s, at, origin, &cell)
					best = min(best, s.pieces[0].distance(point), s.pieces[1].distance(point))
				}
			}
		}
	}
	return best
}
