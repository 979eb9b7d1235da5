package scalar

import (
	"slices"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/storage"
)

// getName also specialises the op for the shape or class that it has met.
func (m *Machine) getName(o *op, object value) value {
	name := o.source.Name
	if t := object.Table(); t != nil {
		if slot := t.Shape().Slot(name.Value); slot >= 0 {
			o.code, o.shape, o.n = getSlot, t.Shape(), int32(slot)
		} else if v, ok := m.compiler.Inherited(t.Meta, name); ok && !t.Hashed() {
			o.code, o.shape, o.meta, o.k = getInherited, t.Shape(), t.Meta, v
			return v
		}
		return m.vm.Field(object, name)
	}
	class, member := memberOf(object, name)
	if member == nil {
		return m.vm.Field(object, name)
	}
	o.class, o.member, o.row, o.k = class, member, member.Row, member.Value
	o.code = [...]code{lua51.Constant: getConstant, lua51.Part: getPart, lua51.ID: getID, lua51.Field: getFieldOf, lua51.OwnState: getState}[member.Kind]
	switch member.Kind {
	case lua51.Constant:
		return member.Value
	case lua51.Part:
		return member.Part.New(lua51.HandleOf(object))
	case lua51.Field:
		if member.Row.Kind() == storage.KindFloat {
			o.code = getFloatOf
		}
		if e, ok := m.world.Store.Lookup(lua51.HandleOf(object)); ok && e.Type() == class.Type && member.Row.Kind() < storage.KindBool {
			return heap.Number(e.Get(member.Row))
		}
	}
	return m.vm.Field(object, name)
}

func memberOf(object value, name *heap.Name) (*lua51.Class, *lua51.Member) {
	if class := lua51.ClassOf(object); class != nil {
		return class, class.Member(name)
	}
	return nil, nil
}

// setName also specialises the op, as getName does.
func (m *Machine) setName(o *op, object, v value) {
	name, t := o.source.Name, object.Table()
	switch {
	case t == nil:
		class, member := memberOf(object, name)
		if member != nil && member.Kind == lua51.Field && member.Row.Tier() != storage.Static {
			o.code, o.class, o.row = setFieldOf, class, member.Row
			if e, ok := m.world.Store.Lookup(lua51.HandleOf(object)); ok && e.Type() == class.Type && m.world.Writable && store(e, member, v) {
				return
			}
		}
		m.vm.SetIndex(object, name.Value, v)
	case m.world.takes(t, v) && len(name.Text()) < limit.BytesPerStoredInstruction:
		t.SetField(name, v)
		m.vm.Charge(limit.StoreCost)
	case !t.Free() || m.vm.Intercepts(t):
		m.vm.SetIndex(object, name.Value, v)
	default:
		before := t.Shape()
		t.SetField(name, v)
		switch slot := t.Shape().Slot(name.Value); {
		case slot < 0:
		case t.Shape() == before:
			o.code, o.shape, o.n = setSlot, before, int32(slot)
		case t.Meta == nil || t.Meta.WhyFrozen() != "":
			o.code, o.shape, o.grown, o.meta = addSlot, before, t.Shape(), t.Meta
		}
	}
}

// set does object[key] = v, and is quick to change an item of a list in state.
func (m *Machine) set(object, key, v value) {
	t, index := object.Table(), int(key.Float())
	if t != nil && m.world.takes(t, v) && key.Identical(lua51.Integer(index)) && index >= 1 && index <= t.Len() && t.Solid() {
		t.SetItem(index, v)
		m.vm.Charge(limit.StoreCost)
		return
	}
	m.vm.SetIndex(object, key, v)
}

// setField writes one of self.
func (m *Machine) setField(in *ir.Instr, v value) {
	if !store(m.self, in.Member, v) {
		in.Class.Object.Set(in.Class.New(m.self.Handle()), in.Member.Name.Text(), v)
	}
}

// store writes a field that may be written, or does nothing if the object should look at the value.
func store(e storage.Entity, member *lua51.Member, v value) bool {
	number := v.Float()
	switch kind := member.Row.Kind(); {
	case kind < storage.KindBool && v.IsNumber():
	case kind == storage.KindBool && v.Is(heap.KindBool):
		number = float64(v.Payload())
	case kind == storage.KindEnum:
		number = float64(slices.IndexFunc(member.Enum, v.Identical))
	case kind == storage.KindEntity && (v.IsNil() || v.Is(heap.KindEntity) && !lua51.HandleOf(v).Cosmetic()):
		number = float64(lua51.HandleOf(v))
	default:
		return false
	}
	return e.Set(member.Row, number) == nil
}

func newTable(in *ir.Instr, values []value) *heap.Table {
	keys := in.Shape.Keys()
	values = values[:len(keys)]
	if !slices.ContainsFunc(values, value.IsNil) {
		t := in.Shape.NewTable(int(in.N))
		for i, v := range values {
			t.Slots()[i] = v
		}
		return t
	}
	// A key that is given nil takes no place in the order of insertion.
	t := in.Shape.Empty().NewTable(0)
	for i, v := range values {
		t.Set(keys[i], v)
	}
	return t
}
