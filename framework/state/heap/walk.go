package heap

import "unsafe"

// A Walker visits objects breadth first, each once, in an order that depends only on their state.
type Walker struct {
	// Enter reports whether to go on to what is in an object.
	Enter func(object Value) bool
	// Follow, if set, is asked about every entity, view or object that is found in another.
	Follow func(v Value) bool

	seen map[unsafe.Pointer]bool
}

// Walk visits what a value reaches, and no earlier Walk has.
func (w *Walker) Walk(root Value) {
	if w.seen == nil {
		w.seen = map[unsafe.Pointer]bool{nil: true}
	}
	var queue []Value
	meet := func(v Value) {
		if v.Kind() < KindEntity || w.Follow != nil && !w.Follow(v) {
			return
		}
		v = v.Object()
		if !w.seen[v.p] {
			w.seen[v.p], queue = true, append(queue, v)
		}
	}
	for meet(root); len(queue) > 0; queue = queue[1:] {
		switch t := queue[0].Table(); {
		case !w.Enter(queue[0]):
		case t == nil || t.Ordered() || t.Journal() == nil:
			for v := range queue[0].Refs {
				meet(v)
			}
		default:
			for _, v := range t.Sorted {
				meet(v)
			}
		}
	}
}
