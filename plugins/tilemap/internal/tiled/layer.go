package tiled

import (
	"bytes"
	"image"
	"image/color"
	"math"

	"github.com/tnxrun/tnx/framework/diag"
)

// A LayerKind says what a layer holds.
type LayerKind string

// The kinds of layer.
const (
	TileLayer   LayerKind = "tiles"
	ObjectLayer LayerKind = "objects"
	ImageLayer  LayerKind = "image"
	Group       LayerKind = "group"
)

var layerKinds = map[string]LayerKind{"layer": TileLayer, "objectgroup": ObjectLayer, "imagelayer": ImageLayer, "group": Group}

// A Layer is one of any kind. Its Visible, Tint, Offset and Parallax include those of its groups.
type Layer struct {
	Pos diag.Pos
	// ID is 0 in a file from before Tiled 1.2.
	ID          int
	Name, Class string
	Kind        LayerKind
	Properties  Properties
	// Parent is its group, or nil.
	Parent  *Layer
	Visible bool
	// Tint is red, green, blue and alpha from 0 to 1, with the opacity in the last.
	Tint             [4]float64
	Offset, Parallax Vector

	// Cells covers the map's Bounds, row by row. Each is 0, or has a tile.
	Cells []Cell

	Objects []*Object
	// ByIndex draws them in their order, and not from the top of the map down.
	ByIndex bool

	// Image may be nil.
	Image            *Image
	RepeatX, RepeatY bool
}

// A grid is the data of a tile layer, which waits until the map's bounds are known.
type grid struct {
	layer       *Layer
	owner, data *element
}

func (r *reading) readLayers(owner *element, parent *Layer) {
	for _, e := range owner.children {
		if layerKinds[e.name] == "" {
			continue
		}
		if len(r.m.Layers) == maxLayers {
			e.fail("merge some of them", "the map has more than %d layers", maxLayers)
			return
		}
		l := r.readLayer(e, parent)
		r.m.Layers = append(r.m.Layers, l)
		switch l.Kind {
		case Group:
			r.readLayers(e, l)
		case TileLayer:
			r.grids = append(r.grids, grid{l, e, e.child("data")})
		case ImageLayer:
			l.Image, l.RepeatX, l.RepeatY = r.readImage(e.child("image")), e.flag("repeatx", false), e.flag("repeaty", false)
			l.Offset = l.Offset.Add(e.vector("x", "y", Vector{})) // Before Tiled 0.15 it had no other offset.
		case ObjectLayer:
			l.ByIndex = e.string("draworder", "") == "index"
			for _, object := range e.named("object") {
				if e.doc.fault == nil && r.fault == nil {
					l.Objects = append(l.Objects, r.readObject(object))
				}
			}
		}
	}
}

func (r *reading) readLayer(e *element, parent *Layer) *Layer {
	l := &Layer{
		Pos: e.pos(), ID: e.whole("id", 0, 0, math.MaxInt32), Name: e.string("name", ""), Class: e.string("class", ""),
		Kind: layerKinds[e.name], Properties: readProperties(e), Visible: e.flag("visible", true) && parent.Visible,
		Offset:   e.vector("offsetx", "offsety", Vector{}).Add(parent.Offset),
		Parallax: e.vector("parallaxx", "parallaxy", Vector{1, 1}).Times(parent.Parallax),
	}
	if parent.Kind == Group {
		l.Parent = parent
	}
	if max(math.Abs(l.Parallax.X), math.Abs(l.Parallax.Y)) > maxNumber {
		e.fail("lower it, or that of its groups", "the layer's parallax factor is more than %g", maxNumber)
	}
	tint := e.color("tintcolor", color.NRGBA{R: 255, G: 255, B: 255, A: 255})
	for i, channel := range [...]uint8{tint.R, tint.G, tint.B, tint.A} {
		l.Tint[i] = parent.Tint[i] * float64(channel) / 255
	}
	l.Tint[3] *= min(max(e.number("opacity", 1), 0), 1)
	if mode := e.string("mode", "normal"); mode != "normal" {
		r.warn(e, "set its Blend Mode to Normal", "the layer %.80q has the blend mode %.40s, and is drawn without it", l.Name, mode)
	}
	return l
}

// area returns the cells that a layer or a chunk covers.
func area(e *element, fallback image.Point) image.Rectangle {
	corner := image.Pt(e.whole("x", 0, -MaxCoordinate, MaxCoordinate), e.whole("y", 0, -MaxCoordinate, MaxCoordinate))
	size := image.Pt(e.whole("width", fallback.X, 0, MaxCoordinate), e.whole("height", fallback.Y, 0, MaxCoordinate))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

// A part is a rectangle of a grid, with the element whose text has its cells.
type part struct {
	area image.Rectangle
	text *element
}

func (g grid) parts(infinite bool, size image.Point) (parts []part) {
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
	m, parts := r.m, make([][]part, len(r.grids))
	size, infinite, written := m.Bounds.Size(), root.flag("infinite", false), 0
	for i, g := range r.grids {
		parts[i] = g.parts(infinite, size)
		for _, p := range parts[i] {
			m.Bounds, written = m.Bounds.Union(p.area), written+p.area.Dx()*p.area.Dy()
		}
	}
	width, height := m.Bounds.Dx(), m.Bounds.Dy()
	if max(written, width*height*max(len(r.grids), 1)) > maxCells {
		root.fail("split it into several, or erase any tiles that are far from the rest",
			"the map is %d × %d with %d tile layers, and may have at most %d cells in all", width, height, len(r.grids), maxCells)
	}
	for i, g := range r.grids {
		if root.doc.fault != nil || !r.reserve(root, 4*max(width*height, written/len(r.grids))) {
			return
		}
		g.layer.Cells = make([]Cell, width*height)
		r.fill(g, parts[i])
	}
}

func (r *reading) fill(g grid, parts []part) {
	bounds, unknown := r.m.Bounds, unknownTiles{}
	var spare []Cell
	for _, p := range parts {
		cells, width := g.layer.Cells, p.area.Dx()
		if p.area != bounds {
			spare = append(spare[:0], make([]Cell, width*p.area.Dy())...)
			cells = spare
		}
		r.decoder.decode(cells, p.text, g.data)
		if p.text.doc.fault != nil {
			return
		}
		unknown.remove(r.m, cells, p.area)
		for row := 0; p.area != bounds && row*width < len(cells); row++ {
			corner := p.area.Min.Sub(bounds.Min)
			copy(g.layer.Cells[(corner.Y+row)*bounds.Dx()+corner.X:], cells[row*width:][:width])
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
