package paths

import (
	"errors"
	"fmt"
	"image"
)

// A Cost is the price of a straight step into a cell, in thousandths. A diagonal step costs 1.414 times as much.
type Cost uint32

// The costs that have names.
const (
	// Wall is a cell that nothing enters, and nothing sees through.
	Wall    Cost = 0
	Unit    Cost = 1000
	MaxCost Cost = 10_000 * Unit
)

// maxCells bounds the area of a grid that is searched.
const maxCells = 1 << 23

// A Grid gives each cell of a rectangle a cost.
type Grid interface {
	Bounds() image.Rectangle
	// Least returns a cost that no open cell is below. The closer it is, the faster A* goes.
	Least() Cost
	// Costs fills in those of the cells from one along +X, which are all within the bounds.
	Costs(from image.Point, costs []Cost)
}

// Options change a search. The zero value takes four neighbours, and has no limit.
type Options struct {
	// Diagonal allows eight neighbours. A diagonal step needs both cells beside it to be open.
	Diagonal bool
	// Blocked cells count as walls.
	Blocked []image.Point
	// Limit, if it is above 0, is the most that a path may cost, where a Unit is 1.
	Limit float64
	// Closest has Find go as near as it can to a goal that it cannot reach.
	Closest bool
}

// A distance is the cost of a path, in thousandths of a Cost.
type distance uint64

const (
	straight distance = 1000
	diagonal distance = 1414
	// endless is more than any path costs.
	endless distance = 1 << 60
)

func (d distance) number() float64 { return float64(d) / float64(straight*distance(Unit)) }

// kinds is how many kinds of step there are: straight, and perhaps diagonal.
func (o *Options) kinds() int {
	if o.Diagonal {
		return 2
	}
	return 1
}

func (o *Options) limit() distance {
	if o.Limit > 0 && o.Limit < endless.number() {
		return distance(float64(o.Limit*float64(straight*distance(Unit))) + 0.5)
	}
	return endless
}

var errTooLarge = errors.New("the grid is too large to search")

func checkArea(bounds image.Rectangle) error {
	if w, h := bounds.Dx(), bounds.Dy(); w > maxCells || h > maxCells || strideFor(w)*(h+2) > maxCells {
		return fmt.Errorf("%w: it has %d by %d cells, and may have %d with a border", errTooLarge, w, h, maxCells)
	}
	return nil
}
