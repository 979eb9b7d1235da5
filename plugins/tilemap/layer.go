package tilemap

import (
	"image"
	"math"

	"github.com/tnxrun/tnx/plugins/tilemap/internal/tiled"
)

// A layer is a grid of tiles. Its Cells have the changes written over them.
type layer struct {
	*tiled.Layer
	// index is its place in Map.layers.
	index int
	// key is its path among the groups. stored is what state calls it, which stays the same if it is moved to another.
	key, stored string
	bounds      image.Rectangle
	// shift is its offset, in cells.
	shift tiled.Vector
	// original has what the file has in each cell that is changed.
	original map[image.Point]tiled.Cell
	// least is how solid its properties make any tile, and passable is set if they make none so.
	least    solidity
	passable bool
	// surface is that of the tiles that do not have their own.
	surface surface
}

func newLayer(file *tiled.Map, l *tiled.Layer, key string) *layer {
	return &layer{Layer: l, key: key, bounds: file.Bounds, shift: l.Offset.Over(file.CellSize), original: map[image.Point]tiled.Cell{}}
}

// locate returns the cell that has a point of the map, and whether that is within the bounds.
func (l *layer) locate(p tiled.Vector) (image.Point, bool) {
	x, y, b := math.Floor(p.X-l.shift.X), math.Floor(p.Y-l.shift.Y), &l.bounds
	if x >= float64(b.Min.X) && x < float64(b.Max.X) && y >= float64(b.Min.Y) && y < float64(b.Max.Y) {
		return image.Pt(int(x), int(y)), true
	}
	return image.Point{}, false
}

// at returns the cell that has a point of the map, or 0.
func (l *layer) at(p tiled.Vector) tiled.Cell {
	if at, inside := l.locate(p); inside {
		return l.Cells.At(at)
	}
	return 0
}

// inFile returns a cell as it was loaded.
func (l *layer) inFile(at image.Point) tiled.Cell {
	if original, changed := l.original[at]; changed {
		return original
	}
	return l.Cells.At(at)
}

// write stores a cell, and reports whether that has changed it.
func (l *layer) write(at image.Point, to tiled.Cell) bool {
	if l.Cells.At(at) == to {
		return false
	}
	if original := l.inFile(at); original == to {
		delete(l.original, at)
	} else {
		l.original[at] = original
	}
	l.Cells.Set(at, to)
	return true
}

// covers returns the cell of the map whose middle is in a cell of the layer.
func (l *layer) covers(at image.Point) image.Rectangle {
	corner := at.Sub(image.Pt(int(math.Floor(0.5-l.shift.X)), int(math.Floor(0.5-l.shift.Y))))
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(1, 1))}
}
