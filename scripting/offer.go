package scripting

import (
	"unsafe"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// An offer is what any mod can get from another with no link to it.
type offer struct {
	// visible has all that tnx.mods shows. Its tables can be had as views.
	visible map[unsafe.Pointer]bool
	// shared has the functions among that, the state, timers and methods of entities, and all that those reach.
	shared map[unsafe.Pointer]bool
}

func (a *audit) findOffer() {
	a.offer = offer{map[unsafe.Pointer]bool{}, map[unsafe.Pointer]bool{}}
	// Any mod may have put anything of its own on an entity.
	share := a.sharer(nil)
	for side, states := range a.entityState {
		share.Walk(states.Value())
		for owner, v := range a.timers[side].values {
			if owner.Is(heap.KindEntity) {
				share.Walk(v)
			}
		}
	}
	for _, m := range a.mods {
		a.findOfferOf(m)
	}
}

func (a *audit) findOfferOf(m *mod) {
	share := a.sharer(m)
	for _, c := range a.classes {
		for _, member := range c.construct.members {
			if member.mod == m.Mod {
				share.Walk(member.value)
			}
		}
	}
	show := heap.Walker{
		Follow: func(v lua51.Value) bool { return v.Table() == m.state || a.canOffer(m, v.Object()) },
		Enter: func(object lua51.Value) bool {
			a.visible[object.Pointer()] = true
			if object.Is(heap.KindFunction) {
				share.Walk(object)
			}
			return object.Is(heap.KindTable)
		},
	}
	show.Walk(m.state.Value())
}

// sharer returns a walker that notes as shared what a mod, or with nil any mod, can offer.
func (a *audit) sharer(m *mod) *heap.Walker {
	return &heap.Walker{
		Follow: func(v lua51.Value) bool { return !v.Is(heap.KindView) && a.canOffer(m, v.Object()) },
		Enter: func(object lua51.Value) bool {
			a.shared[object.Pointer()] = true
			return true
		},
	}
}

// canOffer keeps a mod from gaining the right to something by offering it itself.
func (a *audit) canOffer(m *mod, object lua51.Value) bool {
	owner := a.owner(object)
	return a.private[object.Table()] == nil && (m == nil || owner == nil || a.circles.linked(m, owner))
}
