package tiled

import (
	"cmp"
	"image"
	"image/color"
	"slices"
)

// The limits of a map. maxCells counts those that the file has for all its layers, and maxInherited the properties and points
// of its objects, which a template or a tile can multiply.
const (
	MaxCoordinate = 1 << 20
	maxCells      = 1 << 26
	maxBytes      = 384 << 20
	maxLayers     = 1024
	maxTilesets   = 1024
	maxInherited  = 1 << 22
)

const unknownHint = "a tileset has lost tiles since the map was saved: replace them in Tiled"

// A Map is an orthogonal map.
type Map struct {
	Class      string
	Properties Properties
	// Bounds is in cells. It starts at 0, 0, unless an infinite map has been drawn above or left of there.
	Bounds   image.Rectangle
	CellSize Vector
	// Tiles that overlap are drawn row by row, from the top left unless these say otherwise.
	Leftward, Upward bool
	ParallaxOrigin   Vector
	Background       color.NRGBA
	// Tilesets are in the order of their global IDs.
	Tilesets []Numbered
	// Layers are from back to front. A group comes before its layers.
	Layers []*Layer
	// Files has the paths of the map, its tilesets and its templates.
	Files []string

	// tiles is indexed by global ID.
	tiles []*Tile
}

// A Numbered tileset has the global IDs from First to just before End.
type Numbered struct {
	*Tileset
	First, End int
}

// Tile returns a cell's tile, or nil.
func (m *Map) Tile(c Cell) *Tile {
	if gid := c.GID(); gid < len(m.tiles) {
		return m.tiles[gid]
	}
	return nil
}

// TilesetOf returns the index of the tileset that a cell's tile would be in, or -1.
func (m *Map) TilesetOf(c Cell) int {
	after, _ := slices.BinarySearchFunc(m.Tilesets, c.GID()+1, func(s Numbered, gid int) int { return cmp.Compare(s.First, gid) })
	return after - 1
}

// LocalID returns the ID of a cell's tile in its tileset.
func (m *Map) LocalID(c Cell) int {
	if i := m.TilesetOf(c); i >= 0 {
		return c.GID() - m.Tilesets[i].First
	}
	return 0
}

func (r *reading) readMap(root *element) {
	if orientation := root.string("orientation", "orthogonal"); orientation != "orthogonal" {
		root.fail("in Tiled, set Orientation under Map > Map Properties", "the map is %.40s, and only orthogonal maps can be used", orientation)
		return
	}
	order := root.string("renderorder", "")
	*r.m = Map{
		Class: root.string("class", ""), Properties: readProperties(root),
		Bounds:   image.Rect(0, 0, root.required("width", 0, MaxCoordinate), root.required("height", 0, MaxCoordinate)),
		CellSize: vectorOf(image.Pt(root.required("tilewidth", 1, maxPixels), root.required("tileheight", 1, maxPixels))),
		Leftward: order == "left-down" || order == "left-up", Upward: order == "right-up" || order == "left-up",
		ParallaxOrigin: root.vector("parallaxoriginx", "parallaxoriginy", Vector{}), Background: root.color("backgroundcolor", color.NRGBA{}),
	}
	r.readTilesets(root)
	r.readLayers(root, &Layer{Visible: true, Tint: [4]float64{1, 1, 1, 1}, Parallax: Vector{1, 1}})
	if root.doc.fault == nil && r.fault == nil {
		r.readGrids(root)
	}
}

func (r *reading) readTilesets(root *element) {
	m := r.m
	for _, e := range root.named("tileset") {
		first := e.required("firstgid", 1, maxTiles)
		if set := r.tileset(e); set != nil {
			m.Tilesets = append(m.Tilesets, Numbered{Tileset: set, First: first})
		}
	}
	slices.SortStableFunc(m.Tilesets, func(a, b Numbered) int { return cmp.Compare(a.First, b.First) })
	for i := 0; i < len(m.Tilesets) && root.doc.fault == nil; i++ {
		r.number(root, i)
	}
}

// number gives the tiles of a tileset their global IDs, up to where the next tileset starts.
func (r *reading) number(e *element, index int) {
	m := r.m
	s, room := &m.Tilesets[index], maxTiles+1
	if index+1 < len(m.Tilesets) {
		room = m.Tilesets[index+1].First
	}
	if index == maxTilesets {
		e.fail("remove those that it does not use", "the map has more than %d tilesets", maxTilesets)
		return
	}
	count := s.count
	if len(s.IDs) > 0 {
		count = max(count, s.IDs[len(s.IDs)-1]+1)
	}
	if s.First+count > maxTiles+1 {
		e.fail("remove the tilesets that it does not use", "the map's tilesets have more than %d tiles", maxTiles)
		return
	}
	if s.count < 0 {
		count = max(count, 1<<16) // As many as are likely to be in the image.
	}
	s.End = min(s.First+count, room)
	const bytesPerID = 32 // With what the plugin keeps for each.
	if !r.reserve(e, bytesPerID*(s.End-len(m.tiles))) {
		return
	}
	m.tiles = append(m.tiles, make([]*Tile, s.End-len(m.tiles))...)
	for gid := s.First; gid < s.End; gid++ {
		m.tiles[gid] = s.Tile(gid - s.First)
	}
}

// reserve reports whether the game's maps can take some more bytes, which a small file can ask for.
func (r *reading) reserve(e *element, bytes int) bool {
	r.bytes += bytes
	if r.bytes > maxBytes {
		e.fail("use fewer or smaller ones", "a game's maps may take %d MB in all, once decoded", maxBytes>>20)
	}
	return e.doc.fault == nil
}

// spend counts what objects have, with what they inherit.
func (r *reading) spend(e *element, parts int) {
	r.inherited += parts
	if r.inherited > maxInherited {
		e.fail("split the map into several", "the map's objects have more than %d properties and points", maxInherited)
	}
}
