package scripting

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// A save can say that any table holds any other, so one that has been tampered with could give a mod
// what is another's. Mods can hand each other anything if one depends on the other or listens to its
// events. Those that are joined in that way, even through others, are a circle. All share the state
// of entities.

// circles returns the first mod of each one's circle.
func (rt *runtime) circles() map[*mod]*mod {
	neighbours, byName := map[*mod][]*mod{}, map[string]*mod{}
	for _, m := range rt.mods {
		byName[m.Name] = m
	}
	for _, m := range rt.mods {
		join := func(other *mod) {
			if other != nil {
				neighbours[m], neighbours[other] = append(neighbours[m], other), append(neighbours[other], m)
			}
		}
		for _, d := range m.Depends {
			join(rt.mods[d])
		}
		for name := range m.main.extend().members {
			if sender, _, qualified := strings.Cut(strings.TrimPrefix(name, "on_"), ":"); qualified {
				join(byName[sender])
			}
		}
	}
	circles := map[*mod]*mod{}
	for _, definition := range rt.app.Game().Mods {
		first := rt.mods[definition]
		for queue := []*mod{first}; len(queue) > 0; queue = queue[1:] {
			if circles[queue[0]] == nil {
				circles[queue[0]], queue = first, append(queue, neighbours[queue[0]]...)
			}
		}
	}
	return circles
}

// An audit walks what scripts can reach, for one circle after another.
type audit struct {
	*runtime
	circles map[*mod]*mod
	// private has each mod's globals, tnx and state, which are not for the state of a stranger's entities.
	private map[*heap.Table]*mod
	// loadedBy remembers the owner of each object that loading made.
	loadedBy map[*heap.Origin]*mod
	// holders has the circle that holds each object, or nil for one that any mod could have found in an entity's state.
	holders map[unsafe.Pointer]*mod
	err     error
}

// Check implements heap.Language.
func (l *language) Check() error {
	rt := (*runtime)(l)
	a := &audit{runtime: rt, circles: rt.circles(), private: map[*heap.Table]*mod{}, loadedBy: map[*heap.Origin]*mod{}, holders: map[unsafe.Pointer]*mod{}}
	roots := map[*mod][]lua51.Value{}
	for _, m := range rt.mods {
		a.private[m.globals], a.private[m.tnx.Table()], a.private[m.state] = m, m, m
		roots[a.circles[m]] = append(roots[a.circles[m]], m.state.Value())
	}
	for name, v := range rt.simulation().Loaded().Entries {
		if m := rt.owners[name.Text()]; m != nil {
			roots[a.circles[m]] = append(roots[a.circles[m]], v)
		}
	}
	public := map[*mod][]lua51.Value{}
	for side := range rt.entityState {
		for key, v := range rt.entityState[side].All() {
			circle := a.circleOf(key)
			if v.Table() == nil {
				return errors.New("the state of an entity is not a table")
			}
			public[circle] = append(public[circle], v)
		}
		for owner, v := range rt.timers[side].values {
			if m := rt.modNamed(owner.Text()); m != nil {
				roots[a.circles[m]] = append(roots[a.circles[m]], v)
			} else {
				public[a.circleOf(owner)] = append(public[a.circleOf(owner)], v)
			}
		}
	}
	for circle, values := range public {
		a.walkPublic(circle, values)
	}
	for _, definition := range rt.app.Game().Mods {
		a.walk(rt.mods[definition], roots[rt.mods[definition]])
	}
	return a.err
}

// circleOf returns that of the mod which defines an entity, or nil.
func (a *audit) circleOf(v lua51.Value) *mod {
	if !v.Is(heap.KindEntity) {
		return nil
	}
	if e, ok := entityOf(a.resolve(lua51.HandleOf(v))); ok {
		return a.circles[a.mods[e.Mod]]
	}
	return nil
}

// owner returns the mod whose code a function has, or whose loading made an object, or nil.
func (a *audit) owner(v lua51.Value) *mod {
	if fn := lua51.FunctionOf(v); fn != nil && fn.Proto != nil {
		return a.unitOf[fn.Proto.Unit].mod
	}
	o := v.Origin()
	if o == nil {
		return cmp.Or(a.private[v.Table()], a.mains[lua51.ClassOf(v)])
	}
	m, known := a.loadedBy[o]
	if !known {
		if parent := o.Parent.Origin(); parent == nil || parent.Parent.IsNil() {
			m = a.owners[o.Step.Key.Text()]
		} else {
			m = a.owner(o.Parent)
		}
		a.loadedBy[o] = m
	}
	return m
}

func (a *audit) refuse(circle, owner *mod) {
	if a.err == nil && circle != nil && owner != nil && a.circles[owner] != circle {
		a.err = fmt.Errorf("it gives mod %s what belongs to mod %s, which it neither depends on nor listens to", circle.Name, owner.Name)
	}
}

// enter refuses a table that no script can have: one of a plugin's, or of the engine's.
func (a *audit) enter(object lua51.Value) {
	if t := object.Table(); t != nil && t.Journal() != nil && !t.Ordered() {
		a.err = cmp.Or(a.err, errors.New("it gives a script a table of the engine's"))
	}
}

// walkPublic is for the state of a circle's entities. Only its own code can look into a function.
func (a *audit) walkPublic(circle *mod, values []lua51.Value) {
	var functions []lua51.Value
	w := heap.Walker{Follow: func(v lua51.Value) bool {
		if circle != nil && (a.private[v.Table()] != nil || v.Is(heap.KindObject)) {
			a.refuse(circle, cmp.Or(a.private[v.Table()], a.mains[lua51.ClassOf(v)]))
		}
		return !v.Is(heap.KindView)
	}, Enter: func(object lua51.Value) bool {
		a.enter(object)
		a.holders[object.Pointer()] = nil
		if object.Is(heap.KindFunction) && circle != nil {
			functions = append(functions, object)
			return false
		}
		return a.private[object.Table()] == nil
	}}
	for _, v := range values {
		w.Walk(v)
	}
	if len(functions) > 0 {
		a.walkPublic(nil, functions)
	}
}

func (a *audit) walk(circle *mod, roots []lua51.Value) {
	w := heap.Walker{Follow: func(v lua51.Value) bool {
		if holder, met := a.holders[v.Pointer()]; v.Is(heap.KindView) || met && holder == nil && a.circles[a.owner(v)] != circle {
			return false
		}
		a.refuse(circle, a.owner(v))
		return true
	}, Enter: func(object lua51.Value) bool {
		a.enter(object)
		if object.Origin() != nil {
			return a.circles[a.owner(object)] == circle
		}
		holder, met := a.holders[object.Pointer()]
		a.refuse(circle, holder)
		if !met {
			a.holders[object.Pointer()] = circle
		}
		return true
	}}
	for _, v := range roots {
		w.Walk(v)
	}
}
