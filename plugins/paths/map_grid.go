package paths

import (
	"image"
	"slices"

	"github.com/tnxrun/tnx/plugins/tilemap"
)

// A mapGrid is a tile map as a Grid, in the world's coordinates: the cell x, y is the square from there to
// x+1, y+1, so row 0 has y = -1. It remembers the costs of the cells that it has read, until they change.
type mapGrid struct {
	tiles *tilemap.Map
	// property names the one that has a tile's cost, or is "".
	property string
	// rows are made when they are first read. They have each cost plus 1, or unread.
	rows   [][]Cost
	bounds image.Rectangle
	// faulty is set by reading a cell whose property is no cost, and fault is the first such cell.
	faulty bool
	fault  image.Point
}

const unread Cost = 0

// mapGrids gives out the grids of an App's tile maps.
type mapGrids struct {
	tiles *tilemap.Plugin
	// grids has the most recent, the newest last.
	grids []*mapGrid
}

const mostGrids = 8

// newMapGrids follows the changes to a plugin's maps.
func newMapGrids(tiles *tilemap.Plugin) *mapGrids {
	maps := &mapGrids{tiles: tiles}
	tiles.OnChange(func(m *tilemap.Map, cells image.Rectangle) {
		for _, g := range maps.grids {
			if g.tiles == m {
				g.forget(cells.Intersect(m.Bounds()))
			}
		}
	})
	return maps
}

// grid returns the scene's map for one search, or nil if there is none. A solid tile is a wall. Any other cell costs
// what a numeric property of its tiles says, or else 1.
func (maps *mapGrids) grid(property string) *mapGrid {
	m := maps.tiles.Map()
	if m == nil {
		return nil
	}
	i := slices.IndexFunc(maps.grids, func(g *mapGrid) bool { return g.tiles == m && g.property == property })
	if i < 0 {
		fresh := &mapGrid{tiles: m, property: property, rows: make([][]Cost, m.Bounds().Dy())}
		maps.grids = append(maps.grids[max(len(maps.grids)+1-mostGrids, 0):], fresh)
		i = len(maps.grids) - 1
	}
	g, b := maps.grids[i], m.Bounds()
	g.bounds, g.faulty = image.Rect(b.Min.X, -b.Max.Y, b.Max.X, -b.Min.Y), false
	return g
}

func (g *mapGrid) forget(cells image.Rectangle) {
	cells = cells.Sub(g.tiles.Bounds().Min)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		if g.rows[y] != nil {
			clear(g.rows[y][cells.Min.X:cells.Max.X])
		}
	}
}

func (g *mapGrid) Bounds() image.Rectangle { return g.bounds }

func (*mapGrid) Least() Cost { return Unit }

func (g *mapGrid) Costs(from image.Point, costs []Cost) {
	row := -1 - from.Y
	cells := g.remembered(from.X, row, len(costs))
	for i, cost := range cells {
		if cost != unread {
			costs[i] = cost - 1
		} else if cost, ok := g.read(from.X+i, row); ok {
			costs[i], cells[i] = cost, cost+1
		} else {
			costs[i] = Wall
			if !g.faulty {
				g.faulty, g.fault = true, image.Pt(from.X+i, row)
			}
		}
	}
}

// remembered returns the cache of some cells. An infinite map may be too vast to have one, and then they are all unread.
func (g *mapGrid) remembered(column, row, count int) []Cost {
	const mostCached = 1 << 26
	whole := g.tiles.Bounds()
	if whole.Dx()*whole.Dy() > mostCached {
		return make([]Cost, count)
	}
	known := &g.rows[row-whole.Min.Y]
	if *known == nil {
		*known = make([]Cost, whole.Dx())
	}
	return (*known)[column-whole.Min.X:][:count]
}

func (g *mapGrid) read(column, row int) (Cost, bool) {
	if g.tiles.Solid(column, row) {
		return Wall, true
	}
	switch n, given := g.tiles.Number(column, row, g.property); {
	case !given || g.property == "":
		return Unit, true
	case n == 0:
		return Wall, true
	default:
		return costOf(n, Unit)
	}
}
