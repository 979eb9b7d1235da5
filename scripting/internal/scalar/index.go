package scalar

import (
	"slices"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// getName also notes in the instruction what a table of this shape inherits.
func (m *Machine) getName(in *ir.Instr, object value) value {
	if class := lua51.ClassOf(object); class != nil {
		if member := class.Member(in.Name); member != nil && member.Kind == lua51.Computed {
			return member.Compute(object)
		}
	}
	if t := object.Table(); t != nil && !t.Hashed() && t.Shape().Slot(in.Name.Value) < 0 {
		if v, ok := m.compiler.Inherited(t.Meta, in.Name); ok {
			in.Shape, in.N, in.Meta, in.K = t.Shape(), -1, t.Meta, v
			return v
		}
	}
	return m.vm.Field(object, in.Name)
}

// setName also notes in the instruction where a table of this shape keeps the name, or what shape it becomes.
func (m *Machine) setName(in *ir.Instr, object, v value) {
	t := object.Table()
	if t == nil || !t.Free() || m.vm.Intercepts(t) {
		m.vm.SetIndex(object, in.Name.Value, v)
		return
	}
	before := t.Shape()
	t.SetField(in.Name, v)
	switch slot := t.Shape().Slot(in.Name.Value); {
	case slot < 0:
	case t.Shape() == before:
		in.Shape, in.N = before, int32(slot)
	case t.Meta == nil || t.Meta.WhyFrozen() != "":
		in.Shape, in.N, in.Next, in.Meta = before, -1, t.Shape(), t.Meta
	}
}

// setField leaves all but numbers to the object, and the errors of those too.
func (m *Machine) setField(in *ir.Instr, v value) {
	if !v.IsNumber() || in.Row.Kind() >= storage.KindBool || m.self.Set(in.Row, v.Float()) != nil {
		in.Class.Object.Set(in.Class.New(m.self.Handle()), in.Member.Name.Text(), v)
	}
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
