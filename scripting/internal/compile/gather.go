package compile

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/systems/wide"
	"github.com/tnxrun/tnx/systems/wide/isa"
)

const contentAspect = " number"

// gather is measure for a probe that has a key which varies.
func (c *compiler) gather(p *probe, aspect string, of func(heap.Value) float64) wide.Num {
	// Workers share the root, which is found again whenever the inputs are read.
	if c.roots[p.id] == nil {
		root := new(heap.Value)
		c.roots[p.id] = root
		c.input(p.id+" root", func() float64 {
			*root = p.root()
			return 0
		})
	}
	root, steps := c.roots[p.id], p.steps
	each := func(acc, arg *isa.Vector, lanes uint32) {
		for ; lanes != 0; lanes &= lanes - 1 {
			i := bits.TrailingZeros32(lanes)
			acc[i] = of(descend(*root, steps, acc[i], arg[i]))
		}
	}
	apply := each
	if len(steps) == 1 && aspect == contentAspect {
		apply = func(acc, arg *isa.Vector, lanes uint32) {
			if rest := numbersFrom(root.Table(), acc, lanes); rest != 0 {
				each(acc, arg, rest)
			}
		}
	}
	if c.gathers[p.id+aspect] == "" {
		c.gathers[p.id+aspect] = fmt.Sprintf("gather%d%s", len(c.gathers), aspect)
	}
	keys := append(slices.Clip(p.keys), wide.Num{})
	return c.Lookup(c.gathers[p.id+aspect], apply, keys[0], keys[1])
}

// descend follows the steps of a probe, with these numbers for the keys that vary.
func descend(v heap.Value, steps []heap.Value, first, second float64) heap.Value {
	for _, key := range steps {
		t := v.Table()
		switch i := int(first) - 1; {
		case t == nil:
			return heap.Value{}
		case !key.IsNil():
			if slot := t.Shape().Slot(key); slot >= 0 {
				v = t.Slots()[slot]
			} else {
				v = t.Get(key)
			}
		case uint(i) < uint(len(t.Items())) && float64(i+1) == first:
			v, first = t.Items()[i], second
		default:
			v, first = t.Get(lua51.Number(first)), second
		}
	}
	return v
}

// numbersFrom replaces the indexes that find a number in a table's list, and returns the other lanes.
func numbersFrom(t *heap.Table, acc *isa.Vector, lanes uint32) (rest uint32) {
	if t == nil {
		return lanes
	}
	items, packed := t.Items(), t.Packed()
	for lane, index := range acc {
		switch i := int(index) - 1; {
		case float64(i+1) != index:
			rest |= 1 << lane
		case uint(i) < uint(len(packed)):
			acc[lane] = packed[i]
		case uint(i) < uint(len(items)) && items[i].IsNumber():
			acc[lane] = items[i].Float()
		default:
			rest |= 1 << lane
		}
	}
	return rest & lanes
}
