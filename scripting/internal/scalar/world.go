package scalar

import (
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/storage"
)

// A World is the entities and the state that scripts can reach.
type World struct {
	Store *storage.Store
	// Classes is indexed by type.
	Classes []*lua51.Class
	States  States
	// Presences returns, by type, the presence row of the component that a name means in a file. It has nil
	// where that is not optional, or where adding it is more than storage.Entity.SetPresent.
	Presences func(file, name string) []*storage.Row
	// Writable says that the running code may write any field that is not static.
	Writable bool
}

// keeps reports whether a table is state that the running code may write.
func (m *Machine) keeps(t *heap.Table) bool {
	return m.vm.Writable != nil && t.Journal() == m.vm.Writable
}

// short reports whether a value is a string that costs nothing to store in state.
func short(v value) bool {
	return v.Is(heap.KindString) && v.Payload() < limit.BytesPerStoredInstruction
}

// States remembers the own state of simulation entities, by the index of the handle.
type States struct{ known []ownState }

type ownState struct {
	handle storage.Handle
	table  *heap.Table
}

// Find returns what was noted for a handle, or nil.
func (s *States) Find(h storage.Handle) *heap.Table {
	if i := h.Index() / 2; i < len(s.known) && s.known[i].handle == h {
		return s.known[i].table
	}
	return nil
}

// Note remembers the state of an entity that exists, or with nil forgets it. It passes over a
// cosmetic one, whose state can be undone without notice.
func (s *States) Note(h storage.Handle, t *heap.Table) {
	i := h.Index() / 2
	if h.Cosmetic() || t == nil && s.Find(h) == nil {
		return
	}
	if missing := i + 1 - len(s.known); missing > 0 {
		s.known = append(s.known, make([]ownState, missing)...)
	}
	s.known[i] = ownState{h, t}
}
