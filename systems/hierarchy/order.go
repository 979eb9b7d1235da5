package hierarchy

import (
	"cmp"
	"slices"

	"github.com/tnxrun/tnx/storage"
)

// sortBatches puts each batch after those that place its parents. Otherwise they go by column, so that
// each row is one stream in memory, and the depths of one chunk are done while it is in the cache.
func (f *Forest) sortBatches() {
	clear(f.order)
	f.order = f.order[:0]
	f.sorts++
	var stack []visit
	for _, t := range f.children {
		groups := slices.All(t.groups)
		if p := t.stored.Partition(); p == storage.Dual || p == storage.Logic {
			groups = slices.Backward(t.groups)
		}
		for _, g := range groups {
			for _, b := range g.batches {
				stack = f.sortFrom(b, stack)
			}
		}
	}
}

// A visit is a batch that waits for those above it, and how many of its sources have been looked at.
type visit struct {
	*batch
	looked int
}

// sortFrom adds a batch to the order, after those above it that are not there yet. It returns the stack, empty.
func (f *Forest) sortFrom(start *batch, stack []visit) []visit {
	enter := func(b *batch) {
		if b != nil && b.sort != f.sorts {
			b.sort, stack = f.sorts, append(stack, visit{batch: b})
		}
	}
	enter(start)
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		if top.depth == 0 || top.looked == len(top.sources) {
			f.order, stack = append(f.order, top.batch), stack[:len(stack)-1]
			continue
		}
		top.looked++
		enter(top.sources[top.looked-1].batchAt(top.depth - 1))
	}
	return stack
}

// batchAt returns the batch of one depth in a source's chunk, which must have children, or nil.
func (s *source) batchAt(depth int32) *batch {
	batches := s.typ.groups[s.chunk.Ordinal()].batches
	if i, ok := slices.BinarySearchFunc(batches, depth, func(b *batch, depth int32) int { return cmp.Compare(b.depth, depth) }); ok {
		return batches[i]
	}
	return nil
}
