package scripting

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// An audit looks over a world that has been loaded, since a save can say that anything holds anything.
//
// Every object belongs to a mod: the one whose code it is or whose loading made it, or else the first
// that is found to hold it. It may refer to what belongs to a mod of its circle, and to what is on offer.
// Any other reference is removed. That is a loss and no corruption, since an edit can end a link,
// and a mod can keep what is no longer on offer.
type audit struct {
	*runtime
	offer
	circles circles
	// private has each mod's globals, tnx and state, which are never on offer.
	private map[*heap.Table]*mod
	// engine has the tables that timers are made of.
	engine map[*heap.Table]bool
	// owners remembers whose each object is, and queued which have been met.
	owners map[unsafe.Pointer]*mod
	queued map[unsafe.Pointer]bool
	// views holds the tables that have been met as views. They wait until all else has its owner.
	queue, views []holding
	losses       []string
	err          error
}

// A holding is an object, and the mod that has it. With no mod, it is the engine's and may hold anything.
type holding struct {
	object   lua51.Value
	mod      *mod
	readOnly bool
}

var errEngineTable = errors.New("it gives a script a table of the engine's")

// Check implements heap.Language.
func (l *language) Check() (losses []string, err error) {
	rt := (*runtime)(l)
	a := &audit{
		runtime: rt, circles: rt.circles(), private: map[*heap.Table]*mod{}, engine: map[*heap.Table]bool{},
		owners: map[unsafe.Pointer]*mod{}, queued: map[unsafe.Pointer]bool{},
	}
	for _, m := range rt.mods {
		a.private[m.globals], a.private[m.tnx.Table()], a.private[m.state] = m, m, m
	}
	for side := range rt.entityState {
		if !a.soundTimers((*heap.Table)(rt.timers[side].root), rt.entityState[side].Journal(), timerDepth) {
			return nil, errors.New("its timers are malformed")
		}
	}
	a.findOffer()
	for side := range rt.entityState {
		a.meetEntities(rt.entityState[side])
	}
	a.drain()
	for _, definition := range rt.app.Game().Mods {
		a.enqueue(holding{object: rt.mods[definition].state.Value(), mod: rt.mods[definition]})
	}
	for _, v := range rt.simulation().Loaded().Entries {
		a.allows(holding{}, v)
	}
	for _, timers := range rt.timers {
		a.meetTimers(timers)
	}
	for a.drain(); len(a.views) > 0; a.views = a.views[1:] {
		a.enqueue(a.views[0])
		a.drain()
	}
	return a.losses, a.err
}

// timerDepth is how far below an agenda the arguments of a timer are.
const timerDepth = 3

// soundTimers reports whether a table of an agenda, and those in it, are plain ones that have no other use.
func (a *audit) soundTimers(t *heap.Table, j *heap.Journal, depth int) bool {
	if a.engine[t] || a.private[t] != nil || t.Journal() != j || t.Origin() != nil || t.Meta != nil {
		return false
	}
	a.engine[t] = true
	for key, v := range t.All() {
		if key.Kind() > heap.KindEntity || depth > 0 && v.Table() != nil && !a.soundTimers(v.Table(), j, depth-1) {
			return false
		}
	}
	return true
}

func (a *audit) meetEntities(states *heap.Table) {
	for key, v := range states.All() {
		t := v.Table()
		if !key.Is(heap.KindEntity) || t == nil || t.Journal() != states.Journal() || !t.Ordered() ||
			t.Origin() != nil || a.engine[t] || a.private[t] != nil || a.queued[v.Pointer()] {
			a.err = errors.New("the state of an entity is not a table of its own")
			return
		}
		a.enqueue(holding{object: v, mod: a.modOf(key)})
	}
}

func (a *audit) meetTimers(s agenda) {
	timers := s.root.Get(keyTimers).Heap().Table()
	if timers == nil {
		return
	}
	for _, v := range timers.All() {
		if timer := v.Table(); timer != nil {
			m := a.modOf(timer.Get(keyOwner.Heap()))
			if !a.allows(holding{mod: m}, timer.Get(keyMethod.Heap())) {
				timer.Set(keyMethod.Heap(), lua51.Nil)
			}
			if args := timer.Get(keyArgs.Heap()); args.Table() != nil {
				a.enqueue(holding{object: args, mod: m})
			}
		}
	}
}

// unknown is in no circle. It has what is kept for an entity or a mod that does not exist.
var unknown = &mod{Mod: &schema.Mod{Name: "(unknown)"}}

// modOf returns the mod that has a name, or that defines an entity. That is nil for a built-in type.
func (a *audit) modOf(v lua51.Value) *mod {
	if m := a.modNamed(v.Text()); m != nil {
		return m
	}
	if v.Is(heap.KindEntity) {
		if e, ok := entityOf(a.resolve(lua51.HandleOf(v))); ok {
			return a.mods[e.Mod]
		}
	}
	return unknown
}

// owner returns the mod that an object is known to belong to, or nil.
func (a *audit) owner(object lua51.Value) *mod {
	if fn := lua51.FunctionOf(object); fn != nil && fn.Proto != nil {
		return a.unitOf[fn.Proto.Unit].mod
	}
	if m := a.private[object.Table()]; m != nil {
		return m
	}
	// What loading made belongs to whoever has the start of the way to it.
	var way []lua51.Value
	m, known := a.owners[object.Pointer()]
	for v := object; !known && v.Origin() != nil; m, known = a.owners[v.Pointer()] {
		way = append(way, v)
		if o := v.Origin(); o.Parent.Table() == a.simulation().Loaded() {
			m = a.runtime.owners[o.Step.Key.Text()]
			break
		}
		v = v.Origin().Parent
	}
	for _, v := range way {
		a.owners[v.Pointer()] = m
	}
	return m
}

func (a *audit) enqueue(h holding) {
	if p := h.object.Pointer(); !a.queued[p] {
		a.queued[p], a.owners[p], a.queue = true, h.mod, append(a.queue, h)
	}
}

// allows reports whether a holder may keep a value, and sees to it that what is in that is looked at.
func (a *audit) allows(holder holding, v lua51.Value) bool {
	object := v.Object()
	if object.IsNil() {
		return !v.Is(heap.KindObject) || a.permit(holder, a.mains[lua51.ClassOf(v)], false)
	}
	t, owner := object.Table(), a.owner(object)
	if t != nil && (a.engine[t] || t.Journal() != nil && !t.Ordered()) {
		a.err = errEngineTable
		return true
	}
	viewed, made := t != nil && (holder.readOnly || v.Is(heap.KindView)), object.Origin() == nil && a.private[t] == nil
	offered := a.shared[object.Pointer()] && !v.Is(heap.KindCell) || viewed && (made || a.visible[object.Pointer()])
	if !a.permit(holder, owner, offered) {
		return false
	}
	switch {
	case owner != nil || !made:
		a.enqueue(holding{object: object, mod: owner})
	case viewed:
		a.views = append(a.views, holding{object, holder.mod, true})
	default:
		a.enqueue(holding{object: object, mod: holder.mod})
	}
	return true
}

// permit notes a loss if it refuses. What is as loading left it owes nothing to the save.
func (a *audit) permit(holder holding, owner *mod, offered bool) bool {
	o := holder.object.Origin()
	if offered || owner == nil || holder.mod == nil || a.circles.linked(holder.mod, owner) || o != nil && !o.Touched() {
		return true
	}
	loss := fmt.Sprintf("mod %s holds something of mod %s, which it neither depends on nor listens to", holder.mod.Name, owner.Name)
	if !slices.Contains(a.losses, loss) {
		a.losses = append(a.losses, loss)
	}
	return false
}

// drain removes from each object in the queue what it may not keep.
func (a *audit) drain() {
	for ; len(a.queue) > 0; a.queue = a.queue[1:] {
		switch h := a.queue[0]; h.object.Kind() {
		case heap.KindTable:
			a.inspectTable(h, h.object.Table())
		case heap.KindCell:
			if cell := h.object.Cell(); !a.allows(h, cell.Value) {
				cell.Set(lua51.Nil)
			}
		default:
			a.inspectFunction(h, h.object.Function())
		}
	}
}

func (a *audit) inspectTable(h holding, t *heap.Table) {
	if !a.allows(h, t.MetaValue()) {
		t.SetMeta(nil)
	}
	var refused []lua51.Value
	for key, v := range t.All() {
		if !a.allows(h, key) || !a.allows(h, v) {
			refused = append(refused, key)
		}
	}
	for _, key := range refused {
		t.Set(key, lua51.Nil)
	}
}

func (a *audit) inspectFunction(h holding, fn *heap.Function) {
	for i, cell := range fn.Cells {
		switch {
		case a.allows(h, cell.Captured()):
		case cell.IsCopy():
			fn.Cells[i] = new(heap.Copy(lua51.Nil))
		default:
			id, keeper := h.object.Identity()
			fn.Cells[i] = new(lua51.Cell)
			keeper.Restore(fn.Cells[i].Ref(), id+uint64(2*i+2), "")
		}
	}
}
