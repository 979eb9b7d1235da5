package tilemap

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/tilemap/internal/tiled"
	"github.com/tnxrun/tnx/systems/geom"
)

// A Map is a Tiled map, with the changes that scripts have made to it. The cell at a column and a row
// is the square from (column, -row) to (column+1, -row-1) in the world.
//
// It may be read from workers, while no script runs.
type Map struct {
	file *tiled.Map
	mod  *schema.Mod
	path string

	// layers has the tile layers from front to back, and named has them by name and by key.
	layers []*layer
	named  map[string]*layer
	// keys names each layer of any kind by its path, and tilesetKeys each tileset. No two are the same.
	keys        map[*tiled.Layer]string
	tilesetKeys []string
	// solidity and shapes are indexed by global ID. canCollide is set if any tile is solid, or would be on some layer.
	solidity   []solidity
	shapes     []*tileShape
	canCollide bool
	// reach holds every shape, from the bottom left corner of its cell, and extent holds them all in the world.
	reach, extent geom.Bounds
	// classes has the first tile of each class.
	classes map[string]tiled.Cell
	objects objectIndex
	// spawned has the objects that become entities, and depths the Z of each of the file's layers.
	spawned map[*tiled.Object]bool
	depths  []float64
	// picture is nil until the map is drawn.
	picture *picture
}

func newMap(source *asset.Source, file *tiled.Map) (*Map, error) {
	m := &Map{
		file: file, mod: source.Mod, path: source.Path, spawned: map[*tiled.Object]bool{},
		named: map[string]*layer{}, keys: map[*tiled.Layer]string{}, classes: map[string]tiled.Cell{},
	}
	layerNames, storedNames, tilesetNames := distinct{}, distinct{}, distinct{}
	for _, set := range file.Tilesets {
		m.tilesetKeys = append(m.tilesetKeys, tilesetNames.add(set.Name))
		for _, id := range set.IDs {
			if set.First+id >= set.End {
				break
			}
			if class := set.Described[id].Class; class != "" {
				m.classes[class] = cmp.Or(m.classes[class], tiled.Cell(set.First+id))
			}
		}
	}
	for _, l := range file.Layers {
		name := l.Name
		if l.Parent != nil {
			name = fmt.Sprintf("%.1000s/%s", m.keys[l.Parent], name)
		}
		m.keys[l] = layerNames.add(name)
		if l.Kind == tiled.TileLayer {
			grid := newLayer(file, l, m.keys[l])
			grid.stored = storedNames.add(l.Name)
			m.layers, m.named[grid.key] = append(m.layers, grid), grid
			m.named[l.Name] = cmp.Or(m.named[l.Name], grid)
		}
	}
	slices.Reverse(m.layers)
	for i, l := range m.layers {
		l.index = i
	}
	m.objects = indexObjects(m)
	return m, m.readCollisions(source)
}

// distinct numbers the names that come twice.
type distinct map[string]int

func (seen distinct) add(name string) string {
	unique := name
	for seen[unique] > 0 {
		seen[name]++
		unique = fmt.Sprintf("%s#%d", name, seen[name])
	}
	seen[unique] = 1
	return unique
}

// Bounds returns the columns and the rows. They start at 0, except that an infinite map may go below.
func (m *Map) Bounds() image.Rectangle { return m.file.Bounds }

// Solid reports whether any layer has a solid tile in a cell, be it a slope or one-way. Outside the Bounds none has.
func (m *Map) Solid(column, row int) bool { return m.solidAt(middleOf(column, row)) }

// Number returns a numeric property, such as a cost, of the frontmost tile in a cell that has one of that name.
func (m *Map) Number(column, row int, property string) (value float64, ok bool) {
	return m.propertyAt(m.layers, middleOf(column, row), property).AsNumber()
}

// Points in this package are in cells, with Y down, until they are given to scripts, physics or drawing.

func middleOf(column, row int) tiled.Vector {
	return tiled.Vector{X: float64(column) + 0.5, Y: float64(row) + 0.5}
}

func (m *Map) solidAt(p tiled.Vector) bool {
	for _, l := range m.layers {
		if m.solidityOf(l, l.at(p)) != hollow {
			return true
		}
	}
	return false
}

func (m *Map) propertyAt(layers []*layer, p tiled.Vector, name string) *tiled.Property {
	for _, l := range layers {
		if tile := m.file.Tile(l.at(p)); tile != nil {
			if found := tile.Properties.Find(name); found != nil {
				return found
			}
		}
	}
	return nil
}

// inWorld returns where a point of a layer is, given in pixels.
func (m *Map) inWorld(l *tiled.Layer, pixels tiled.Vector) (x, y float64) {
	p := pixels.Add(l.Offset).Over(m.file.CellSize)
	return p.X, 0 - p.Y
}

// aspect returns a cell's width over its height, in pixels. A cell is a square in the world, so unless this is 1,
// whatever is turned changes its length.
func (m *Map) aspect() float64 { return m.file.CellSize.X / m.file.CellSize.Y }

// sizeOf returns the sides, in units, of a box that is given in pixels and turned as an object is.
func (m *Map) sizeOf(o *tiled.Object, low, high tiled.Vector) tiled.Vector {
	size := tiled.Vector{X: high.X - low.X, Y: high.Y - low.Y}
	if m.aspect() == 1 {
		return size.Over(m.file.CellSize)
	}
	sin, cos := tiled.SinCos(o.Rotation)
	length := func(pixels, x, y float64) float64 {
		v := tiled.Vector{X: float64(pixels * x), Y: float64(pixels * y)}.Over(m.file.CellSize)
		v = v.Times(v)
		return math.Sqrt(v.X + v.Y)
	}
	return tiled.Vector{X: length(size.X, cos, sin), Y: length(size.Y, sin, cos)}
}
