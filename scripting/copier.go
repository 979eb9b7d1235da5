package scripting

import (
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// A copier makes free tables, as a file with api 2 does, that are copies of others. It keeps their
// sharing and their cycles, and leaves out their metatables.
type copier struct {
	rt *runtime
	// leaf returns what stands for a value in a copy, or false for a table that is to be copied.
	leaf    func(lua51.Value) (lua51.Value, bool)
	copies  map[*heap.Table]*heap.Table
	pending []*heap.Table
	// entries counts the tables and the keys that have been copied.
	entries int
}

func (rt *runtime) newCopier(leaf func(lua51.Value) (lua51.Value, bool)) *copier {
	return &copier{rt: rt, leaf: leaf, copies: map[*heap.Table]*heap.Table{}}
}

func (c *copier) copy(v lua51.Value) lua51.Value {
	result := c.start(v)
	for ; len(c.pending) > 0; c.pending = c.pending[1:] {
		from := c.pending[0]
		for key, value := range from.All() {
			c.copies[from].Set(c.start(key), c.start(value))
			c.entries++
		}
	}
	return result
}

// start leaves a table's copy empty for now.
func (c *copier) start(v lua51.Value) lua51.Value {
	if leaf, ok := c.leaf(v); ok {
		return leaf
	}
	t := v.Table()
	if c.copies[t] == nil {
		c.copies[t], c.pending = c.rt.vm.Names.Shape(heap.Ordinary).NewTable(0), append(c.pending, t)
		c.entries++
	}
	return c.copies[t].Value()
}
