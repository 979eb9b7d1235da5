package tilemap

import (
	"image"
	"maps"
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/tilemap/internal/tiled"
)

const setExample = `tnx.map.set(x, y, "ground", { tileset = "terrain", id = 4, flip_x = true })`

// flips are the keys that a tile's table has for them.
var flips = [...]struct {
	key string
	bit tiled.Cell
}{{"flip_x", tiled.FlipX}, {"flip_y", tiled.FlipY}, {"flip_diagonal", tiled.FlipDiagonal}}

func (p *Plugin) setTile(c framework.Call) (none state.Value, err error) {
	s, err := p.readSpot("map.set", &c, c.Arg(2))
	switch {
	case err != nil:
		return none, err
	case c.Client:
		return none, fault("send a command with tnx.send, and change it in on_command", "the client script cannot change a tile, which is simulation state")
	case c.Cosmetic || c.ReadOnly:
		return none, fault("change it from the main script's update, or from an entity of the simulation", "cosmetic code and draw cannot change a tile, which is simulation state")
	case s.m == nil:
		return none, fault("tnx.map.info() is nil in such a scene", "this scene has no map")
	case c.Arg(2).Kind() == state.KindNil:
		return none, fault("for example: "+setExample, "tnx.map.set needs the name of a layer")
	}
	l, b := s.layers[0], s.m.Bounds()
	at, inside := l.locate(s.point)
	if !inside {
		return none, fault("Y is negative inside a map, and tnx.map.info() has its size", "%v, %v is outside the map, where x is from %d to %d and y from %d to %d",
			c.Arg(0).Number(), c.Arg(1).Number(), b.Min.X, b.Max.X, -b.Min.Y, -b.Max.Y)
	}
	cell, err := s.m.readTile(c.Arg(3))
	if err != nil {
		return none, err
	}
	collided := s.m.solidityOf(l, l.Cells.At(at)) != hollow
	if p.set(l, at, cell) && p.bodies != nil && (collided || s.m.solidityOf(l, cell) != hollow) {
		p.bodies.TerrainChanged(s.m.reachOf(l, image.Rect(at.X, at.Y, at.X+1, at.Y+1)))
	}
	return none, nil
}

// readTile reads a number, a class, a table, or nil or 0 for none.
func (m *Map) readTile(v state.Value) (tiled.Cell, error) {
	switch v.Kind() {
	case state.KindNil:
		return 0, nil
	case state.KindNumber:
		n := v.Number()
		if n != math.Floor(n) || n < 0 || n >= float64(len(m.solidity)) && n != 0 || n != 0 && m.file.Tile(tiled.Cell(n)) == nil {
			return 0, fault("in the first tileset, a tile's number is 1 more than the ID that Tiled shows", "the map %s has no tile %v", m.path, n)
		}
		return tiled.Cell(n), nil
	case state.KindString:
		if cell := m.classes[v.Text()]; cell != 0 {
			return cell, nil
		}
		return 0, fault(diag.Suggest(v.Text(), slices.Sorted(maps.Keys(m.classes))), "the map %s has no tile of class %.80q", m.path, v.Text())
	case state.KindTable:
		return m.readTileTable(v)
	}
	return 0, fault("for example: "+setExample, "a tile must be a number, a class, a table or nil, not %s", args.Describe(v))
}

// readTileTable takes all that tnx.map.tile returns, so that a tile can be copied.
func (m *Map) readTileTable(v state.Value) (cell tiled.Cell, err error) {
	o := args.ReadOptions(v, setExample, "tileset", "id", "number", "class", "flip_x", "flip_y", "flip_diagonal", "layer", "solid", "properties")
	given := func(key string) bool { return o.Get(key).Kind() != state.KindNil }
	switch {
	case given("id") || given("tileset") || !given("number") && !given("class"):
		o.Require("tileset", "id")
		name, id := o.Get("tileset"), int(o.Whole("id", 0, 0, math.MaxInt32))
		tileset := slices.Index(m.tilesetKeys, name.Text())
		cell = m.cellOf(tileset, id)
		if tileset < 0 {
			err = fault(diag.Suggest(name.Text(), m.tilesetKeys), "the map %s has no tileset %s", m.path, args.Describe(name))
		} else if cell == 0 {
			err = fault("Tiled shows a tile's ID among its properties", "the tileset %.80q has no tile %d", name.Text(), id)
		}
	case given("number"):
		cell, err = m.readTile(state.Number(o.Whole("number", 0, 1, math.MaxInt32)))
	default:
		cell, err = m.readTile(state.String(o.Get("class").Text()))
	}
	for _, flip := range flips {
		if o.Bool(flip.key, false) {
			cell |= flip.bit
		}
	}
	if o.Err() != nil {
		return 0, o.Err()
	}
	return cell, err
}
