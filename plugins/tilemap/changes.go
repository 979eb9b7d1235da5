package tilemap

import (
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/tilemap/internal/tiled"
	"github.com/tnxrun/tnx/storage"
)

// changes keeps the current map's grids in step with the changed cells in state.
type changes struct {
	game  *framework.App
	table *state.Table
	// ofScene returns the map that the scene has, and applied is the one whose grids have the changes.
	ofScene func() *Map
	applied *Map
	// fresh is unset while applied and its grids may be out of date.
	fresh bool

	// log has the writes of the ticks that can be undone, back to the last change of scene, which was in sceneTick.
	log       []write
	sceneTick storage.Tick

	listeners []func(*Map, image.Rectangle)
	warned    bool
}

type write struct {
	tick  storage.Tick
	layer *layer
	at    image.Point
}

func (c *changes) open(r *framework.Registry, app *framework.App, ofScene func() *Map) {
	c.game, c.table, c.ofScene = app, app.State("tnx.tiles", false), ofScene
	r.OnSceneEnd(c.clear)
	r.OnRewind(c.rewind)
	r.OnPublish(func(*framework.App) error { // So no tick starts with work left to do, which workers could race for.
		c.current()
		return nil
	})
}

// current returns the scene's map, up to date.
func (c *changes) current() *Map {
	if !c.fresh && c.game.Tick() >= 0 {
		c.refresh()
	}
	return c.applied
}

func (c *changes) clear() {
	for key := range c.table.All() {
		c.table.Set(key, state.Value{})
	}
	c.fresh, c.sceneTick = false, c.game.Store().Tick()
}

// refresh puts the last map back as its file has it, and writes all the changes over the scene's.
func (c *changes) refresh() {
	c.fresh, c.log = true, nil
	if c.applied != nil {
		for _, l := range c.applied.layers {
			for at, original := range l.original { // The order shows in no result.
				c.show(l, at, original)
			}
		}
	}
	c.applied = c.ofScene()
	misfits := 0
	for name, cells := range c.table.All() {
		if cells.Table() != nil {
			misfits += c.apply(name.Text(), cells.Table())
		}
	}
	if misfits > 0 && !c.warned {
		c.warned = true
		c.game.Log().Warn().Int("tiles", misfits).Str("hint", "they come back with their layer, their tileset or that part of the map").
			Msg("tiles that scripts have changed have no place in the map as it is now")
	}
}

// apply writes the changes of one layer, and returns how many do not fit.
func (c *changes) apply(name string, cells *state.Table) (misfits int) {
	i := -1
	if c.applied != nil {
		i = slices.IndexFunc(c.applied.layers, func(l *layer) bool { return l.stored == name })
	}
	if i < 0 {
		return cells.Size()
	}
	l := c.applied.layers[i]
	for key, value := range cells.All() {
		at := placeOf(key)
		if cell, ok := c.applied.decode(value); ok && at.In(l.bounds) {
			c.show(l, at, cell)
		} else {
			misfits++
		}
	}
	return misfits
}

// rewind reads again, from state, the cells that the undone ticks wrote.
func (c *changes) rewind() {
	next := c.game.Store().Tick()
	if next <= c.sceneTick {
		c.fresh = false
		c.current()
	}
	for len(c.log) > 0 && c.log[len(c.log)-1].tick >= next {
		w := c.log[len(c.log)-1]
		c.log = c.log[:len(c.log)-1]
		cell := w.layer.inFile(w.at)
		if cells := c.table.Get(state.String(w.layer.stored)).Table(); cells != nil {
			if changed, ok := c.applied.decode(cells.Get(keyOf(w.at))); ok {
				cell = changed
			}
		}
		c.show(w.layer, w.at, cell)
	}
}

// set changes a cell of the current map, and reports whether it was different.
func (c *changes) set(l *layer, at image.Point, to tiled.Cell) bool {
	if l.Cells.At(at) == to {
		return false
	}
	name, value := state.String(l.stored), state.Value{}
	cells := c.table.Get(name).Table()
	if cells == nil {
		cells = c.table.Journal().NewTable()
		c.table.Set(name, cells.Value())
	}
	if to != l.inFile(at) {
		value = c.applied.encode(to)
	}
	cells.Set(keyOf(at), value)
	if cells.Size() == 0 {
		c.table.Set(name, state.Value{})
	}
	oldest, _ := c.game.Window()
	for len(c.log) > 0 && c.log[0].tick < oldest {
		c.log = c.log[1:]
	}
	c.log = append(c.log, write{c.game.Store().Tick(), l, at})
	c.show(l, at, to)
	return true
}

// show writes a cell of the applied map's grid, and tells all who keep a copy.
func (c *changes) show(l *layer, at image.Point, to tiled.Cell) {
	if !l.write(at, to) {
		return
	}
	c.applied.picture.update(l, at)
	for _, changed := range c.listeners {
		changed(c.applied, l.covers(at))
	}
}

// A cell's key in state has its row and its column, and so does not depend on the map's size.
const keySpan = 8 * tiled.MaxCoordinate

func keyOf(at image.Point) state.Value {
	return state.Number(float64((at.Y+keySpan/2)*keySpan + at.X + keySpan/2))
}

func placeOf(key state.Value) image.Point {
	n := 0
	if key.Number() > 0 && key.Number() < keySpan*keySpan {
		n = int(math.Floor(key.Number()))
	}
	return image.Pt(n%keySpan-keySpan/2, n/keySpan-keySpan/2)
}

const flipShift = 29

// encode returns a cell as state has it: "" if it is empty, and otherwise a digit for its flips, its
// ID, a space and its tileset. A global ID would shift whenever an earlier tileset grew.
func (m *Map) encode(c tiled.Cell) state.Value {
	if c == 0 {
		return state.String("")
	}
	return state.String(string('0'+rune(c>>flipShift)) + strconv.Itoa(m.file.LocalID(c)) + " " + m.tilesetKeys[m.file.TilesetOf(c)])
}

func (m *Map) decode(v state.Value) (_ tiled.Cell, ok bool) {
	text := v.Text()
	if text == "" {
		return 0, v.Kind() == state.KindString
	}
	number, tileset, _ := strings.Cut(text[1:], " ")
	id, err := strconv.Atoi(number)
	cell := m.cellOf(slices.Index(m.tilesetKeys, tileset), id)
	return cell | tiled.Cell(text[0]&7)<<flipShift, err == nil && cell != 0
}

// cellOf returns the cell for a tile of a tileset, or 0 if there is no such tile.
func (m *Map) cellOf(tileset, id int) tiled.Cell {
	if tileset < 0 {
		return 0
	}
	set := m.file.Tilesets[tileset]
	if id < 0 || id >= set.End-set.First || set.Tile(id) == nil {
		return 0
	}
	return tiled.Cell(set.First + id)
}
