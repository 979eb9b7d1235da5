package tiled

import (
	"bytes"
	"image"
)

// A layerData is the text of a tile layer, which waits until the map's bounds are known.
type layerData struct {
	layer       *Layer
	owner, data *element
}

// area returns the cells that a layer or a chunk covers.
func area(e *element, fallback image.Point) image.Rectangle {
	corner := image.Pt(e.whole("x", 0, -MaxCoordinate, MaxCoordinate), e.whole("y", 0, -MaxCoordinate, MaxCoordinate))
	size := image.Pt(e.whole("width", fallback.X, 0, MaxCoordinate), e.whole("height", fallback.Y, 0, MaxCoordinate))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

// A part is a rectangle of a layer, with the element whose text has its cells.
type part struct {
	area image.Rectangle
	text *element
}

func (g layerData) parts(infinite bool, size image.Point) (parts []part) {
	for _, chunk := range g.data.named("chunk") {
		parts = append(parts, part{area(chunk, image.Point{}), chunk})
	}
	switch {
	case parts != nil || infinite && (g.data == nil || len(bytes.TrimSpace(g.data.text)) == 0):
	case g.data == nil:
		g.owner.fail(resaveHint, "the layer %.80q has no data", g.layer.Name)
	default:
		parts = []part{{area(g.owner, size), g.data}}
	}
	return parts
}

// readGrids grows the map's bounds round all the chunks, and then decodes them.
func (r *reading) readGrids(root *element) {
	m, parts := r.m, make([][]part, len(r.undecoded))
	size, infinite, written, total := m.Bounds.Size(), root.flag("infinite", false), make([]int, len(parts)), 0
	for i, g := range r.undecoded {
		parts[i] = g.parts(infinite, size)
		for _, p := range parts[i] {
			m.Bounds, written[i] = m.Bounds.Union(p.area), written[i]+areaOf(p.area)
		}
		total += min(written[i], maxCells+1)
	}
	if total > maxCells {
		root.fail("split it into several", "the map is %d × %d with %d tile layers, and may have at most %d cells in all", m.Bounds.Dx(), m.Bounds.Dy(), len(parts), maxCells)
	}
	for i, g := range r.undecoded {
		sparse, size := isSparse(m.Bounds, written[i]), denseBytes*max(areaOf(m.Bounds), written[i])
		if sparse {
			size = sparseBytes * written[i]
		}
		if root.doc.fault != nil || !r.reserve(root, size) {
			return
		}
		g.layer.Cells = newGrid(m.Bounds, sparse)
		r.fill(g, parts[i])
	}
}

func (r *reading) fill(g layerData, parts []part) {
	grid, unknown := &g.layer.Cells, unknownTiles{}
	var spare []Cell
	for _, p := range parts {
		cells, inPlace := grid.dense, p.area == grid.bounds
		if !inPlace {
			spare = append(spare[:0], make([]Cell, areaOf(p.area))...)
			cells = spare
		}
		r.decoder.decode(cells, p.text, g.data)
		if p.text.doc.fault != nil {
			return
		}
		unknown.remove(r.m, cells, p.area)
		for at := p.area.Min; !inPlace && len(cells) > 0; at.Y++ {
			grid.Set(at, cells[:p.area.Dx()]...)
			cells = cells[p.area.Dx():]
		}
	}
	if unknown.count > 0 {
		r.warn(g.owner, unknownHint, "no tileset has the tile %d at %d, %d of the layer %.80q, so such cells (%d in all) are left empty",
			unknown.gid, unknown.at.X, unknown.at.Y, g.layer.Name, unknown.count)
	}
}

// unknownTiles counts the cells whose tile no tileset has, and remembers the first.
type unknownTiles struct {
	count, gid int
	at         image.Point
}

func (u *unknownTiles) remove(m *Map, cells []Cell, area image.Rectangle) {
	for i, c := range cells {
		if m.Tile(c) != nil {
			cells[i] = c &^ hexagonalTurn
			continue
		}
		cells[i] = 0
		if c.GID() == 0 {
			continue
		}
		if u.count == 0 {
			u.gid, u.at = c.GID(), area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx()))
		}
		u.count++
	}
}
