package graph

import (
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/framework/state/heap"
)

// locate finds what has become of each object that loading made, before anything has been written, and queues the patches.
func (r *restoration) locate(nodes []*node) {
	j, steps := r.Roots[0].Journal(), map[unsafe.Pointer][]heap.Value{}
	for _, n := range nodes {
		if !n.loaded {
			continue
		}
		var found heap.Value
		switch {
		case r.language == nil:
		case n.parent == nil:
			found = j.Loaded().Value()
		default:
			found = r.follow(n.parent.live[0], n.step, steps)
		}
		if n.kind == heap.KindFunction && r.language != nil {
			found = r.loadedFunction(n, found)
		}
		if found.Kind() == n.kind && (found.Origin() != nil || n.kind == heap.KindFunction) {
			n.live[0] = found
		}
		if n.kind == heap.KindFunction || n.empty() && n.flags == 0 {
			continue
		}
		if n.live[0].IsNil() || n.live[0].Frozen() {
			r.loseLoaded(n)
		} else {
			r.queue = append(r.queue, filling{n, context{scripted: true}})
		}
	}
}

// loadedFunction makes one if nothing that loading left refers to it any more, and it has no variables of its own.
func (r *restoration) loadedFunction(n *node, found heap.Value) heap.Value {
	if fn := r.language.LoadedFunction(n.name, n.hint, found); !fn.IsNil() {
		return fn
	}
	fn := r.language.NewFunction(n.name, n.hint)
	if fn.IsNil() || slices.Contains(fn.Function().Cells, nil) {
		return heap.Value{}
	}
	r.Roots[0].Journal().Restore(fn, xxhash.Sum64String(n.name)|1, "")
	return fn
}

// follow takes a step, and returns nil if it leads nowhere. It remembers the keys that are objects in each table.
func (r *restoration) follow(from heap.Value, step heap.Step, keys map[unsafe.Pointer][]heap.Value) heap.Value {
	t, key := from.Table(), step.Key
	if n := nodeOf(key); n != nil {
		key = n.live[0]
	}
	switch {
	case t != nil && step.Kind == heap.ToValue && objectOf(key) == nil:
		return t.Get(key)
	case t != nil && step.Kind == heap.ToKey:
		if _, listed := keys[from.Pointer()]; !listed {
			keys[from.Pointer()] = nil
			for k := range t.Entries {
				if !k.Object().IsNil() {
					keys[from.Pointer()] = append(keys[from.Pointer()], k)
				}
			}
		}
		if all, n := keys[from.Pointer()], key.Float(); key.IsNumber() && n >= 1 && n <= float64(len(all)) {
			return all[int(n)-1]
		}
	case t != nil && step.Kind == heap.ToMeta:
		return t.MetaValue()
	case t == nil && !from.IsNil():
		for other, v := range r.Roots[0].Journal().Steps(from) {
			if other.Kind == step.Kind && other.Key.Equal(key) {
				return v
			}
		}
	}
	return heap.Value{}
}

func (r *restoration) loseLoaded(n *node) {
	switch {
	case n.reported:
	case n.kind == heap.KindFunction:
		r.lose("function %.200s is gone, and a script holds it", n.name)
	case n.kind == heap.KindCell:
		r.lose("variable %s is gone, with its value", n.path())
	case n.empty() && n.flags == 0:
		r.lose("table %s is gone, and a script holds it", n.path())
	default:
		r.lose("table %s is gone, with what has been written to it", n.path())
	}
	n.reported = true
}

// path spells the way to a node that loading made.
func (n *node) path() string {
	var steps []heap.Step
	for ; n.parent != nil && len(steps) < longestPath; n = n.parent {
		steps = append(steps, n.step)
	}
	slices.Reverse(steps)
	return spell(steps)
}

const longestPath = 100

// spell writes steps from a root, whose first key is a name for people to read.
func spell(steps []heap.Step) string {
	var b strings.Builder
	for i, step := range steps {
		switch text := fmt.Sprintf("%.120s", step.Key.Text()); {
		case step.Kind == heap.ToMeta:
			b.WriteString("<metatable>")
		case step.Kind == heap.ToKey:
			b.WriteString("<a key>")
		case step.Kind == heap.ToCapture:
			b.WriteString("<" + text + ">")
		case i == 0 && step.Key.Is(heap.KindString):
			b.WriteString(text)
		case step.Key.Is(heap.KindString):
			b.WriteString("." + text)
		case !step.Key.IsNil():
			b.WriteString("[" + Describe(step.Key) + "]")
		}
	}
	return b.String()
}
