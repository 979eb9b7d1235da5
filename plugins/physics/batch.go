package physics

import "github.com/tnxrun/tnx/systems"

// A stage of a step that walks a long list gives it to the workers in batches. A batch does what
// concerns only its own items, and notes the rest, which is then done in order on one goroutine. So no
// result depends on where the batches were cut.

const (
	// itemCost is about what a stage spends on one body or pair, in additions.
	itemCost = 2000
	// A batch has at least leastBatch items, and a worker has up to batchesPerWorker, to even out their loads.
	leastBatch, batchesPerWorker = 256, 8
)

// A batchSet has the memory of each batch of a stage.
type batchSet[T any] struct{ all []*T }

// run calls work for ranges that cover a list, and returns their batches in order. together, if it is
// not nil, says whether an item must be in the same batch as the one before.
func (s *batchSet[T]) run(x *systems.Executor, items int, together func(int) bool, work func(batch *T, first, end int)) []*T {
	count := 1
	if x.Workers() > 1 {
		count = min(max(items/leastBatch, 1), batchesPerWorker*x.Workers())
	}
	for len(s.all) < count {
		s.all = append(s.all, new(T))
	}
	if count == 1 {
		work(s.all[0], 0, items)
		return s.all[:1]
	}
	start := func(batch int) int {
		at := items * batch / count
		for together != nil && at > 0 && at < items && together(at) {
			at++
		}
		return at
	}
	x.Each(count, itemCost*items, func(_, i int) { work(s.all[i], start(i), start(i+1)) })
	return s.all[:count]
}
