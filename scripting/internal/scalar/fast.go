package scalar

import (
	"math"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// number adds zero to what may be negative zero.
func number(f float64) value { return heap.Number(f + 0) }

// floor is exact below roundable in magnitude. Unlike math.Floor it never makes a call.
func floor(f float64) float64 {
	whole := float64(int64(f))
	if whole > f {
		return whole - 1
	}
	return whole
}

const roundable = 1 << 62

// fast runs until it meets an instruction that needs step, and leaves the innermost frame at it.
// Every function that it calls must be inlined, and TestFastMakesNoCall holds it to that.
func (m *Machine) fast() {
	f := m.frame()
	code, pc, r := f.program.Instrs, f.pc, (*registers)(m.stack[f.base:])
	var (
		entity storage.Entity
		member *lua51.Member
		cell   uint32
	)
	for {
		in := &code[pc]
		switch in.Op {
		case ir.Move:
			r[in.A] = r[in.B]
		case ir.Constant:
			r[in.A] = in.K

		case ir.Add:
			x, y := r[in.B], r[in.C]
			if !x.IsNumber() || !y.IsNumber() {
				goto stop
			}
			r[in.A] = heap.Number(x.Float() + y.Float())
		case ir.Subtract:
			x, y := r[in.B], r[in.C]
			if !x.IsNumber() || !y.IsNumber() {
				goto stop
			}
			r[in.A] = heap.Number(x.Float() - y.Float())
		case ir.Multiply:
			x, y := r[in.B], r[in.C]
			if !x.IsNumber() || !y.IsNumber() {
				goto stop
			}
			r[in.A] = number(float64(x.Float() * y.Float()))
		case ir.Divide:
			x, y := r[in.B], r[in.C]
			if !x.IsNumber() || !y.IsNumber() {
				goto stop
			}
			r[in.A] = number(x.Float() / y.Float())
		case ir.Modulo, ir.ModuloK:
			x, y := r[in.B], in.K
			if in.Op == ir.Modulo {
				y = r[in.C]
			}
			quotient := x.Float() / y.Float()
			if !x.IsNumber() || !y.IsNumber() || !(math.Abs(quotient) < roundable) {
				goto stop
			}
			r[in.A] = heap.Number(x.Float() - float64(floor(quotient)*y.Float()))
		case ir.AddK:
			x := r[in.B]
			if !x.IsNumber() {
				goto stop
			}
			r[in.A] = heap.Number(x.Float() + in.K.Float())
		case ir.SubtractK:
			switch x := r[in.B]; {
			case !x.IsNumber():
				goto stop
			case in.C == 0:
				r[in.A] = heap.Number(x.Float() - in.K.Float())
			default:
				r[in.A] = heap.Number(in.K.Float() - x.Float())
			}
		case ir.MultiplyK:
			x := r[in.B]
			if !x.IsNumber() {
				goto stop
			}
			r[in.A] = number(float64(x.Float() * in.K.Float()))
		case ir.DivideK:
			switch x := r[in.B]; {
			case !x.IsNumber():
				goto stop
			case in.C == 0:
				r[in.A] = number(x.Float() / in.K.Float())
			default:
				r[in.A] = number(in.K.Float() / x.Float())
			}
		case ir.Square:
			x := r[in.B]
			if !x.IsNumber() {
				goto stop
			}
			r[in.A] = heap.Number(x.Float() * x.Float())
		case ir.Negate:
			x := r[in.B]
			if !x.IsNumber() {
				goto stop
			}
			r[in.A] = number(-x.Float())
		case ir.Not:
			r[in.A] = heap.Bool(!r[in.B].Truth())
		case ir.Length:
			t := r[in.B].Table()
			if t == nil || !t.Solid() {
				goto stop
			}
			r[in.A] = lua51.Integer(t.Len())
		case ir.Sqrt:
			x := r[in.B]
			if !x.IsNumber() {
				goto stop
			}
			r[in.A] = heap.Number(math.Sqrt(x.Float()))
		case ir.Floor:
			x := r[in.B]
			if !x.IsNumber() || !(math.Abs(x.Float()) < roundable) {
				goto stop
			}
			r[in.A] = heap.Number(floor(x.Float()))
		case ir.Ceil:
			x := r[in.B]
			if !x.IsNumber() || !(math.Abs(x.Float()) < roundable) {
				goto stop
			}
			r[in.A] = number(-floor(-x.Float()))
		case ir.Abs:
			x := r[in.B]
			if !x.IsNumber() {
				goto stop
			}
			r[in.A] = heap.Number(math.Abs(x.Float()))
		case ir.Min:
			x, y := r[in.B], r[in.C]
			if !x.IsNumber() || !y.IsNumber() {
				goto stop
			}
			if y.Float() < x.Float() {
				x = y
			}
			r[in.A] = x
		case ir.Max:
			x, y := r[in.B], r[in.C]
			if !x.IsNumber() || !y.IsNumber() {
				goto stop
			}
			if y.Float() > x.Float() {
				x = y
			}
			r[in.A] = x

		case ir.Jump:
			goto jump
		case ir.Test:
			if r[in.A].Truth() {
				goto holds
			}
			goto fails
		case ir.Less:
			x, y := r[in.A], r[in.B]
			if !x.IsNumber() || !y.IsNumber() {
				goto stop
			}
			if x.Float() < y.Float() {
				goto holds
			}
			goto fails
		case ir.LessEqual:
			x, y := r[in.A], r[in.B]
			if !x.IsNumber() || !y.IsNumber() {
				goto stop
			}
			if x.Float() <= y.Float() {
				goto holds
			}
			goto fails
		case ir.LessK:
			if x := r[in.A]; !x.IsNumber() {
				goto stop
			} else if x.Float() < in.K.Float() {
				goto holds
			}
			goto fails
		case ir.LessEqualK:
			if x := r[in.A]; !x.IsNumber() {
				goto stop
			} else if x.Float() <= in.K.Float() {
				goto holds
			}
			goto fails
		case ir.GreaterK:
			if x := r[in.A]; !x.IsNumber() {
				goto stop
			} else if x.Float() > in.K.Float() {
				goto holds
			}
			goto fails
		case ir.GreaterEqualK:
			if x := r[in.A]; !x.IsNumber() {
				goto stop
			} else if x.Float() >= in.K.Float() {
				goto holds
			}
			goto fails
		case ir.Equal, ir.EqualK:
			x, y := r[in.A], in.K
			if in.Op == ir.Equal {
				y = r[in.B]
			}
			switch {
			case x.Distinct(y):
				goto fails
			case x.Identical(y) && (!x.IsNumber() || !math.IsNaN(x.Float())):
				goto holds
			case x.Is(heap.KindString) && y.Is(heap.KindString) && x.Ends() != y.Ends():
				goto fails
			}
			goto stop

		case ir.ForPrepare:
			x, step := r[in.A], r[in.A+2]
			if !x.IsNumber() || !r[in.A+1].IsNumber() || !step.IsNumber() {
				goto stop
			}
			r[in.A] = heap.Number(x.Float() - step.Float())
			goto jump
		case ir.ForLoop:
			limit, step := r[in.A+1].Float(), r[in.A+2].Float()
			x := r[in.A].Float() + step
			if !within(x, limit, step) {
				break
			}
			if m.vm.Left < int(in.Cost) {
				goto stop
			}
			r[in.A], r[in.A+3] = heap.Number(x), heap.Number(x)
			goto round
		case ir.Iterate:
			t, last := r[in.A+1].Table(), r[in.A+2]
			i := int(last.Float())
			if !r[in.A].Identical(m.ipairs) || t == nil || !last.Identical(lua51.Integer(i)) || in.C > 2 {
				goto stop
			}
			if items := t.Items(); uint(i) < uint(len(items)) && items[i].Truth() && !items[i].IsHandle() && m.vm.Left >= int(in.Cost) {
				r[in.A+2], r[in.A+3], r[in.A+4] = lua51.Integer(i+1), lua51.Integer(i+1), items[i]
				goto round
			}
			if i != t.Len() {
				goto stop
			}
			pc += 2
		case ir.Continue:
			if r[in.A+3].IsNil() {
				break
			}
			if m.vm.Left < int(in.Cost) {
				goto stop
			}
			r[in.A+2] = r[in.A+3]
			goto round
		case ir.Charge:
			if m.vm.Left < int(in.N) {
				goto stop
			}
			m.vm.Left -= int(in.N)

		case ir.Get:
			t, key := r[in.B].Table(), r[in.C]
			var v value
			switch i := int(key.Float()) - 1; {
			case t == nil:
			case !key.Identical(lua51.Integer(i + 1)):
				if slot := t.Shape().Slot(key); slot >= 0 {
					v = t.Slots()[slot]
				}
			case uint(i) < uint(len(t.Items())):
				v = t.Items()[i]
			case uint(i) < uint(len(t.Packed())):
				v = heap.Number(t.Packed()[i])
			}
			if v.IsNil() || v.IsHandle() {
				goto stop
			}
			r[in.A] = v
		case ir.GetName:
			object := r[in.B]
			t := object.Table()
			if t == nil {
				goto getMember
			}
			if t.Shape() != in.Shape {
				slot := t.Shape().Slot(in.Name.Value)
				if slot < 0 {
					goto stop
				}
				in.Shape, in.N = t.Shape(), int32(slot)
			}
			if in.N < 0 {
				if t.Meta != in.Meta || t.Hashed() {
					goto stop
				}
				r[in.A] = in.K
				break
			}
			v := t.Slots()[in.N]
			if v.IsHandle() || v.IsNil() && t.Meta != nil {
				goto stop
			}
			r[in.A] = v
		case ir.Set:
			t, key, v := r[in.A].Table(), r[in.B], r[in.C]
			i := int(key.Float()) - 1
			if t == nil || !t.Free() || v.IsNil() || !key.Identical(lua51.Integer(i+1)) {
				goto stop
			}
			switch items := t.Items(); {
			case uint(i) < uint(len(items)) && !items[i].IsNil():
				items[i] = v
			case uint(i) < uint(len(t.Packed())) && v.IsNumber():
				t.Packed()[i] = v.Float()
			case i != len(items) || t.Meta != nil || !t.Push(v):
				goto stop
			}
		case ir.SetName:
			t := r[in.A].Table()
			switch {
			case t == nil:
				goto setMember
			case t.Shape() != in.Shape || !t.Free():
				goto stop
			case in.N < 0:
				if t.Meta != in.Meta || r[in.C].IsNil() || !t.Extend(in.Next, r[in.C]) {
					goto stop
				}
			case t.Meta != nil && t.Slots()[in.N].IsNil():
				goto stop
			default:
				t.Slots()[in.N] = r[in.C]
			}

		case ir.Self:
			r[in.A] = in.Class.Entity(m.self.Handle())
		case ir.SelfPart:
			r[in.A] = in.Class.New(m.self.Handle())
		case ir.SelfID:
			r[in.A] = lua51.Integer(int(m.self.Handle()))
		case ir.GetFloat:
			r[in.A] = number(float64(math.Float32frombits(*m.self.Cell(in.Row))))
		case ir.GetField:
			entity, member = m.self, in.Member
			goto decode
		case ir.SetFloat:
			x := r[in.C]
			if !x.IsNumber() || !(math.Abs(x.Float()) <= math.MaxFloat32) || !m.self.Open(in.Row) {
				goto stop
			}
			*m.self.Cell(in.Row) = math.Float32bits(float32(x.Float()))
			m.self.Wrote()
		case ir.SetField:
			entity, member = m.self, in.Member
			goto encode
		case ir.SetCell:
			entity, member, cell = m.self, in.Member, uint32(in.N)
			goto write

		case ir.GetShared:
			r[in.A] = lua51.CellOf(r[in.B]).Value
		case ir.SetShared:
			shared := lua51.CellOf(r[in.A])
			if shared.Frozen {
				goto stop
			}
			shared.Value = r[in.C]
		case ir.GetUpvalue:
			r[in.A] = f.fn.Cells[in.N].Value
		case ir.Upvalue:
			r[in.A] = f.fn.Cells[in.N].Ref()
		case ir.GetReading:
			r[in.A] = lua51.CellOf(in.K).Value

		case ir.Call:
			fn := lua51.FunctionOf(r[in.A])
			if fn == nil || in.B == ir.Open {
				goto stop
			}
			known, _ := fn.Code.(*ir.Code)
			if known == nil {
				goto stop
			}
			p := known.Generic
			if in.Context != nil {
				p = known.Recent
			}
			height, base, room := len(m.frames), f.base+int(in.A)+1, f.room
			room.Frames -= int(in.Depth) + 1
			if p == nil || p.Context != in.Context || p.Variadic || room.Frames < ir.MaxDepth || height == cap(m.frames) || base+ir.Registers > len(m.stack) {
				goto stop
			}
			f.pc, m.frames = pc, m.frames[:height+1]
			f = &m.frames[height]
			f.fn, f.program, f.base, f.want, f.room, f.sampled, f.tail, f.replaces = fn, p, base, int(in.C), room, 0, false, false
			code, pc, r = p.Instrs, 0, (*registers)(m.stack[base:])
			for i := in.B; int(i) < p.Params; i++ {
				r[i] = value{}
			}
			continue
		case ir.Return:
			if f.want == toGo || in.B == ir.Open {
				goto stop
			}
			want := f.want
			if want == ir.Open {
				want, m.top = int(in.B), f.base-1+int(in.B)
			}
			for i := range want {
				var v value
				if i < int(in.B) {
					v = r[in.A+uint8(i)]
				}
				m.stack[f.base-1+i] = v
			}
			m.frames = m.frames[:len(m.frames)-1]
			f = m.frame()
			code, pc, r = f.program.Instrs, f.pc, (*registers)(m.stack[f.base:])

		case ir.Sample:
			if m.vm.SampleDue() {
				goto stop
			}
			f.sampled = pc
		default:
			goto stop
		}
		pc++
		continue

	holds:
		if pc++; in.C == 1 {
			pc = int(in.N)
		}
		continue
	fails:
		if pc++; in.C == 0 {
			pc = int(in.N)
		}
		continue
	round:
		m.vm.Left -= int(in.Cost)
	jump:
		pc = int(in.N)
		continue

	getMember:
		{
			object := r[in.B]
			class := lua51.ClassOf(object)
			if class == nil {
				goto stop
			}
			if member = class.Member(in.Name); member == nil {
				goto stop
			}
			switch handle := lua51.HandleOf(object); member.Kind {
			case lua51.Constant:
				r[in.A] = member.Value
			case lua51.Part:
				r[in.A] = member.Part.New(handle)
			case lua51.ID:
				r[in.A] = lua51.Integer(int(handle))
			case lua51.Field:
				var exists bool
				if entity, exists = m.world.Store.Lookup(handle); !exists || entity.Type() != class.Type || entity.Asleep() {
					goto stop
				}
				goto decode
			default:
				goto stop
			}
			pc++
			continue
		}
	decode:
		switch cell = *entity.Cell(member.Row); member.Row.Kind() {
		case storage.KindFloat:
			r[in.A] = number(float64(math.Float32frombits(cell)))
		case storage.KindFixed:
			r[in.A] = heap.Number(storage.Fixed32(cell).Float64())
		case storage.KindInt:
			r[in.A] = lua51.Integer(int(int32(cell)))
		case storage.KindUint:
			r[in.A] = lua51.Integer(int(cell))
		case storage.KindBool:
			r[in.A] = heap.Bool(cell != 0)
		case storage.KindEnum:
			r[in.A] = member.Enum[cell]
		case storage.KindName:
			r[in.A] = heap.String(m.world.Store.Text(storage.Name(cell)))
		case storage.KindEntity:
			handle := storage.Handle(*entity.Cell(member.Row.High()))<<32 | storage.Handle(cell)
			if other, exists := m.world.Store.Lookup(handle); exists {
				r[in.A] = m.world.Classes[other.Type().Index()].Entity(handle)
			} else {
				r[in.A] = value{}
			}
		}
		pc++
		continue

	setMember:
		{
			object := r[in.A]
			class := lua51.ClassOf(object)
			if class == nil || !m.world.Writable {
				goto stop
			}
			if member = class.Member(in.Name); member == nil || member.Kind != lua51.Field || member.Row.Tier() == storage.Static {
				goto stop
			}
			var exists bool
			if entity, exists = m.world.Store.Lookup(lua51.HandleOf(object)); !exists || entity.Type() != class.Type {
				goto stop
			}
		}
	encode:
		switch v, kind := r[in.C], member.Row.Kind(); {
		case kind == storage.KindFloat && v.IsNumber() && math.Abs(v.Float()) <= math.MaxFloat32:
			cell = math.Float32bits(float32(v.Float()))
		case kind == storage.KindInt && v.Identical(lua51.Integer(int(int32(v.Float())))):
			cell = uint32(int32(v.Float()))
		case kind == storage.KindBool && v.Is(heap.KindBool):
			cell = uint32(v.Payload())
		default:
			goto stop
		}
	write:
		if !entity.Open(member.Row) {
			goto stop
		}
		*entity.Cell(member.Row) = cell
		entity.Wrote()
		pc++
	}
stop:
	f.pc = pc
}

// within reports whether a loop's counter has not passed its limit.
func within(counter, limit, step float64) bool {
	return step > 0 && counter <= limit || step <= 0 && counter >= limit
}
