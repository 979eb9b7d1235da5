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
	// A second way may lead through later nodes, and those may need theirs.
	const rounds = 3
	keys := map[unsafe.Pointer][]heap.Value{}
	for round := 0; round < rounds && r.language != nil; round++ {
		for _, n := range nodes {
			if n.loaded && n.live[0].IsNil() {
				n.live[0] = r.find(n, round, round == rounds-1, keys)
			}
		}
	}
	patched := map[unsafe.Pointer]bool{}
	for _, n := range nodes {
		if !n.loaded || !n.patched() {
			continue
		}
		// An edit may have made one of two.
		if n.live[0].IsNil() || n.live[0].Frozen() || patched[n.live[0].Pointer()] {
			r.loseLoaded(n)
		} else {
			patched[n.live[0].Pointer()] = true
			r.queue = append(r.queue, filling{n, context{scripted: true}})
		}
	}
}

// find returns what a node has become, or nil. It takes no second way in the first round.
func (r *restoration) find(n *node, round int, last bool, keys map[unsafe.Pointer][]heap.Value) heap.Value {
	found := r.Roots[0].Journal().Loaded().Value()
	if n.parent != nil {
		found = r.follow(n.parent.live[0], n.step, keys)
	}
	if n.kind == heap.KindFunction {
		return r.loadedFunction(n, found, last)
	}
	if found.Kind() != n.kind && n.otherParent != nil && round > 0 {
		found = r.follow(n.otherParent.live[0], n.otherStep, keys)
	}
	if found.Kind() != n.kind || found.Origin() == nil {
		return heap.Value{}
	}
	return found
}

// loadedFunction may make one, if nothing that loading left refers to it any more and it has no variables of its own.
func (r *restoration) loadedFunction(n *node, found heap.Value, mayMake bool) heap.Value {
	if fn := r.language.LoadedFunction(n.name, n.hint, found); !fn.IsNil() || !mayMake {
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
	case !n.patched():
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
	if n.parent != nil {
		steps = append(steps, heap.Step{Key: heap.String("…")})
	}
	slices.Reverse(steps)
	return spell(steps)
}

const longestPath = 16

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
