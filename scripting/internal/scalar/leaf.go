package scalar

import (
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/systems/portable"
)

// leaf does an op that fast has stopped at, if that can neither fail nor run a script, and
// returns the next. Otherwise it returns nil, having changed nothing.
func (m *Machine) leaf(o *op, r *registers) *op {
	switch o.code {
	case ir.Power:
		x, y := r[o.b], r[o.c]
		if !x.IsNumber() || !y.IsNumber() || y.Float() != 2 && !m.afford(2*limit.TranscendentalCost) {
			return nil
		}
		r[o.a] = number(portable.Pow(x.Float(), y.Float()))
	case callMath:
		x, y := r[o.a+1], r[o.a+o.b]
		if !r[o.a].Identical(o.k) || !x.IsNumber() || !y.IsNumber() || !m.afford(lua51.MathCost(x.Float())) {
			return nil
		}
		r[o.a] = number((*lua51.Function)(o.k.Pointer()).Builtin.Math(x.Float(), y.Float()))
	case callHas, callAdd, callRemove:
		if !m.optional(o, r) {
			return nil
		}
	case ir.Equal, ir.EqualK:
		x, y := r[o.a], o.k
		if o.code == ir.Equal {
			y = r[o.b]
		}
		if !x.Is(heap.KindString) || len(x.Text()) >= limit.BytesPerInstruction {
			return nil
		}
		if x.Equal(y) {
			return o.target
		}

	case ir.NewTable:
		r[o.a] = newTable(o.source, r[o.b:]).Value()
	case ir.NewShared:
		r[o.a] = (&lua51.Cell{Value: r[o.b]}).Ref()
	case ir.Closure:
		fn := lua51.NewClosure(o.source.Code.Proto, r[o.b:][:o.n])
		fn.Code, r[o.a] = o.source.Code, fn.Value()

	case ir.Get:
		t := r[o.b].Table()
		if t == nil {
			return nil
		}
		v := t.Get(r[o.c])
		if v.IsNil() && t.Meta != nil || o.stored(t, v) {
			return nil
		}
		r[o.a] = v
	case ir.Set, setKept, ir.SetShared:
		// A write to what loading made may move the frame to another program.
		f := m.frame()
		f.at = o
		if !m.store(o, r) {
			return nil
		}
		return f.at.next
	case ir.GetName:
		if t := r[o.b].Table(); t != nil {
			return m.getHashed(o, r, t)
		}
		fallthrough
	case getConstant, getPart, getID, getState, getFloatOf, getFieldOf:
		if class := lua51.ClassOf(r[o.b]); class == o.class || !m.meetMember(o, class) {
			return nil
		}
		return o
	case ir.Iterate:
		return m.iterate(o, r)
	default:
		return nil
	}
	return o.next
}

// afford charges for an op, unless that would reach a checkpoint of the budget.
func (m *Machine) afford(instructions int) bool {
	if m.vm.Left < instructions {
		return false
	}
	m.vm.Left -= instructions
	return true
}

// getHashed reads a name that has no slot, as some globals do not.
func (m *Machine) getHashed(o *op, r *registers, t *heap.Table) *op {
	if !t.Hashed() || t.Shape().Slot(o.source.Name.Value) >= 0 {
		return nil
	}
	v := t.Field(o.source.Name)
	if v.IsNil() || o.stored(t, v) {
		return nil
	}
	r[o.a] = v
	return o.next
}

// store does an op that writes, and reports whether it could.
func (m *Machine) store(o *op, r *registers) bool {
	t, v := r[o.a].Table(), r[o.c]
	switch {
	case o.code == ir.SetShared:
		cell := r[o.a].Cell()
		if j := m.vm.Writable; j == nil || cell.Journal() != j || !j.Holds(v) || v.Is(heap.KindString) && !short(v) {
			return false
		}
		cell.Set(v)
		return true
	case t == nil || t.Meta != nil && m.vm.Intercepts(t):
		return false
	case o.code == ir.Set:
		return m.set(o, t, r[o.b], v)
	}
	v, ok := m.kept(o, t, v)
	switch {
	case !ok:
	case t.Shape() == o.shape:
		t.SetSlot(int(o.n), v)
	default:
		t.SetField(o.source.Name, v)
	}
	return ok
}

// set does t[key] = v for a short string or an index up to the end of the list.
func (m *Machine) set(o *op, t *heap.Table, key, v value) bool {
	index := int(key.Float())
	listed := key.Identical(lua51.Integer(index)) && uint(index-1) <= uint(t.Len()) && t.Solid()
	ok := listed || short(key)
	if ok && !t.Free() {
		v, ok = m.kept(o, t, v)
	}
	switch {
	case !ok:
	case listed:
		t.SetItem(index, v)
	default:
		t.Set(key, v)
	}
	return ok
}

// kept charges for a store in state, and returns the value as state holds it. It does nothing if the
// table may not be written, or if the value takes a copy, a check or a charge.
func (m *Machine) kept(o *op, t *heap.Table, v value) (value, bool) {
	ok := m.keeps(t)
	switch kind := v.Kind(); {
	case kind == heap.KindString:
		ok = ok && short(v)
	case kind > heap.KindEntity && !o.ordinary:
		ok = false
	case kind >= heap.KindEntity:
		ok = ok && m.vm.Writable.Holds(v)
		if !m.vm.Persistent() {
			v = heap.Handle(lua51.HandleOf(v))
		}
	}
	return v, ok && m.afford(limit.StoreCost)
}

// iterate does a round of pairs, or of an iterator that is written in Go.
func (m *Machine) iterate(o *op, r *registers) *op {
	if o.c > 2 || m.vm.Left < int(o.n) {
		return nil
	}
	key, v, ok := m.next(o, r[o.a], r[o.a+1].Table(), r[o.a+2])
	switch {
	case !ok:
		return nil
	case key.IsNil():
		return o.done
	}
	r[o.a+2], r[o.a+3], r[o.a+4] = key, key, v
	m.vm.Left -= int(o.n)
	return o.target
}

func (m *Machine) next(o *op, iterator value, t *heap.Table, last value) (key, v value, ok bool) {
	switch fn := lua51.FunctionOf(iterator); {
	case fn != nil && fn.Builtin != nil && fn.Builtin.Next != nil:
		return fn.Builtin.Next(), v, true
	case !iterator.Identical(m.pairs) || t == nil || last.Kind() > heap.KindEntity && !o.ordinary:
		return key, v, false
	case t.Journal() == nil || o.ordinary && t.Ordered():
		key, v = t.Next(last)
	default:
		key, v = t.NextSorted(last)
	}
	return key, v, !o.stored(t, key) && !o.stored(t, v)
}
