package scalar

import (
	"slices"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// getName also specialises the op for the shape or class that it has met.
func (m *Machine) getName(o *op, object value) value {
	name := o.source.Name
	if t := object.Table(); t != nil {
		if slot := t.Shape().Slot(name.Value); slot >= 0 {
			o.code, o.shape, o.n = getSlot, t.Shape(), int32(slot)
		} else if v, ok := m.compiler.Inherited(t.Meta, name, m.frame().program.remembers); ok && !t.Hashed() {
			o.code, o.shape, o.meta, o.k = getInherited, t.Shape(), t.Meta, v
			return v
		}
		return m.vm.Field(object, name)
	}
	if class := lua51.ClassOf(object); m.meetMember(o, class) && o.member.Kind == lua51.Field && o.row.Kind() < storage.KindBool {
		if e, ok := m.world.Store.Lookup(lua51.HandleOf(object)); ok && e.Type() == class.Type && e.Present(o.row.Presence()) {
			return heap.Number(e.Get(o.row))
		}
	}
	return m.vm.Field(object, name)
}

// meetMember specialises a GetName for a class, which may be nil, and reports whether that has the member.
func (m *Machine) meetMember(o *op, class *lua51.Class) bool {
	member := memberOf(class, o.source.Name)
	if member == nil {
		return m.meetOrdinary(o, class)
	}
	k, constant := member.Value, true
	if member.Kind == lua51.Scripted {
		k, constant = m.scripted(class, member)
	}
	if !constant {
		return false
	}
	o.class, o.member, o.row, o.k = class, member, member.Row, k
	o.code = [...]code{lua51.Constant: getConstant, lua51.Scripted: getConstant, lua51.Part: getPart, lua51.ID: getID, lua51.Field: getFieldOf, lua51.OwnState: getState}[member.Kind]
	if member.PlainFloat() {
		o.code = getFloatOf
	}
	return true
}

// meetOrdinary is meetMember for a method that only files with api 2 see.
func (m *Machine) meetOrdinary(o *op, class *lua51.Class) bool {
	if class == nil || class.Ordinary == nil || !o.ordinary {
		return false
	}
	k, ok := class.Ordinary(o.source.Name.Text(), m.frame().program.remembers)
	if ok {
		o.code, o.class, o.member, o.k = getConstant, class, &lua51.Member{}, k
	}
	return ok
}

// scripted is Class.Constant. An op that meets several classes in turn asks again each time.
func (m *Machine) scripted(class *lua51.Class, member *lua51.Member) (value, bool) {
	p := m.frame().program
	v, known := p.scripted[member]
	if !known {
		v, known = class.Constant(member.Name.Text(), p.remembers)
		if known {
			if p.scripted == nil {
				p.scripted = map[*lua51.Member]value{}
			}
			p.scripted[member] = v
		}
	}
	return v, known
}

func memberOf(class *lua51.Class, name *heap.Name) *lua51.Member {
	if class == nil {
		return nil
	}
	return class.Member(name)
}

// setName also specialises the op, as getName does.
func (m *Machine) setName(o *op, object, v value) {
	name, t := o.source.Name, object.Table()
	switch {
	case t == nil:
		class := lua51.ClassOf(object)
		if member := memberOf(class, name); member != nil && member.Kind == lua51.Field && member.Row.Tier() != storage.Static {
			o.code, o.class, o.row = setFieldOf, class, member.Row
			if e, ok := m.world.Store.Lookup(lua51.HandleOf(object)); ok && e.Type() == class.Type && m.world.Writable && store(e, member, v) {
				return
			}
		}
		m.vm.SetIndex(object, name.Value, v)
	case m.keeps(t) && short(name.Value):
		m.vm.SetIndex(object, name.Value, v)
		o.code, o.shape = setKept, nil
		if slot := t.Shape().Slot(name.Value); slot >= 0 {
			o.shape, o.n = t.Shape(), int32(slot)
		}
	case !t.Free() || m.vm.Intercepts(t):
		m.vm.SetIndex(object, name.Value, v)
	default:
		before := t.Shape()
		t.SetField(name, v)
		switch slot := t.Shape().Slot(name.Value); {
		case slot < 0:
		case t.Shape() == before:
			o.code, o.shape, o.n = setSlot, before, int32(slot)
		case t.Meta == nil || m.frame().program.remembers(t.Meta.Value(), heap.Key(heap.String("__newindex"))):
			o.code, o.shape, o.grown, o.meta = addSlot, before, t.Shape(), t.Meta
		}
	}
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
	return e.Present(member.Row.Presence()) && e.Set(member.Row, number) == nil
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
