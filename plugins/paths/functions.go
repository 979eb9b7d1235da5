package paths

import (
	"errors"
	"image"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
)

// A library is the script functions, and the memory that they reuse.
type library struct {
	request
	searcher Searcher
	cells    []image.Point
	numbers  []float64
}

const (
	cellType = "{ x: integer, y: integer }"
	// costProperty has the cost of a tile.
	costProperty = "cost"
	// recordWork is the instructions for making or reading the table of a cell.
	recordWork = 6
)

var (
	sightOptions = []framework.Param{
		{Name: "costs", Type: `table<any, number|false>|"cells"`}, {Name: "key", Type: "string"}, {Name: "area", Type: "integer[]"},
	}
	flowOptions = slices.Concat([]framework.Param{
		{Name: "diagonal", Type: "boolean"}, {Name: "blocked", Type: "table"}, {Name: "max_cost", Type: "number"},
	}, sightOptions)
	findOptions = slices.Concat(flowOptions, []framework.Param{{Name: "closest", Type: "boolean"}})

	sightKeys, flowKeys, findKeys = names(sightOptions), names(flowOptions), names(findOptions)
	cellKeys                      = []string{"x", "y"}
)

func names(params []framework.Param) (list []string) {
	for _, p := range params {
		list = append(list, p.Name)
	}
	return list
}

func (l *library) functions() []framework.Function {
	grid, options := framework.Param{Name: "grid", Type: `table|"map"`}, framework.Param{Name: "options", Type: "nil", Optional: true}
	between := []framework.Param{grid, {Name: "from", Type: cellType + "|integer[]"}, {Name: "to", Type: cellType + "|integer[]"}, options}
	return []framework.Function{{
		Name: "paths.find", Run: l.find, Unpack: true, Params: between, Options: findOptions,
		Doc:     "Returns the cells of a cheapest path, with both its ends, and its cost; or nil and the reason that there is none.",
		Returns: cellType + "[]?, number|string",
	}, {
		Name: "paths.flow", Run: l.flow, Params: []framework.Param{grid, {Name: "goals", Type: "table"}, options}, Options: flowOptions,
		Doc:     "Returns the way from every cell to a goal, or to the nearest of a list: its cost[y][x], and its first step, dx[y][x] and dy[y][x].",
		Returns: "{ cost: number[][], dx: integer[][], dy: integer[][] }",
	}, {
		Name: "paths.sight", Run: l.sight, Unpack: true, Params: between, Options: sightOptions,
		Doc:     "Returns true if no wall is between the centres of two cells, or else false and the x and y of the first that is.",
		Returns: "boolean, integer?, integer?",
	}}
}

// settle charges for a search, and returns any fault that it has met.
func (l *library) settle(c *framework.Call, o *args.Options, err error) error {
	c.Charge(l.searcher.work + hashedWork*len(l.table.legend.others))
	l.check(o)
	if errors.Is(err, errTooLarge) {
		o.Report(diag.Errorf(diag.Pos{}, "%v", err).WithHint("search a part of it, with the option area"))
	}
	return o.Err()
}

func (l *library) find(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(3), "tnx.paths.find(grid, { x = 1, y = 1 }, { x = 9, y = 5 }, { diagonal = true })", findKeys...)
	grid, from, to := l.readGrid(c.Arg(0), costProperty, o), readCell("the start", c.Arg(1), o), readCell("the goal", c.Arg(2), o)
	l.readOptions(o)
	l.options.Closest = o.Bool("closest", false)
	if o.Err() != nil {
		return state.Value{}, o.Err()
	}
	l.table.expect(from, to)
	path, cost, none := l.searcher.Find(l.cells[:0], grid, from, to, l.options)
	l.cells = path
	if err := l.settle(&c, o, none); err != nil {
		return state.Value{}, err
	}
	if none != nil {
		return c.Results(state.Value{}, state.String(none.Error())), nil
	}
	c.Charge(recordWork * len(path))
	l.numbers = l.numbers[:0]
	for _, cell := range path {
		l.numbers = append(l.numbers, float64(cell.X), float64(cell.Y))
	}
	return c.Results(c.Scratch.NewRecords(cellKeys, l.numbers).Value(), state.Number(cost)), nil
}

func (l *library) flow(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(2), "tnx.paths.flow(grid, { x = 9, y = 5 }, { diagonal = true })", flowKeys...)
	grid := l.readGrid(c.Arg(0), costProperty, o)
	l.cells = readCells(l.cells[:0], "the goal", c.Arg(1), o)
	c.Charge(recordWork * len(l.cells))
	l.readOptions(o)
	if o.Err() != nil {
		return state.Value{}, o.Err()
	}
	field, err := l.searcher.Flow(grid, l.cells, l.options)
	if err := l.settle(&c, o, err); err != nil {
		return state.Value{}, err
	}
	return fieldTable(&c, field).Value(), nil
}

func (l *library) sight(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(3), "tnx.paths.sight(grid, { x = 1, y = 1 }, { x = 9, y = 5 })", sightKeys...)
	grid, from, to := l.readGrid(c.Arg(0), "", o), readCell("the start", c.Arg(1), o), readCell("the end", c.Arg(2), o)
	if o.Err() != nil {
		return state.Value{}, o.Err()
	}
	if err := checkArea(grid.Bounds()); err != nil {
		l.searcher.work = 0
		return state.Value{}, l.settle(&c, o, err)
	}
	visible, wall := l.searcher.Sight(grid, from, to)
	if err := l.settle(&c, o, nil); err != nil {
		return state.Value{}, err
	}
	if visible {
		return state.Bool(true), nil
	}
	return c.Results(state.Bool(false), state.Number(float64(wall.X)), state.Number(float64(wall.Y))), nil
}
