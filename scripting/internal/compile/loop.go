package compile

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// loop unrolls a for loop. A survey goes once round one that cannot be unrolled.
func (c *compiler) loop(in *ir.Instr, pc int) {
	f, a := c.frame, int(in.A)
	if in.Op == ir.ForPrepare {
		if instead := c.attempt(func() { c.prepare(in.A) }); instead != nil {
			c.set(a, instead)
		}
		c.send(c.path, int(in.N))
		c.path, f.rounds[in.A] = nil, 0
		return
	}
	var variables []value
	next, count, after := c.count, 1, pc+1
	if in.Op == ir.Iterate {
		next, count, after = c.iterate, int(in.C), pc+3
	}
	if instead := c.attempt(func() { variables = next(in.A) }); instead != nil {
		variables = nil
		// The body is surveyed once, with its variables unknown.
		if state := c.get(in.A + 1); len(state) != 1 || state[0].kind != surveyed {
			variables = slices.Repeat([]value{instead}, count)
		}
		c.set(a, instead)
		c.set(a+1, c.just(variant{kind: surveyed}))
	}
	if variables == nil {
		c.send(c.path, after)
	} else {
		c.deliver(a+3, count, variables)
		c.send(c.path, int(in.N))
	}
	c.path = nil
}

func (c *compiler) bound(r uint8) float64 {
	n, ok := c.toNumber(c.get(r), "has a for loop over %s").Const()
	if !ok || math.IsNaN(n) {
		c.refuse("has a for loop whose bounds are not constants")
	}
	return n
}

// prepare steps back once, as every tier does. That can round.
func (c *compiler) prepare(first uint8) {
	counter, _, step := c.bound(first), c.bound(first+1), c.bound(first+2)
	c.set(int(first), c.number(c.Const(counter-step)))
}

// count steps a numeric loop, and returns its variable, or nil at the end.
func (c *compiler) count(first uint8) []value {
	counter, limit, step := c.bound(first), c.bound(first+1), c.bound(first+2)
	counter += step
	if !(step > 0 && counter <= limit || step <= 0 && counter >= limit) {
		return nil
	}
	c.frame.rounds[first]++
	if c.frame.rounds[first] > maxIterations {
		c.refuse("has a for loop of more than %d rounds", maxIterations)
	}
	c.set(int(first), c.number(c.Const(counter)))
	return []value{c.get(first)}
}

// iterate is count for pairs or ipairs over a small constant table.
func (c *compiler) iterate(first uint8) []value {
	c.require(c.get(first), c.get(first+1))
	pairs, ipairs := c.Compiler.VM.Iterators()
	iterator, table, key := soleConstant(c.get(first)), soleConstant(c.get(first+1)).Table(), soleConstant(c.get(first+2))
	var item lua51.Value
	switch _, isConstant := c.get(first + 2).asConstant(); {
	case table == nil || table.Size() > maxIterations || !isConstant || !c.seesRawTable(table) || !c.unchanged(table.Value(), heap.Whole):
		c.refuse("has a for-in loop that is not over a constant table of at most %d entries", maxIterations)
	case iterator.Identical(pairs):
		key, item = table.Next(key)
	case iterator.Identical(ipairs) && key.Identical(lua51.Integer(int(key.Float()))):
		key = lua51.Integer(int(key.Float()) + 1)
		item = table.Get(key)
	default:
		c.refuse("has a for-in loop that is not over pairs or ipairs")
	}
	if item.IsNil() {
		return nil
	}
	c.set(int(first)+2, c.constant(key))
	return []value{c.constant(key), c.constant(item)}
}
