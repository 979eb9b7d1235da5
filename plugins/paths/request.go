package paths

import (
	"cmp"
	"image"
	"math"

	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
)

// A request is the arguments of a script's call. Its memory is reused.
type request struct {
	options Options
	table   tableGrid
	legend  legend
	// maps is nil if the App has no plugin for them, and tiles unless this call is about one.
	maps  *mapGrids
	tiles *mapGrid
}

// farthest bounds a coordinate.
const farthest = 1 << 30

// readGrid returns a function's first argument, and reads the options that say how to see it.
// The property is the one that has the costs of a map, unless the script names another.
func (r *request) readGrid(v state.Value, property string, o *args.Options) Grid {
	g, key := &r.table, o.Get("key")
	if kind := key.Kind(); kind != state.KindNil && (kind != state.KindString || len(key.Text()) > longestName) {
		o.Fail("key must be a name, not %s", args.Describe(key))
	}
	*g, r.tiles = tableGrid{rows: v.Table(), legend: r.legend.read(o), key: key}, nil
	g.bounds, g.sparse = readArea(o)
	switch {
	case v.Text() == "map":
		return r.readMap(cmp.Or(key.Text(), property), o)
	case g.rows == nil:
		o.Fail(`the grid must be a table of rows or "map", not %s`, args.Describe(v))
	case !g.sparse:
		g.measure()
	}
	r.check(o)
	return g
}

func (r *request) readMap(property string, o *args.Options) Grid {
	if r.maps != nil {
		r.tiles = r.maps.grid(property)
	}
	switch {
	case r.tiles == nil:
		o.Report(diag.Errorf(diag.Pos{}, "there is no map to search").WithHint("a scene has one from a [[spawn]] with map, once the game has started"))
	case o.Get("costs").Kind() != state.KindNil:
		o.Report(diag.Errorf(diag.Pos{}, "a map takes no option costs").WithHint(`give its tiles a property "cost" in Tiled, or name another with the option key`))
	case r.table.sparse:
		r.tiles.bounds = r.tiles.bounds.Intersect(r.table.bounds)
	}
	return r.tiles
}

// check reports a fault in the cells that have been read.
func (r *request) check(o *args.Options) {
	if r.table.err != nil {
		o.Report(r.table.err)
	}
	if g := r.tiles; g != nil && g.faulty {
		n, _ := g.tiles.Number(g.fault.X, g.fault.Y, g.property)
		o.Report(diag.Errorf(diag.Pos{}, "the %s of the tile in column %d and row %d must be 0 for a wall or from 1 to %d, not %v", g.property, g.fault.X, g.fault.Y, MaxCost/Unit, n).
			WithHint("a cell with no such property costs 1, so scale the others"))
	}
}

func readArea(o *args.Options) (area image.Rectangle, given bool) {
	v := o.Get("area")
	if v.Kind() == state.KindNil {
		return area, false
	}
	var n [4]int
	ok := v.Table() != nil && v.Table().Size() == len(n)
	for i := 0; ok && i < len(n); i++ {
		n[i], ok = coordinate(v.Table().Item(i + 1))
	}
	if !ok || n[2] < n[0] || n[3] < n[1] {
		o.Fail("area must be four numbers: the least x and y, and then the greatest")
	}
	return image.Rect(n[0], n[1], n[2]+1, n[3]+1), true
}

// readOptions reads those that find and flow share.
func (r *request) readOptions(o *args.Options) {
	r.options = Options{
		Diagonal: o.Bool("diagonal", false),
		Limit:    o.Number("max_cost", 0, 0.001, math.Inf(1)),
		Blocked:  r.options.Blocked[:0],
	}
	if blocked := o.Get("blocked"); blocked.Kind() != state.KindNil {
		r.options.Blocked = readCells(r.options.Blocked, "blocked", blocked, o)
	}
}

// coordinate rounds down, so that a point stands for the cell that it is in.
func coordinate(v state.Value) (int, bool) {
	if n := v.Number(); v.Kind() == state.KindNumber && math.Abs(n) <= farthest {
		return int(math.Floor(n)), true
	}
	return 0, false
}

// readCell reads { x = 1, y = 2 } or { 1, 2 }.
func readCell(name string, v state.Value, o *args.Options) image.Point {
	t := v.Table()
	if t == nil {
		o.Fail("%s must be a cell, such as { x = 1, y = 2 }, not %s", name, args.Describe(v))
		return image.Point{}
	}
	first, second := t.Item(1), t.Item(2)
	if x := t.Get(state.String("x")); x.Kind() != state.KindNil {
		first, second = x, t.Get(state.String("y"))
	}
	x, okX := coordinate(first)
	y, okY := coordinate(second)
	if !okX || !okY {
		o.Fail("the x and y of %s must be numbers within a billion of 0, not %s and %s", name, args.Describe(first), args.Describe(second))
	}
	return image.Pt(x, y)
}

// readCells appends one cell, or a list of them.
func readCells(cells []image.Point, name string, v state.Value, o *args.Options) []image.Point {
	t := v.Table()
	if t == nil || t.Size() > 0 && t.Item(1).Table() == nil {
		return append(cells, readCell(name, v, o))
	}
	if goesOn(t, 1, t.Len()) {
		o.Fail("the list of cells in %s has a gap after item %d", name, t.Len())
	}
	for i := 1; i <= t.Len() && o.Err() == nil; i++ {
		cells = append(cells, readCell(name, t.Item(i), o))
	}
	return cells
}
