package lua51

import (
	"unsafe"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/storage"
)

// A Class is what a kind of host object has in common. The objects themselves are only
// numbers: for an entity and for its components, the entity's handle.
type Class struct {
	// Object handles whatever Member does not answer. It is nil if the objects are State's.
	Object Object
	// Type is that of the entities, if they have one.
	Type *storage.Type
	// Name identifies the class in a save.
	Name string
	// Constant returns a Scripted member, if the oracle lets it be taken for a constant.
	Constant func(name string, constant heap.Oracle) (Value, bool)

	// Ordinary, if set, likewise returns a method that is no Member because only files with api 2 see it.
	Ordinary func(name string, constant heap.Oracle) (Value, bool)
	// members is open-addressed by the ID of the name, and is kept sparse enough that most take one probe.
	members []Member
	count   int
}

// An Object gives the meaning of the objects of a Class. Get and Set may raise an error.
// They must not call back into Lua, and Get must have no effect that a script could see.
type Object interface {
	Get(self Value, name string) Value
	Set(self Value, name string, v Value)
	String(self Value) string
}

// A MemberKind says what reading a member gives.
type MemberKind uint8

// The kinds of member.
const (
	// Constant is Member.Value, such as a method.
	Constant MemberKind = iota
	// Part is the object of class Member.Part that has the same number, such as a component.
	Part
	// ID is the object's number.
	ID
	// Field is the entity's cell in Member.Row, if the entity exists and has the row's component.
	Field
	// OwnState is the entity's table of state, which the Object finds.
	OwnState
	// Scripted is a method or constant that a script can change. Class.Constant says whether it has.
	Scripted
)

// A Member is something that every object of a Class has. Reading it without going
// through the Object must give the same result.
type Member struct {
	Name  *heap.Name
	Kind  MemberKind
	Value Value
	Part  *Class
	Row   *storage.Row
	// Enum holds the strings that the cells of an enum stand for.
	Enum []Value
}

// PlainFloat reports whether the member is a field of float32 that every entity of the class has.
func (m *Member) PlainFloat() bool {
	return m.Kind == Field && m.Row.Kind() == storage.KindFloat && m.Row.Presence() == nil
}

// Add gives the class a member, or replaces one.
func (c *Class) Add(m Member) {
	const sparseness = 4
	if sparseness*(c.count+1) > len(c.members) {
		old := c.members
		c.members = make([]Member, max(2*len(old), 2*sparseness))
		for _, kept := range old {
			if kept.Name != nil {
				*c.probe(kept.Name) = kept
			}
		}
	}
	place := c.probe(m.Name)
	if place.Name == nil {
		c.count++
	}
	*place = m
}

func (c *Class) probe(name *heap.Name) *Member {
	for i := name.ID; ; i++ {
		if m := &c.members[i&(len(c.members)-1)]; m.Name == name || m.Name == nil {
			return m
		}
	}
}

// Member returns the member of a name, or nil.
func (c *Class) Member(name *heap.Name) *Member {
	if c.count > 0 {
		if m := c.probe(name); m.Name != nil {
			return m
		}
	}
	return nil
}

// Entity returns an entity of the class.
func (c *Class) Entity(h storage.Handle) Value {
	return heap.Ref(heap.KindEntity, unsafe.Pointer(c), uint64(h))
}

// New returns any other object of the class.
func (c *Class) New(h storage.Handle) Value {
	return heap.Ref(heap.KindObject, unsafe.Pointer(c), uint64(h))
}

// Holds reports whether v is an object of the class.
func (c *Class) Holds(v Value) bool { return v.Pointer() == unsafe.Pointer(c) }

// ClassOf returns the class of an entity or another object, or nil.
func ClassOf(v Value) *Class {
	if !v.Is(heap.KindObject) && !v.Is(heap.KindEntity) || v.IsHandle() {
		return nil
	}
	return (*Class)(v.Pointer())
}

// HandleOf returns the number of an entity or another object.
func HandleOf(v Value) storage.Handle { return storage.Handle(v.Payload()) }

func objectOf(v Value) Object {
	if c := ClassOf(v); c != nil {
		return c.Object
	}
	return nil
}

// State gives the meaning of the values that scripts cannot tell from tables, apart from their
// metatables: tables that a journal keeps, views, and objects whose class has no Object.
//
// Reading a kept table without going through Index must give the same result, unless that is a
// heap.Handle, or any entity if the VM is Mixed. SetIndex is never given a nil or NaN key. Next
// returns nil at the end.
type State interface {
	Index(t, key Value) Value
	SetIndex(t, key, v Value)
	Len(t Value) int
	Next(t, key Value) (k, v Value)
	// Move copies an item of a list, even one that reads as nil.
	Move(t Value, from, to int)

	// The rest are only for a Persistent VM.

	// Table returns the table that a view or an object stands for, or nil if that has not been made.
	Table(t Value) *heap.Table
	// Through returns a value that a metatable has given, as it is seen through a view or an object.
	Through(t, v Value) Value
	// SetMeta may be given nil.
	SetMeta(t Value, meta *heap.Table)
	SetCell(c *Cell, v Value)
}

// Plain returns the table that v is, unless it is state or no table at all.
func Plain(v Value) *heap.Table {
	if t := v.Table(); t != nil && t.Journal() == nil {
		return t
	}
	return nil
}

// IsTable reports whether v is a table to scripts, be it plain or state.
func IsTable(v Value) bool {
	return v.Table() != nil || v.Is(heap.KindView) || v.Is(heap.KindObject) && objectOf(v) == nil
}
