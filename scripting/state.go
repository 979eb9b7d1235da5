package scripting

import (
	"fmt"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/storage"
)

// A view is a value that stands for a table of state.
type view struct {
	// table is nil for an entity's own state, until the first write makes it.
	table *heap.Table
	owner storage.Handle
	// readOnly is for another mod's state.
	readOnly bool
	// main is set for the self of a main script, whose members are in front of its state.
	main *mod
}

// states is the runtime as a lua51.State.
type states runtime

func (s *states) view(v lua51.Value) view {
	rt := (*runtime)(s)
	if t := v.Table(); t != nil {
		return view{table: t}
	}
	if t := lua51.Viewed(v); t != nil {
		return view{table: t, readOnly: true}
	}
	if m := rt.mains[lua51.ClassOf(v)]; m != nil {
		return view{table: m.state, main: m}
	}
	return view{table: rt.stateOf(lua51.HandleOf(v)), owner: lua51.HandleOf(v)}
}

func (rt *runtime) statesOf(h storage.Handle) *heap.Table {
	if h.Cosmetic() {
		return rt.entityState[1]
	}
	return rt.entityState[0]
}

// stateOf returns an entity's own state, or nil if it has none.
func (rt *runtime) stateOf(h storage.Handle) *heap.Table {
	t := rt.world.States.Find(h)
	if t == nil {
		t = rt.statesOf(h).Get(heap.Handle(h)).Table()
		if _, exists := rt.store.Lookup(h); exists { // A test can hold the state of one that has gone.
			rt.world.States.Note(h, t)
		}
	}
	return t
}

// forget drops the state of a destroyed entity.
func (rt *runtime) forget(h storage.Handle) {
	if states := rt.statesOf(h); states.Hashed() {
		states.Set(heap.Handle(h), lua51.Nil)
		rt.world.States.Note(h, nil)
	}
}

func (rt *runtime) journalOf(v view) *heap.Journal {
	if v.table != nil {
		return v.table.Journal()
	}
	return rt.statesOf(v.owner).Journal()
}

// made returns the table of a view, making it if need be.
func (rt *runtime) made(v view) *heap.Table {
	if v.table == nil {
		v.table = rt.stateOf(v.owner) // Storing it in itself has just made it.
	}
	if v.table == nil {
		v.table = rt.journalOf(v).NewTable(0)
		rt.statesOf(v.owner).Set(heap.Handle(v.owner), v.table.Value())
	}
	return v.table
}

func (rt *runtime) isSimulation(j *heap.Journal) bool { return j == rt.entityState[0].Journal() }

// Index implements lua51.State.
func (s *states) Index(t, key lua51.Value) (found lua51.Value) {
	v := s.view(t)
	var member lua51.Value
	if v.main != nil && key.Is(heap.KindString) {
		if member = v.main.main.members[key.Text()].value; member.Is(heap.KindFunction) {
			return member
		}
	}
	if v.table != nil {
		found = (*runtime)(s).luaValue(v.table.Get(key), v.readOnly)
	}
	if found.IsNil() { // Any other member is a default, which state can override.
		return member
	}
	return found
}

// SetIndex implements lua51.State.
func (s *states) SetIndex(t, key, value lua51.Value) {
	rt, v := (*runtime)(s), s.view(t)
	if v.main != nil {
		if _, hides := v.main.main.method(key.Text()); hides && key.Is(heap.KindString) {
			rt.vm.Raise(fmt.Sprintf("cannot assign to self.%s: it would hide the method of that name", key.Text()), "give the value another name")
		}
	}
	im := importer{rt: rt, journal: rt.writableJournal(v)}
	key, value = im.key(key), im.value(value)
	im.finish()
	if value.IsNil() && v.table == nil {
		return
	}
	table := rt.made(v)
	cost := limit.StoreCost
	if !key.Is(heap.KindString) && !value.IsNil() && table.Get(key).IsNil() && !key.Equal(lua51.Integer(table.Prefix()+1)) {
		cost += limit.NewKeyCost
	}
	table.Set(key, value)
	rt.vm.Charge(cost)
}

// Move implements lua51.State, so that a destroyed entity does not become a hole.
func (s *states) Move(t lua51.Value, from, to int) {
	v := s.view(t)
	(*runtime)(s).writableJournal(v)
	if v.table != nil {
		v.table.SetItem(to, v.table.Item(from))
	}
}

// writableJournal returns the journal of a view, unless the running code may not write to it.
func (rt *runtime) writableJournal(v view) *heap.Journal {
	if v.readOnly {
		rt.vm.Raise("cannot write to another mod's state", `call a function that the mod provides, from require("mod:file")`)
	}
	rt.requireWriter("write to state")
	journal := rt.journalOf(v)
	if rt.running.cosmetic && rt.isSimulation(journal) {
		rt.requireSimulation("write to the simulation's state")
	}
	return journal
}

// Len implements lua51.State.
func (s *states) Len(t lua51.Value) int {
	if table := s.view(t).table; table != nil {
		return table.Prefix()
	}
	return 0
}

// Next implements lua51.State. It passes over a stale entity, which reads as nil.
func (s *states) Next(t, key lua51.Value) (_, value lua51.Value) {
	rt, v := (*runtime)(s), s.view(t)
	if key.Kind() > heap.KindEntity {
		rt.vm.Raise("invalid key to 'next'", "")
	}
	for v.table != nil {
		if key, value = v.table.NextSorted(key); key.IsNil() {
			break
		}
		if seen := rt.luaValue(value, v.readOnly); !seen.IsNil() {
			return rt.luaKey(key), seen
		}
		rt.vm.Charge(1)
	}
	return lua51.Nil, lua51.Nil
}

// warnOfShortLoop warns once of each ipairs that a destroyed entity ends early.
func (rt *runtime) warnOfShortLoop() {
	chunk, line := rt.vm.Where()
	if place := (diag.Pos{File: chunk, Line: line}); !rt.shortLoops[place] {
		rt.shortLoops[place] = true
		rt.app.Log().Warn().Int64("tick", int64(rt.app.Tick())).Str("at", rt.position(chunk, line, 0).String()).
			Str("hint", "use pairs, which goes on past it, or remove the entity from the list when it is destroyed").
			Msg("ipairs stops at a destroyed entity, and misses the rest of the list")
	}
}

// luaValue returns a value of state as a script sees it.
func (rt *runtime) luaValue(v heap.Value, readOnly bool) lua51.Value {
	switch {
	case v.IsHandle():
		return rt.resolve(lua51.HandleOf(v))
	case readOnly && v.Table() != nil:
		return lua51.View(v.Table())
	}
	return v
}

// luaKey is luaValue for a key, which cannot be nil. A stale entity is therefore one
// that is not alive, with which the script can remove the key.
func (rt *runtime) luaKey(key heap.Value) lua51.Value {
	if v := rt.luaValue(key, false); !v.IsNil() {
		return v
	}
	return rt.gone.lua.Entity(lua51.HandleOf(key))
}
