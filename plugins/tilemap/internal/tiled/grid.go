package tiled

import (
	"cmp"
	"image"
	"iter"
	"slices"
)

// A Grid is the cells of a tile layer. It is an array over the map's bounds, unless that would be large and
// nearly empty, as in an infinite map with islands far apart. Then it is a hash of the cells that have tiles.
type Grid struct {
	bounds image.Rectangle
	dense  []Cell
	sparse map[image.Point]Cell
}

// A cell takes denseBytes in an array, and about sparseBytes in a hash.
const denseBytes, sparseBytes = 4, 64

func areaOf(r image.Rectangle) int { return r.Dx() * r.Dy() }

// isSparse reports whether a layer for which the file has so many cells is better kept in a hash.
func isSparse(bounds image.Rectangle, written int) bool {
	const small = 1 << 21
	return areaOf(bounds) > small && denseBytes*areaOf(bounds) > sparseBytes*written
}

func newGrid(bounds image.Rectangle, sparse bool) Grid {
	if sparse {
		return Grid{bounds: bounds, sparse: map[image.Point]Cell{}}
	}
	return Grid{bounds: bounds, dense: make([]Cell, areaOf(bounds))}
}

func (g *Grid) index(at image.Point) int {
	return (at.Y-g.bounds.Min.Y)*g.bounds.Dx() + at.X - g.bounds.Min.X
}

// At returns a cell that is within the map's bounds.
func (g *Grid) At(at image.Point) Cell {
	if g.sparse != nil {
		return g.sparse[at]
	}
	return g.dense[g.index(at)]
}

// Set writes cells from a place rightwards, within the map's bounds.
func (g *Grid) Set(at image.Point, cells ...Cell) {
	if g.sparse == nil {
		copy(g.dense[g.index(at):], cells)
		return
	}
	for _, c := range cells {
		if c == 0 {
			delete(g.sparse, at)
		} else {
			g.sparse[at] = c
		}
		at.X++
	}
}

// Runs yields runs of cells, each with the place of its first, that have every tile in a part of the map's bounds.
// They come row by row and from the left, and are valid until the next.
func (g *Grid) Runs(part image.Rectangle) iter.Seq2[image.Point, []Cell] {
	return func(yield func(image.Point, []Cell) bool) {
		if g.sparse != nil {
			for _, at := range g.placesIn(part) {
				if !yield(at, []Cell{g.sparse[at]}) {
					return
				}
			}
			return
		}
		for at := part.Min; at.Y < part.Max.Y; at.Y++ {
			if !yield(at, g.dense[g.index(at):][:part.Dx()]) {
				return
			}
		}
	}
}

// placesIn looks through the part or through the hash, whichever is smaller.
func (g *Grid) placesIn(part image.Rectangle) (places []image.Point) {
	if areaOf(part) <= len(g.sparse) {
		for i := range areaOf(part) {
			if at := part.Min.Add(image.Pt(i%part.Dx(), i/part.Dx())); g.sparse[at] != 0 {
				places = append(places, at)
			}
		}
		return places
	}
	for at := range g.sparse {
		if at.In(part) {
			places = append(places, at)
		}
	}
	slices.SortFunc(places, func(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	return places
}
