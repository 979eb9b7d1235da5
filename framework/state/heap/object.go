package heap

import "unsafe"

// A header starts every object that a journal can keep: a Table, a Cell or a Function.
type header struct {
	guard *Guard
	// stamp is the last epoch in which a kept object was made or written.
	stamp epoch
	// id is 0 until state refers to the object. It comes from the place and the tick in
	// which that happened, so it is the same in every run, and it is saved.
	id uint64
}

// header returns nil for a value that refers to no such object.
func (v Value) header() *header {
	if kind := v.Kind(); kind < KindTable || kind == KindObject || kind > KindCell {
		return nil
	}
	return (*header)(v.p)
}

// A Guard is what stands between an object and a write: a journal, or a reason to refuse.
type Guard struct {
	journal *Journal
	why     string
	// keeper is the journal whose state has the object, even if it is frozen.
	keeper *Journal
	// origin is set for the guard of one object that loading made.
	origin *Origin
}

// Frozen returns a guard for objects that may not be written, and says why not.
func Frozen(why string) *Guard { return &Guard{why: why} }

// Free reports whether the object is neither frozen nor kept.
func (h *header) Free() bool { return h.guard == nil }

// Journal returns the journal that keeps the object, or nil.
func (h *header) Journal() *Journal {
	if h.guard == nil {
		return nil
	}
	return h.guard.journal
}

// Keeper is Journal, but for a frozen object that state refers to it returns that state's.
func (h *header) Keeper() *Journal {
	if h.guard == nil {
		return nil
	}
	return h.guard.keeper
}

// Freeze gives a free object a guard from Frozen.
func (h *header) Freeze(g *Guard) {
	if h.guard == nil {
		h.guard = g
	}
}

// WhyFrozen returns the reason that the object was frozen with, or "".
func (h *header) WhyFrozen() string {
	if h.guard == nil {
		return ""
	}
	return h.guard.why
}

// Identity returns what tells an object from the others in state, and the journal of that state.
func (v Value) Identity() (id uint64, keeper *Journal) { return v.header().id, v.header().Keeper() }

// Frozen reports whether the value refers to an object that is.
func (v Value) Frozen() bool { return v.header() != nil && v.header().WhyFrozen() != "" }

// SetID is for a root, and for an object that comes from a save.
func (h *header) SetID(id uint64) { h.id = id }

// A Cell is a variable that closures have captured.
type Cell struct {
	header
	// Value may be assigned only while the cell is free.
	Value Value
}

var copyGuard = Frozen("it is never assigned")

// Copy returns a cell that is only a value. It stands for a variable that is never
// assigned, of which each closure may have its own.
func Copy(v Value) Cell { return Cell{header{guard: copyGuard}, v} }

// IsCopy reports whether the cell came from Copy.
func (c *Cell) IsCopy() bool { return c.guard == copyGuard }

// Ref returns the cell as a value, which scripts never see.
func (c *Cell) Ref() Value { return Ref(KindCell, unsafe.Pointer(c), 0) }

// Captured returns what a closure has of the variable: the cell, or the value of a Copy.
func (c *Cell) Captured() Value {
	if c.IsCopy() {
		return c.Value
	}
	return c.Ref()
}

// Cell returns the cell, or nil for another kind.
func (v Value) Cell() *Cell {
	if !v.Is(KindCell) {
		return nil
	}
	return (*Cell)(v.p)
}

// Set assigns to a cell that is not frozen.
func (c *Cell) Set(v Value) {
	if j := c.Journal(); j != nil && c.stamp&^1 != j.epoch {
		c.stamp = j.epoch
		j.note(&c.header, change{key: c.Ref(), old: c.Value})
	}
	c.Value = v
}

// A Function is what the heap knows of one. A language's own type starts with it.
type Function struct {
	header
	Cells []*Cell
}

// Function returns the function, or nil for another kind.
func (v Value) Function() *Function {
	if !v.Is(KindFunction) {
		return nil
	}
	return (*Function)(v.p)
}

// View returns a second value for a table, to which a language can give other rules.
func (t *Table) View() Value { return Ref(KindView, unsafe.Pointer(t), 0) }

// Viewed returns the table of a View, or nil.
func (v Value) Viewed() *Table {
	if !v.Is(KindView) {
		return nil
	}
	return (*Table)(v.p)
}

// Object returns the table, cell or function that a value refers to, or else nil.
func (v Value) Object() Value {
	if t := v.Viewed(); t != nil {
		return t.Value()
	}
	if v.header() == nil {
		return Value{}
	}
	return v
}

// Refs yields the values in an object, other than numbers and strings. The order is that of Next.
func (v Value) Refs(yield func(Value) bool) {
	each := func(v Value) bool { return v.Kind() < KindEntity || yield(v) }
	switch t := v.Table(); {
	case t != nil:
		if t.Meta != nil && !yield(t.Meta.Value()) {
			return
		}
		for _, item := range t.items {
			if !each(item) {
				return
			}
		}
		for key, value := range t.Entries {
			if !each(key) || !each(value) {
				return
			}
		}
	case v.Is(KindCell):
		each(v.Cell().Value)
	case v.Is(KindFunction):
		for _, c := range v.Function().Cells {
			if !each(c.Captured()) {
				return
			}
		}
	}
}
