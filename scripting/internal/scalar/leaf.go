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
		if v.IsNil() && t.Meta != nil || v.IsHandle() {
			return nil
		}
		r[o.a] = v
	case ir.Set:
		if t := r[o.a].Table(); t == nil || !m.set(t, r[o.b], r[o.c]) {
			return nil
		}
	case setKept:
		t := r[o.a].Table()
		v, ok := m.world.kept(r[o.c])
		if t == nil || !ok || !m.world.keeps(t) || !m.afford(limit.StoreCost) {
			return nil
		}
		if t.Shape() == o.shape {
			t.SetSlot(int(o.n), v)
		} else {
			t.SetField(o.source.Name, v)
		}
	case ir.GetName, getConstant, getPart, getID, getState, getFloatOf, getFieldOf:
		if class := lua51.ClassOf(r[o.b]); class == o.class || !o.meetMember(class) {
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

// set does t[key] = v for a short string or an index up to the end of the list, and reports whether it could.
func (m *Machine) set(t *heap.Table, key, v value) bool {
	index := int(key.Float())
	listed := key.Identical(lua51.Integer(index)) && uint(index-1) <= uint(t.Len()) && t.Solid()
	if !listed && !short(key) {
		return false
	}
	if !t.Free() || t.Meta != nil {
		var ok bool
		if v, ok = m.world.kept(v); !ok || !m.world.keeps(t) || !m.afford(limit.StoreCost) {
			return false
		}
	}
	if listed {
		t.SetItem(index, v)
	} else {
		t.Set(key, v)
	}
	return true
}

// iterate does a round of pairs, or of an iterator that is written in Go.
func (m *Machine) iterate(o *op, r *registers) *op {
	if o.c > 2 || m.vm.Left < int(o.n) {
		return nil
	}
	key, v, ok := m.next(r[o.a], r[o.a+1].Table(), r[o.a+2])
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

func (m *Machine) next(iterator value, t *heap.Table, last value) (key, v value, ok bool) {
	switch fn := lua51.FunctionOf(iterator); {
	case fn != nil && fn.Builtin != nil && fn.Builtin.Next != nil:
		return fn.Builtin.Next(), v, true
	case !iterator.Identical(m.pairs) || t == nil || last.Kind() > heap.KindEntity:
		return key, v, false
	case t.Journal() == nil:
		key, v = t.Next(last)
	default:
		key, v = t.NextSorted(last)
	}
	return key, v, !key.IsHandle() && !v.IsHandle()
}
