package scalar

import (
	"unsafe"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// Sweep is Hook for each ticking entity of a chunk that passes the filter, with that and dt as the arguments.
// It calls begin before each.
func (m *Machine) Sweep(fn *lua51.Function, context *ir.Context, chunk *storage.Chunk, filter storage.Filter, dt value, begin func(storage.Entity)) {
	defer func(outer storage.Entity) { m.self = outer }(m.self)
	vm, class, ticking, base := m.vm, context.Subject.Class, chunk.Ticking(), m.free()
	outer, top, p := vm.Room, m.top, m.program(fn, context, vm.Room)
	room := vm.Take(outer, fn.Proto, 2)
	var ahead lookahead
	m.reserve(base)
	vm.Enter(m)
	for lane := ticking.Next(0); lane >= 0; lane = ticking.Next(lane + 1) {
		if filter != nil && !filter.Passes(chunk.Entity(lane)) {
			continue
		}
		if handles := chunk.Handles(); len(m.world.States.known) >= leastUncached && lane+lead < len(handles) {
			ahead.advance(m.world.States.Find(handles[lane+lead]))
		}
		m.self = chunk.Entity(lane)
		begin(m.self)
		args := m.stack[base : base+2]
		args[0], args[1] = class.Entity(m.self.Handle()), dt
		if p != nil && p.Dependent.Dropped() {
			p = m.program(fn, context, outer)
		}
		if p == nil {
			m.elsewhere(fn, args)
		} else {
			m.push(fn, p, base, len(args), toGo, room)
			m.execute()
		}
	}
	vm.Leave()
	vm.Room, m.top = outer, top
}

const (
	// leastUncached is about how many entities' state it takes to overflow a core's cache.
	leastUncached = 2000
	// A lookahead fetches the state of the entity that is lead lanes on. It goes one table
	// deeper at each of the next entities, and follows no more than breadth tables at each depth.
	lead, breadth = 4, 3
)

// A lookahead hides the cache misses of a sweep through entities' own state.
type lookahead struct {
	header, state *heap.Table
	children      [breadth]*heap.Table
}

func (a *lookahead) advance(state *heap.Table) {
	for _, child := range a.children {
		if child != nil && len(child.Items()) > 0 {
			if first := child.Items()[0].Table(); first != nil {
				prefetch(unsafe.Pointer(first))
			}
		}
	}
	a.children = [breadth]*heap.Table{}
	if a.state != nil {
		n := 0
		for _, v := range a.state.Slots() {
			if child := v.Table(); child != nil && n < breadth {
				prefetch(unsafe.Pointer(child))
				a.children[n] = child
				n++
			}
		}
	}
	a.state = a.header
	if a.state != nil {
		prefetch(unsafe.Pointer(unsafe.SliceData(a.state.Slots())))
	}
	a.header = state
	if state != nil {
		prefetch(unsafe.Pointer(state))
	}
}
