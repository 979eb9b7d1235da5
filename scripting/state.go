package scripting

import (
	"cmp"
	"fmt"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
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
	if t := v.Viewed(); t != nil {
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

// uncacheState is for an entity whose state an undo has taken away or given back.
func (rt *runtime) uncacheState(owner lua51.Value) { rt.world.States.Note(lua51.HandleOf(owner), nil) }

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
		if _, exists := rt.store.Lookup(v.owner); !exists && rt.vm.Persistent() {
			entity{class: rt.gone, handle: v.owner}.requireExists()
		}
		v.table = rt.ordered(rt.journalOf(v).NewTable(0))
		rt.statesOf(v.owner).Attach(heap.Handle(v.owner), v.table)
		rt.statesOf(v.owner).Set(heap.Handle(v.owner), v.table.Value())
	}
	return v.table
}

// ordered prepares a new table of state for api 2 to see, if any mod has that.
func (rt *runtime) ordered(t *heap.Table) *heap.Table {
	if rt.vm.Persistent() {
		t.Restyle(heap.Ordered)
	}
	return t
}

func (rt *runtime) isSimulation(j *heap.Journal) bool { return j == rt.simulation() }

// Index implements lua51.State.
func (s *states) Index(t, key lua51.Value) (found lua51.Value) {
	v := s.view(t)
	var member lua51.Value
	if v.main != nil && key.Is(heap.KindString) {
		member = v.main.main.current(key.Text()).value
		if member.Is(heap.KindFunction) {
			return member
		}
	}
	if v.readOnly && key.Is(heap.KindView) {
		key = key.Object()
	}
	if v.table != nil {
		found = (*runtime)(s).luaValue(v.table.Get(key), v.readOnly)
	}
	if found.IsNil() { // Any other member is a default, which state can override.
		return member
	}
	return found
}

// Through implements lua51.State.
func (s *states) Through(t, v lua51.Value) lua51.Value {
	return (*runtime)(s).luaValue(v, s.view(t).readOnly)
}

// Table implements lua51.State.
func (s *states) Table(t lua51.Value) *heap.Table { return s.view(t).table }

// SetIndex implements lua51.State.
func (s *states) SetIndex(t, key, value lua51.Value) {
	rt, v := (*runtime)(s), s.view(t)
	if v.main != nil && key.Is(heap.KindString) {
		if v.main.main.current(key.Text()).value.Is(heap.KindFunction) {
			rt.vm.Raise(fmt.Sprintf("cannot assign to self.%s: it would hide the method of that name", key.Text()), "give the value another name")
		}
	}
	journal, ordinary := rt.writableJournal(v, key), rt.vm.Ordinary()
	key, value = rt.detached(key), rt.detached(value)
	if !ordinary {
		im := importer{rt: rt, journal: journal}
		key, value = im.key(key), im.value(value)
		im.finish()
	}
	if value.IsNil() && v.table == nil {
		return
	}
	table := rt.made(v)
	if ordinary {
		rt.refuseForeign(rt.vm.Keep(table, key, value))
		return
	}
	if inner := value.Table(); inner != nil {
		table.Attach(key, inner)
	}
	rt.vm.Store(table, key, value)
}

// SetMeta implements lua51.State.
func (s *states) SetMeta(t lua51.Value, meta *heap.Table) {
	rt, v := (*runtime)(s), s.view(t)
	journal, table := rt.writableJournal(v, lua51.Nil), rt.made(v)
	if meta != nil {
		meta = rt.detached(meta.Value()).Table()
		rt.refuseForeign(rt.vm.Adopt(journal, table.Value(), lua51.Nil, meta.Value()))
	}
	table.SetMeta(meta)
}

// SetCell implements lua51.State.
func (s *states) SetCell(c *lua51.Cell, v lua51.Value) {
	rt := (*runtime)(s)
	rt.requireOwn(c.Journal(), nil, lua51.Nil)
	v = rt.detached(v)
	rt.refuseForeign(rt.vm.Adopt(c.Journal(), c.Ref(), lua51.Nil, v))
	c.Set(v)
}

// refuseForeign raises the error for what lua51.VM.Adopt has returned, if there is any.
func (rt *runtime) refuseForeign(foreign lua51.Value) {
	if foreign.IsNil() {
		return
	}
	switch e, isEntity := entityOf(rt.resolve(lua51.HandleOf(foreign))); {
	case !foreign.Object().IsNil():
		rt.vm.Raise("cannot keep this in the simulation's state: it holds a table, a function or a variable that a cosmetic entity has",
			"give the cosmetic entity a copy, or keep the value in the simulation first")
	case isEntity:
		e.refuseCosmetic("a table, a variable or a timer that lasts")
	default:
		rt.vm.Raise("cannot keep a cosmetic entity in the simulation's state", "")
	}
}

// Move implements lua51.State, so that a destroyed entity does not become a hole.
func (s *states) Move(t lua51.Value, from, to int) {
	v := s.view(t)
	(*runtime)(s).writableJournal(v, lua51.Nil)
	if v.table != nil {
		v.table.SetItem(to, v.table.Item(from))
	}
}

// writableJournal returns the journal of a view, unless the running code may not write to it.
func (rt *runtime) writableJournal(v view, key lua51.Value) *heap.Journal {
	if v.readOnly {
		rt.vm.Raise("cannot write to another mod's state", `call a function that the mod provides, from require("mod:file")`)
	}
	journal := rt.journalOf(v)
	if rt.running.cosmetic && rt.vm.Ordinary() {
		rt.requireOwn(journal, cmp.Or(v.table, rt.statesOf(v.owner)), key)
	}
	rt.requireWriter("write to state")
	if rt.running.cosmetic && rt.isSimulation(journal) {
		rt.requireSimulation("write to the simulation's state")
	}
	return journal
}

// requireOwn refuses a write to a table, or with nil to a variable, by code that may not change the journal's state.
func (rt *runtime) requireOwn(j *heap.Journal, t *heap.Table, key lua51.Value) {
	const state = "globals, a file's locals and all that they hold are part of the simulation; "
	switch a := rt.running; {
	case a.client && rt.isSimulation(j):
		rt.requireSimulation(rt.vm.DescribeWrite(t, key))
	case a.readOnly:
		rt.vm.Raise(a.name+" only looks at the world, and cannot "+rt.vm.DescribeWrite(t, key),
			state+"change it in update or as the file loads, or declare it with local inside "+a.name)
	case a.cosmetic && rt.isSimulation(j):
		rt.vm.Raise(a.entity.Name+" is cosmetic, and cannot "+rt.vm.DescribeWrite(t, key),
			state+"keep the value, or a copy of the table, in self.state, change it as the file loads, or "+promote(a.entity.Name))
	}
}

// Len implements lua51.State.
func (s *states) Len(t lua51.Value) int {
	switch table := s.view(t).table; {
	case table == nil:
		return 0
	case s.inOrder(table):
		return table.Len()
	default:
		return table.Prefix()
	}
}

// inOrder reports whether the running file sees a table's own length and order.
func (s *states) inOrder(t *heap.Table) bool {
	return t.Journal() == nil || t.Ordered() && s.vm.Ordinary()
}

// Next implements lua51.State. Under api 1 it passes over a stale entity, which reads as nil.
func (s *states) Next(t, key lua51.Value) (_, value lua51.Value) {
	rt, v := (*runtime)(s), s.view(t)
	if key.Kind() > heap.KindEntity && !rt.vm.Persistent() {
		rt.vm.Raise("invalid key to 'next'", "")
	}
	if v.table == nil {
		return lua51.Nil, lua51.Nil
	}
	if v.readOnly && key.Is(heap.KindView) && v.table.Get(key).IsNil() {
		key = key.Object()
	}
	if s.inOrder(v.table) {
		key, value = v.table.Next(key)
	} else {
		key, value = rt.nextSorted(v.table, key)
	}
	return rt.viewOf(rt.luaKey(key), v.readOnly), rt.luaValue(value, v.readOnly)
}

func (rt *runtime) nextSorted(t *heap.Table, after lua51.Value) (key, value lua51.Value) {
	const manyStale = 8
	key, stale := after, 0
	if after.IsNil() {
		key = t.Bookmark()
		if !key.IsNil() {
			value, stale = t.Get(key), manyStale
		}
	}
	for ; rt.luaValue(value, false).IsNil(); stale++ {
		key, value = t.NextSorted(key)
		if key.IsNil() {
			break
		}
		rt.vm.Hasten(1)
	}
	if after.IsNil() && stale >= manyStale && !key.IsNil() {
		t.SetBookmark(key)
	}
	return key, value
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

// luaValue returns a value of state as the running file sees it.
func (rt *runtime) luaValue(v heap.Value, readOnly bool) lua51.Value {
	switch {
	case !v.Is(heap.KindEntity):
		return rt.viewOf(v, readOnly)
	case rt.vm.Ordinary():
		return rt.luaKey(v)
	}
	return rt.classic(v)
}

// viewOf makes a value read-only, if need be.
func (rt *runtime) viewOf(v heap.Value, readOnly bool) lua51.Value {
	if readOnly && lua51.IsTable(v) {
		if t := (*states)(rt).view(v).table; t != nil {
			return t.View()
		}
	}
	return v
}

// classic returns a value of state as api 1 sees it, to which a stale entity is nil.
func (rt *runtime) classic(v heap.Value) lua51.Value {
	if v.Is(heap.KindEntity) {
		return rt.resolve(lua51.HandleOf(v))
	}
	return v
}

// luaKey is for a key, which cannot be nil. A stale entity is therefore one that is not
// alive, with which the script can remove the key.
func (rt *runtime) luaKey(key heap.Value) lua51.Value {
	if !key.IsHandle() {
		return key
	}
	if v := rt.resolve(lua51.HandleOf(key)); !v.IsNil() {
		return v
	}
	return rt.gone.lua.Entity(lua51.HandleOf(key))
}
