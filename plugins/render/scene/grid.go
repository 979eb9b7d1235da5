package scene

import (
	"cmp"
	"image"
	"slices"
)

// A Cell is an index into a Tileset, with any of the flips. Its bits are those of a Tiled map, and 0 is empty.
type Cell uint32

// The flips of a Cell. FlipDiagonal swaps the tile's top right and bottom left corners, and comes before the others.
const (
	FlipX Cell = 1 << (31 - iota)
	FlipY
	FlipDiagonal
)

func (c Cell) index() int { return int(c & (1<<28 - 1)) }

// A patch is a square of a Grid, with patchSide cells each way.
const patchShift, patchSide = 5, 1 << 5

type patch struct {
	// at counts patches.
	at    image.Point
	cells [patchSide * patchSide]Cell
	// edition is the Grid's when the patch was made. Once that has moved on, the patch never changes.
	edition int
}

func (p *patch) bounds() image.Rectangle {
	return image.Rect(0, 0, patchSide, patchSide).Add(p.at.Mul(patchSide))
}

// patches is in order of rows, and then of columns.
type patches []*patch

func (list patches) find(at image.Point) (index int, found bool) {
	return slices.BinarySearchFunc(list, at, func(p *patch, at image.Point) int {
		return cmp.Or(cmp.Compare(p.at.Y, at.Y), cmp.Compare(p.at.X, at.X))
	})
}

// A Grid is the cells of a Layer. It has no edges: columns and rows may be negative, and only the parts that
// have tiles take memory. The zero Grid is empty.
//
// It belongs to the goroutine that ticks. The Scene shares its patches with the one that draws, and
// a later write copies the one patch that it changes.
type Grid struct {
	patches patches
	// shared is set if the renderer may have the list. It may have any patch of an earlier edition.
	shared  bool
	edition int
}

// Set writes cells from a column and a row rightwards. Rows count downwards.
func (g *Grid) Set(column, row int, cells ...Cell) {
	for len(cells) > 0 {
		x, y := column&(patchSide-1), row&(patchSide-1)
		run := cells[:min(len(cells), patchSide-x)]
		g.write(image.Pt(column>>patchShift, row>>patchShift), y*patchSide+x, run)
		column, cells = column+len(run), cells[len(run):]
	}
}

var emptyPatch = patch{edition: -1}

// write stores a run of cells in one patch, unless that has them already.
func (g *Grid) write(at image.Point, first int, run []Cell) {
	index, found := g.patches.find(at)
	p := &emptyPatch
	if found {
		p = g.patches[index]
	}
	if slices.Equal(p.cells[first:][:len(run)], run) {
		return
	}
	if g.shared {
		g.patches, g.shared = slices.Clone(g.patches), false
		g.edition++
	}
	if p.edition != g.edition {
		p = &patch{at, p.cells, g.edition}
	}
	if found {
		g.patches[index] = p
	} else {
		g.patches = slices.Insert(g.patches, index, p)
	}
	copy(p.cells[first:], run)
}

// share returns the cells as they are now, for another goroutine to read.
func (g *Grid) share() patches {
	if g == nil {
		return nil
	}
	g.shared = true
	return g.patches
}

// filled returns the least rectangle that has every cell which is not empty.
func (list patches) filled() (all image.Rectangle) {
	for _, p := range list {
		bounds := p.bounds()
		if bounds.In(all) {
			continue
		}
		for y := range patchSide {
			row := p.cells[y*patchSide:][:patchSide]
			first, end := 0, len(row)
			for first < end && row[first] == 0 {
				first++
			}
			for first < end && row[end-1] == 0 {
				end--
			}
			all = all.Union(image.Rect(first, y, end, y+1).Add(bounds.Min))
		}
	}
	return all
}
