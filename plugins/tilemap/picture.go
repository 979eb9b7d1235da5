package tilemap

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/plugins/tilemap/internal/tiled"
	"github.com/tnxrun/tnx/systems/geom"
)

// A picture is a map as the scene draws it. It is made when the map is first seen, so a server has none.
type picture struct {
	m      *Map
	images images
	layers []scene.Layer
	// grids has a copy of the cells of each tile layer that is visible.
	grids map[*tiled.Layer]*scene.Grid
	// tiles is indexed by global ID, and first has that of each tileset's first tile.
	tiles []scene.Tile
	first map[*tiled.Tileset]int
}

func newPicture(m *Map, all images) *picture {
	p := &picture{m: m, images: all, grids: map[*tiled.Layer]*scene.Grid{}, first: map[*tiled.Tileset]int{}}
	for _, set := range m.file.Tilesets {
		p.addTileset(set.Tileset, set.First, set.End-set.First)
	}
	for i, l := range m.file.Layers {
		if l.Visible {
			p.addLayer(l, m.depths[i])
		}
	}
	tiles := scene.NewTileset(p.tiles)
	for i := range p.layers {
		if p.layers[i].Image == nil {
			p.layers[i].Tiles = tiles
		}
	}
	p.tiles = nil
	return p
}

func (p *picture) addTileset(set *tiled.Tileset, first, count int) {
	p.first[set] = first
	p.tiles = append(p.tiles, make([]scene.Tile, first+count-len(p.tiles))...)
	for id := range count {
		t := set.Tile(id)
		if t == nil {
			continue
		}
		shown := &p.tiles[first+id]
		shown.Image, shown.Rect = p.images.ofTile(t, id)
		size := tiled.Vector{X: float64(shown.Rect.Dx()), Y: float64(shown.Rect.Dy())}
		low, high := p.m.inCell(set, size)
		shown.Size, shown.Offset = [2]float64{high.X - low.X, high.Y - low.Y}, [2]float64{low.X, 1 - high.Y}
		shown.Sideways = [2]float64{shown.Size[1] / p.m.aspect(), shown.Size[0] * p.m.aspect()}
		for _, f := range t.Frames {
			if f.ID < count {
				shown.Frames = append(shown.Frames, scene.TileFrame{Tile: first + f.ID, Seconds: float64(f.Milliseconds) / 1000})
			}
		}
	}
}

// inCell returns the corners of a tile of a size in pixels, from the top left of its cell. It stands on the bottom left.
func (m *Map) inCell(set *tiled.Tileset, size tiled.Vector) (low, high tiled.Vector) {
	cell, room := m.file.CellSize, size
	if set.FitGrid {
		room = cell
	}
	low, high = set.Stretch(size, tiled.Vector{Y: cell.Y - room.Y}, room)
	return low.Over(cell), high.Over(cell)
}

func (p *picture) addLayer(l *tiled.Layer, z float64) {
	file := p.m.file
	// Parallax has moved nothing while the camera is at the map's parallax origin.
	follow := tiled.Vector{X: 1 - l.Parallax.X, Y: 1 - l.Parallax.Y}
	x, y := p.m.inWorld(l, file.ParallaxOrigin.Times(follow).Times(tiled.Vector{X: -1, Y: -1}))
	sheet := scene.Layer{Position: geom.Vec{X: x, Y: y, Z: z}, Follow: [2]float64{follow.X, follow.Y}, Tint: tintOf(l, 1)}
	switch l.Kind {
	case tiled.TileLayer:
		sheet.Grid, sheet.FromRight, sheet.FromBottom = gridOf(&l.Cells, file.Bounds), file.Leftward, file.Upward
		p.grids[l], p.layers = sheet.Grid, append(p.layers, sheet)
	case tiled.ImageLayer:
		sheet.Image, sheet.Repeat = p.images[l.Image], [2]bool{l.RepeatX, l.RepeatY}
		if sheet.Image != nil {
			sheet.Size = [2]float64{float64(sheet.Image.Rect.Dx()) / file.CellSize.X, float64(sheet.Image.Rect.Dy()) / file.CellSize.Y}
			p.layers = append(p.layers, sheet)
		}
	case tiled.ObjectLayer:
		p.addObjects(l, sheet)
	}
}

func tintOf(l *tiled.Layer, opacity float64) color.NRGBA {
	channel := func(v float64) uint8 { return uint8(math.Round(255 * min(max(v, 0), 1))) }
	return color.NRGBA{R: channel(l.Tint[0]), G: channel(l.Tint[1]), B: channel(l.Tint[2]), A: channel(l.Tint[3] * opacity)}
}

func gridOf(cells *tiled.Grid, bounds image.Rectangle) *scene.Grid {
	grid := &scene.Grid{}
	var row []scene.Cell
	for first, run := range cells.Runs(bounds) {
		row = row[:0]
		for _, c := range run {
			row = append(row, scene.Cell(c))
		}
		grid.Set(first.X, first.Y, row...)
	}
	return grid
}

// addObjects draws the tile objects that spawn nothing. Each run of them with one rotation and opacity is a sheet.
func (p *picture) addObjects(l *tiled.Layer, sheet scene.Layer) {
	objects := slices.DeleteFunc(slices.Clone(l.Objects), func(o *tiled.Object) bool { return o.Tile == nil || !o.Visible || p.m.spawned[o] })
	if !l.ByIndex {
		slices.SortStableFunc(objects, func(a, b *tiled.Object) int { return cmp.Compare(a.At.Y, b.At.Y) })
	}
	for i, o := range objects {
		if i == 0 || o.Rotation != objects[i-1].Rotation || o.Opacity != objects[i-1].Opacity {
			sheet.Sprites, sheet.Turn, sheet.Tint = &scene.Sprites{}, -o.Rotation*math.Pi/180, tintOf(l, o.Opacity)
			p.layers = append(p.layers, sheet)
		}
		sheet.Sprites.List = append(sheet.Sprites.List, p.spriteOf(o))
	}
}

// spriteOf places an object in the axes of a sheet that is turned as it is.
func (p *picture) spriteOf(o *tiled.Object) scene.Sprite {
	set, cell := o.Tile.Set, p.m.file.CellSize
	_, pixels := p.images.ofTile(o.Tile, o.TileID)
	if pixels.Empty() || p.first[set] == 0 {
		return scene.Sprite{}
	}
	corner, _ := o.Box()
	low, high := set.Stretch(tiled.Vector{X: float64(pixels.Dx()), Y: float64(pixels.Dy())}, corner, o.Size)
	centre := o.Place(low.Add(high).Times(tiled.Vector{X: 0.5, Y: 0.5})).Over(cell)
	centre = (&tiled.Object{Rotation: -o.Rotation}).Place(centre)
	half := p.m.sizeOf(o, low, high).Times(tiled.Vector{X: 0.5, Y: 0.5})
	return scene.Sprite{
		Cell: scene.Cell(p.first[set]+o.TileID) | scene.Cell(o.Flips),
		Left: centre.X - half.X, Top: half.Y - centre.Y, Right: centre.X + half.X, Bottom: -half.Y - centre.Y,
	}
}

// update copies a cell that has changed. The picture may be nil.
func (p *picture) update(l *layer, at image.Point) {
	if p != nil && p.grids[l.Layer] != nil {
		p.grids[l.Layer].Set(at.X, at.Y, scene.Cell(l.Cells.At(at)))
	}
}
