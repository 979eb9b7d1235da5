package paths

import (
	"image"
	"unicode/utf8"

	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
)

// A tableGrid is a script's table of rows, each a list or a string, read where it is.
type tableGrid struct {
	rows   *state.Table
	bounds image.Rectangle
	legend *legend
	// key, if it is not nil, is the field to read of a cell that is a table.
	key state.Value
	// sparse is set if the script has given the bounds, and so may leave out rows and cells.
	sparse bool
	// err is the first fault among the cells that have been read.
	err     *diag.Diagnostic
	numbers [spanLength]float64
}

const (
	rowsHint   = `a grid is a list of rows, as in { { 0, 1 }, { 0, 0 } } or { ".#", ".." }`
	sparseHint = "fill every cell, with 0 or false for an open one, or give the option area = { 1, 1, width, height }"
)

// measure takes the bounds from the list of rows and the first of them. Either may start at 0.
func (g *tableGrid) measure() {
	top, bottom := extent(g.rows)
	row := g.rows.Item(top)
	left, right := 1, len(row.Text())
	if row.Table() != nil {
		left, right = extent(row.Table())
	}
	g.bounds = image.Rectangle{image.Pt(left, top), image.Pt(right+1, bottom+1)}
	switch {
	case row.Kind() == state.KindNil:
		g.fail(sparseHint, "the grid has no row 1")
	case goesOn(g.rows, top, bottom):
		g.fail(sparseHint, "the grid has no row %d", bottom+1)
	case g.checkRow(top, row) && right < left:
		g.fail(sparseHint, "row %d of the grid is empty", top)
	}
}

func extent(list *state.Table) (first, last int) {
	if list.Item(0).Kind() != state.KindNil {
		return 0, list.Len()
	}
	return 1, list.Len()
}

// goesOn reports whether a list has numbers for keys beyond its end.
func goesOn(list *state.Table, first, last int) bool {
	if list.Size() == last-first+1 {
		return false
	}
	key, _ := list.Next(state.Number(float64(last)))
	return key.Kind() == state.KindNumber
}

func (g *tableGrid) fail(hint, format string, args ...any) {
	if g.err == nil {
		g.err = diag.Errorf(diag.Pos{}, format, args...).WithHint(hint)
	}
}

// checkRow reports whether a row can be read.
func (g *tableGrid) checkRow(y int, row state.Value) bool {
	first, last := g.bounds.Min.X, g.bounds.Max.X-1
	switch list := row.Table(); {
	case list == nil && row.Kind() != state.KindString && (!g.sparse || row.Kind() != state.KindNil):
		g.fail(rowsHint, "row %d of the grid must be a table or a string, not %s", y, args.Describe(row))
	case g.sparse:
		return true
	case list == nil && (len(row.Text()) != last || first != 1):
		g.fail("make all the rows as long as the first", "row %d of the grid has %d cells, and the first has %d", y, len(row.Text()), g.bounds.Dx())
	case list != nil && (list.Len() != last || goesOn(list, first, last)):
		g.fail(sparseHint, "row %d of the grid lacks a cell, or is not as long as the first", y)
	default:
		return true
	}
	return false
}

// expect is told of a search between two cells. A short one on a large grid would spend most of its time waiting for memory.
func (g *tableGrid) expect(from, to image.Point) {
	const short, large = 48, 128 * 128
	if around := (image.Rectangle{from, to}).Canon(); max(around.Dx(), around.Dy()) <= short && g.rows != nil && g.bounds.Dx()*g.bounds.Dy() > large {
		g.rows.Prefetch(image.Rect(around.Min.X-spanLength, around.Min.Y-2, around.Max.X+2*spanLength, around.Max.Y+3))
	}
}

func (g *tableGrid) Bounds() image.Rectangle { return g.bounds }

func (g *tableGrid) Least() Cost {
	if g.sparse {
		return min(g.legend.least, Unit)
	}
	return g.legend.least
}

func (g *tableGrid) Costs(from image.Point, costs []Cost) {
	if len(costs) == 1 && !g.legend.literal {
		if n, ok := g.rows.Cell(from.Y, from.X, g.bounds.Max.X-1); ok && g.legend.numberSlot(n) != nil {
			costs[0] = *g.legend.numberSlot(n)
			return
		}
	}
	switch row := g.rows.Item(from.Y); {
	case !g.checkRow(from.Y, row):
		clear(costs)
	case row.Table() != nil:
		g.listCosts(row.Table(), from, costs)
	default:
		g.textCosts(row.Text(), from, costs)
	}
}

func (g *tableGrid) listCosts(row *state.Table, from image.Point, costs []Cost) {
	done := 0
	if !g.legend.literal {
		for _, n := range row.Numbers(g.numbers[:len(costs)], from.X) {
			slot := g.legend.numberSlot(n)
			if slot == nil {
				break
			}
			costs[done] = *slot
			done++
		}
	}
	for i := done; i < len(costs); i++ {
		costs[i] = g.cellCost(row.Item(from.X+i), from.Add(image.Pt(i, 0)))
	}
}

func (g *tableGrid) cellCost(value state.Value, cell image.Point) Cost {
	if t := value.Table(); t != nil && g.key.Kind() != state.KindNil {
		value = t.Get(g.key)
		if value.Kind() == state.KindNil {
			value = state.Bool(false)
		}
	}
	if value.Kind() == state.KindNil {
		return max(Unit, g.Least())
	}
	cost, ok := g.legend.cost(value)
	if !ok {
		g.fail("scale the numbers, or give a table of costs", "cell %d, %d of the grid must be 0 for a wall or a cost from 1 to %d, not %s",
			cell.X, cell.Y, MaxCost/Unit, args.Describe(value))
	}
	return cost
}

func (g *tableGrid) textCosts(row string, from image.Point, costs []Cost) {
	for i := range costs {
		switch x := from.X + i; {
		case x < 1 || x > len(row):
			costs[i] = Unit
		case row[x-1] < utf8.RuneSelf:
			costs[i] = g.legend.letters[row[x-1]]
		default:
			costs[i] = Wall
			g.fail("each byte of a string is a cell; for other letters, make the row a list of strings", "row %d of the grid has a letter that is not ASCII", from.Y)
		}
	}
}
