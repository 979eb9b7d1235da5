package paths

import (
	"math"

	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/state"
)

// A legend says what each value of a cell costs. One that it does not have is a wall.
type legend struct {
	// numbers and letters have the commonest values, so that those need no hashing.
	numbers [64]Cost
	letters [128]Cost
	bools   [2]Cost
	others  map[state.Value]Cost
	least   Cost
	// literal is set if a number is its own cost.
	literal bool
}

// plainLegend is for a search with no costs.
var plainLegend = legend{numbers: [64]Cost{Unit}, letters: [128]Cost{'.': Unit, ' ': Unit}, bools: [2]Cost{Unit}, least: Unit}

// literalLegend is for costs = "cells".
var literalLegend = legend{letters: plainLegend.letters, bools: plainLegend.bools, least: Unit, literal: true}

// read returns the legend that the option costs asks for, which may be l itself.
func (l *legend) read(o *args.Options) *legend {
	costs := o.Get("costs")
	switch {
	case costs.Kind() == state.KindNil:
		return &plainLegend
	case costs.Text() == "cells":
		return &literalLegend
	case costs.Table() == nil:
		o.Fail(`costs must be a table or "cells", not %s`, args.Describe(costs))
		return &plainLegend
	}
	clear(l.others)
	*l = legend{others: l.others, least: MaxCost}
	for value, given := range costs.Table().All() {
		cost, ok := costOf(given.Number(), 1)
		if !ok && given != state.Bool(false) {
			o.Fail("the cost of %s must be from 0.001 to %d, or false for a wall, not %s", args.Describe(value), MaxCost/Unit, args.Describe(given))
		}
		if len(value.Text()) > longestName || value.Table() != nil {
			o.Fail("a key of costs must be a number, a boolean or a string of up to %d bytes; for cells that are tables, give key", longestName)
		}
		if cost != Wall {
			l.set(value, cost)
		}
	}
	return l
}

// costOf rounds a number. It reports false if that is out of range. Infinity is a wall.
func costOf(n float64, least Cost) (Cost, bool) {
	if scaled := float64(n*float64(Unit)) + 0.5; scaled >= float64(least) && scaled < float64(MaxCost+1) {
		return Cost(scaled), true
	}
	return Wall, math.IsInf(n, 1)
}

func (l *legend) set(value state.Value, cost Cost) {
	l.least = min(l.least, cost)
	if slot := l.slot(value); slot != nil {
		*slot = cost
		return
	}
	if l.others == nil {
		l.others = map[state.Value]Cost{}
	}
	l.others[value] = cost
}

// slot returns where the cost of a common value is, or else nil.
func (l *legend) slot(value state.Value) *Cost {
	switch text := value.Text(); {
	case value.Kind() == state.KindNumber:
		return l.numberSlot(value.Number())
	case len(text) == 1 && int(text[0]) < len(l.letters):
		return &l.letters[text[0]]
	case value == state.Bool(false):
		return &l.bools[0]
	case value == state.Bool(true):
		return &l.bools[1]
	}
	return nil
}

func (l *legend) numberSlot(n float64) *Cost {
	// The conversion of a number that is out of range differs between CPUs, but none gives it back.
	if i := uint(int(n)) % uint(len(l.numbers)); float64(int(i)) == n {
		return &l.numbers[i]
	}
	return nil
}

// cost reports false for a number that should be its own cost, and cannot be.
func (l *legend) cost(value state.Value) (Cost, bool) {
	if l.literal && value.Number() != 0 {
		return costOf(value.Number(), Unit)
	}
	if slot := l.slot(value); slot != nil {
		return *slot, true
	}
	if len(value.Text()) > longestName {
		return Wall, true
	}
	return l.others[value], true
}

// longestName bounds the strings that have costs, so that no cell takes long to look up.
const longestName = 256
