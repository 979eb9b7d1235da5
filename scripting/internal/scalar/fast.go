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

// fast runs from an op of the innermost frame, whose registers are r, and returns the first that it
// cannot do. If it comes first to one with an entry to native code, it leaves the frame at that and returns nil.
// Every function that it calls must be inlined, and TestFastMakesNoCall holds it to that.
func (m *Machine) fast(o *op, r *registers) *op {
	var entity storage.Entity
	var handle storage.Handle
	var cell uint32
	for {
		switch o.code {
		case ir.Move:
			r[o.a] = r[o.b]
		case ir.Constant:
			r[o.a] = o.k

		case ir.Add:
			x, y := r[o.b], r[o.c]
			if !x.IsNumber() || !y.IsNumber() {
				return o
			}
			r[o.a] = heap.Number(x.Float() + y.Float())
		case ir.Subtract:
			x, y := r[o.b], r[o.c]
			if !x.IsNumber() || !y.IsNumber() {
				return o
			}
			r[o.a] = heap.Number(x.Float() - y.Float())
		case ir.Multiply:
			x, y := r[o.b], r[o.c]
			if !x.IsNumber() || !y.IsNumber() {
				return o
			}
			r[o.a] = number(float64(x.Float() * y.Float()))
		case ir.Divide:
			x, y := r[o.b], r[o.c]
			if !x.IsNumber() || !y.IsNumber() {
				return o
			}
			r[o.a] = number(x.Float() / y.Float())
		case ir.Modulo, ir.ModuloK:
			x, y := r[o.b], o.k
			if o.code == ir.Modulo {
				y = r[o.c]
			}
			quotient := x.Float() / y.Float()
			if !x.IsNumber() || !y.IsNumber() || !(math.Abs(quotient) < roundable) {
				return o
			}
			r[o.a] = heap.Number(x.Float() - float64(floor(quotient)*y.Float()))
		case ir.AddK:
			x := r[o.b]
			if !x.IsNumber() {
				return o
			}
			r[o.a] = heap.Number(x.Float() + o.k.Float())
		case ir.SubtractK:
			x := r[o.b]
			if !x.IsNumber() {
				return o
			}
			r[o.a] = heap.Number(x.Float() - o.k.Float())
		case subtractFromK:
			x := r[o.b]
			if !x.IsNumber() {
				return o
			}
			r[o.a] = heap.Number(o.k.Float() - x.Float())
		case ir.MultiplyK:
			x := r[o.b]
			if !x.IsNumber() {
				return o
			}
			r[o.a] = number(float64(x.Float() * o.k.Float()))
		case ir.DivideK:
			x := r[o.b]
			if !x.IsNumber() {
				return o
			}
			r[o.a] = number(x.Float() / o.k.Float())
		case divideIntoK:
			x := r[o.b]
			if !x.IsNumber() {
				return o
			}
			r[o.a] = number(o.k.Float() / x.Float())
		case ir.Square:
			x := r[o.b]
			if !x.IsNumber() {
				return o
			}
			r[o.a] = heap.Number(x.Float() * x.Float())
		case ir.Negate:
			x := r[o.b]
			if !x.IsNumber() {
				return o
			}
			r[o.a] = number(-x.Float())
		case ir.Not:
			r[o.a] = heap.Bool(!r[o.b].Truth())
		case ir.Length:
			t := r[o.b].Table()
			if t == nil || !t.Solid() {
				return o
			}
			r[o.a] = lua51.Integer(t.Len())
		case ir.Sqrt:
			x := r[o.b]
			if !x.IsNumber() {
				return o
			}
			r[o.a] = heap.Number(math.Sqrt(x.Float()))
		case ir.Floor:
			x := r[o.b]
			if !x.IsNumber() || !(math.Abs(x.Float()) < roundable) {
				return o
			}
			r[o.a] = heap.Number(floor(x.Float()))
		case ir.Ceil:
			x := r[o.b]
			if !x.IsNumber() || !(math.Abs(x.Float()) < roundable) {
				return o
			}
			r[o.a] = number(-floor(-x.Float()))
		case ir.Abs:
			x := r[o.b]
			if !x.IsNumber() {
				return o
			}
			r[o.a] = heap.Number(math.Abs(x.Float()))
		case ir.Min:
			x, y := r[o.b], r[o.c]
			if !x.IsNumber() || !y.IsNumber() {
				return o
			}
			if y.Float() < x.Float() {
				x = y
			}
			r[o.a] = x
		case ir.Max:
			x, y := r[o.b], r[o.c]
			if !x.IsNumber() || !y.IsNumber() {
				return o
			}
			if y.Float() > x.Float() {
				x = y
			}
			r[o.a] = x

		case ir.Test:
			if r[o.a].Truth() {
				goto jump
			}
		case ir.Less:
			x, y := r[o.a], r[o.b]
			if !x.IsNumber() || !y.IsNumber() {
				return o
			}
			if x.Float() < y.Float() {
				goto jump
			}
		case ir.LessEqual:
			x, y := r[o.a], r[o.b]
			if !x.IsNumber() || !y.IsNumber() {
				return o
			}
			if x.Float() <= y.Float() {
				goto jump
			}
		case ir.LessK:
			x := r[o.a]
			if !x.IsNumber() {
				return o
			}
			if x.Float() < o.k.Float() {
				goto jump
			}
		case ir.LessEqualK:
			x := r[o.a]
			if !x.IsNumber() {
				return o
			}
			if x.Float() <= o.k.Float() {
				goto jump
			}
		case ir.GreaterK:
			x := r[o.a]
			if !x.IsNumber() {
				return o
			}
			if x.Float() > o.k.Float() {
				goto jump
			}
		case ir.GreaterEqualK:
			x := r[o.a]
			if !x.IsNumber() {
				return o
			}
			if x.Float() >= o.k.Float() {
				goto jump
			}
		case identicalK:
			if r[o.a].Identical(o.k) {
				goto jump
			}
		case ir.Equal, ir.EqualK:
			x, y := r[o.a], o.k
			if o.code == ir.Equal {
				y = r[o.b]
			}
			switch {
			case x.Distinct(y):
			case x.Identical(y) && (!x.IsNumber() || !math.IsNaN(x.Float())):
				goto jump
			case !x.Is(heap.KindString) || !y.Is(heap.KindString) || x.Ends() == y.Ends():
				return o
			}

		case ir.ForPrepare:
			x, step := r[o.a], r[o.a+2]
			if !x.IsNumber() || !r[o.a+1].IsNumber() || !step.IsNumber() {
				return o
			}
			r[o.a] = heap.Number(x.Float() - step.Float())
			goto jump
		case ir.ForLoop:
			limit, step := r[o.a+1].Float(), r[o.a+2].Float()
			x := r[o.a].Float() + step
			if !within(x, limit, step) {
				break
			}
			if m.vm.Left < int(o.n) {
				return o
			}
			r[o.a], r[o.a+3] = heap.Number(x), heap.Number(x)
			goto round
		case ir.Iterate:
			t, last := r[o.a+1].Table(), r[o.a+2]
			i := int(last.Float())
			if !r[o.a].Identical(m.ipairs) || t == nil || !last.Identical(lua51.Integer(i)) || o.c > 2 || m.vm.Left < int(o.n) {
				return o
			}
			var item value
			switch {
			case uint(i) < uint(len(t.Items())):
				item = t.Items()[i]
				if o.stored(t, item) {
					e, exists := m.world.Store.Lookup(lua51.HandleOf(item))
					if !exists {
						return o
					}
					item = m.world.Classes[e.Type().Index()].Entity(lua51.HandleOf(item))
				}
			case uint(i) < uint(len(t.Packed())):
				item = heap.Number(t.Packed()[i])
			case i != t.Len():
				return o
			}
			if !item.IsNil() {
				r[o.a+2], r[o.a+3], r[o.a+4] = lua51.Integer(i+1), lua51.Integer(i+1), item
				goto round
			}
			o = o.done
			goto arrive
		case ir.Continue:
			if r[o.a+3].IsNil() {
				break
			}
			if m.vm.Left < int(o.n) {
				return o
			}
			r[o.a+2] = r[o.a+3]
			goto round
		case ir.Charge:
			if m.vm.Left < int(o.n) {
				return o
			}
			m.vm.Left -= int(o.n)

		case ir.Get:
			t, key := r[o.b].Table(), r[o.c]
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
			if v.IsNil() {
				return o
			}
			if o.stored(t, v) {
				handle = lua51.HandleOf(v)
				goto resolveStored
			}
			r[o.a] = v
		case getSlot:
			t := r[o.b].Table()
			if t == nil {
				return o
			}
			slot := int(o.n)
			if t.Shape() != o.shape {
				slot = t.Shape().Slot(o.source.Name.Value)
			}
			var v value
			if slot >= 0 {
				v = t.Slots()[slot]
			}
			if !v.Truth() && (t.Meta != nil || slot < 0 && t.Hashed()) {
				return o
			}
			if o.stored(t, v) {
				handle = lua51.HandleOf(v)
				goto resolveStored
			}
			r[o.a] = v
		case getInherited:
			t := r[o.b].Table()
			if t == nil || t.Meta != o.meta || t.Hashed() || t.Shape() != o.shape && t.Shape().Slot(o.source.Name.Value) >= 0 {
				return o
			}
			r[o.a] = o.k
		case ir.Set:
			t, key, v := r[o.a].Table(), r[o.b], r[o.c]
			i := int(key.Float()) - 1
			if t == nil || !t.Free() || v.IsNil() || !key.Identical(lua51.Integer(i+1)) {
				return o
			}
			switch items := t.Items(); {
			case uint(i) < uint(len(items)) && !items[i].IsNil():
				items[i] = v
			case uint(i) < uint(len(t.Packed())) && v.IsNumber():
				t.Packed()[i] = v.Float()
			case i != len(items) || t.Meta != nil || !t.Push(v):
				return o
			}
		case setSlot:
			t := r[o.a].Table()
			if t == nil || t.Shape() != o.shape || !t.Free() || t.Meta != nil && t.Slots()[o.n].IsNil() {
				return o
			}
			t.Slots()[o.n] = r[o.c]
		case addSlot:
			t := r[o.a].Table()
			if t == nil || t.Shape() != o.shape || !t.Free() || t.Meta != o.meta || r[o.c].IsNil() || !t.Extend(o.grown, r[o.c]) {
				return o
			}

		case getConstant:
			if !o.class.Holds(r[o.b]) {
				return o
			}
			r[o.a] = o.k
		case getPart:
			if !o.class.Holds(r[o.b]) {
				return o
			}
			r[o.a] = o.member.Part.New(lua51.HandleOf(r[o.b]))
		case getID:
			if !o.class.Holds(r[o.b]) {
				return o
			}
			r[o.a] = lua51.Integer(int(lua51.HandleOf(r[o.b])))
		case getState:
			state := m.world.States.Find(lua51.HandleOf(r[o.b]))
			if !o.class.Holds(r[o.b]) || state == nil {
				return o
			}
			r[o.a] = state.Value()
		case getFloatOf:
			e, exists := m.world.Store.Lookup(lua51.HandleOf(r[o.b]))
			if !o.class.Holds(r[o.b]) || !exists || !e.Readable(o.row) {
				return o
			}
			r[o.a] = number(float64(math.Float32frombits(*e.Cell(o.row))))
		case getFieldOf:
			e, exists := m.world.Store.Lookup(lua51.HandleOf(r[o.b]))
			if !o.class.Holds(r[o.b]) || !exists || !e.Readable(o.row) {
				return o
			}
			entity = e
			goto decode
		case setFieldOf:
			e, exists := m.world.Store.Lookup(lua51.HandleOf(r[o.a]))
			if !o.class.Holds(r[o.a]) || !exists || !e.Readable(o.row) || !m.world.Writable {
				return o
			}
			entity = e
			goto encode

		case ir.Self:
			r[o.a] = o.source.Class.Entity(m.self.Handle())
		case ir.SelfPart:
			r[o.a] = o.source.Class.New(m.self.Handle())
		case ir.SelfID:
			r[o.a] = lua51.Integer(int(m.self.Handle()))
		case ir.GetFloat:
			r[o.a] = number(float64(math.Float32frombits(*m.self.Cell(o.row))))
		case ir.GetField:
			entity = m.self
			goto decode
		case ir.SetFloat, ir.SetField, ir.SetCell:
			entity = m.self
			goto encode

		case ir.GetShared:
			r[o.a] = r[o.b].Cell().Value
		case ir.SetShared:
			shared := r[o.a].Cell()
			if !shared.Free() {
				return o
			}
			shared.Value = r[o.c]
		case ir.GetUpvalue:
			r[o.a] = m.frame().fn.Cells[o.n].Value
		case ir.Upvalue:
			r[o.a] = m.frame().fn.Cells[o.n].Ref()
		case ir.GetReading:
			r[o.a] = o.k.Cell().Value
		case ir.Serial:
			m.serial++
			r[o.a] = heap.Number(math.Float64frombits(m.serial))

		case callAlive:
			object := r[o.a+1]
			e, exists := m.world.Store.Lookup(lua51.HandleOf(object))
			if !r[o.a].Identical(o.k) || !object.Is(heap.KindEntity) || !exists || e.Type() != lua51.ClassOf(object).Type {
				return o
			}
			r[o.a] = heap.Bool(e.Alive())
		case callPairs, callIpairs:
			if !r[o.a].Identical(o.k) || r[o.a+1].Table() == nil {
				return o
			}
			r[o.a], r[o.a+2] = m.pairs, value{}
			if o.code == callIpairs {
				r[o.a], r[o.a+2] = m.ipairs, lua51.Integer(0)
			}
		case callType:
			if !r[o.a].Identical(o.k) || r[o.a+1].Kind() > heap.KindFunction {
				return o
			}
			r[o.a] = m.typeNames[r[o.a+1].Kind()]
		case callSetMetatable:
			t, meta := r[o.a+1].Table(), r[o.a+2].Table()
			if !r[o.a].Identical(o.k) || t == nil || !t.Free() || t.Meta != nil || meta == nil || !lua51.CanBeMeta(meta) {
				return o
			}
			t.Meta, r[o.a] = meta, r[o.a+1]
		case callInsert:
			if t := r[o.a+1].Table(); !r[o.a].Identical(o.k) || t == nil || !t.Free() || r[o.a+2].IsNil() || !t.Push(r[o.a+2]) {
				return o
			}
		case ir.Call:
			fn := lua51.FunctionOf(r[o.a])
			if fn == nil || o.b == ir.Open {
				return o
			}
			known, _ := fn.Code.(*ir.Code)
			if known == nil {
				return o
			}
			source := known.Generic
			if o.source.Context != nil {
				source = known.Recent
			}
			if source == nil || source.Context != o.source.Context || source.Variadic {
				return o
			}
			p, _ := source.Linked.(*program)
			caller, height := m.frame(), len(m.frames)
			base, room := caller.base+int(o.a)+1, caller.room
			room.Frames -= int(o.source.Depth) + 1
			if p == nil || m.vm.Left < p.cost || room.Frames < ir.MaxDepth || height == cap(m.frames) || base+ir.Registers > len(m.stack) {
				return o
			}
			m.vm.Left -= p.cost
			caller.at, m.frames = o, m.frames[:height+1]
			f := &m.frames[height]
			f.fn, f.program, f.base, f.results, f.want, f.room, f.entered = fn, p, base, base-1, int(o.c), room, called
			r = (*registers)(m.stack[base:])
			for i := o.b; int(i) < source.Params; i++ {
				r[i] = value{}
			}
			o = p.body
			goto arrive
		case ir.Return:
			f := m.frame()
			if f.want == toGo || o.b == ir.Open {
				return o
			}
			want := f.want
			if want == ir.Open {
				want, m.top = int(o.b), f.results+int(o.b)
			}
			for i := range want {
				var v value
				if i < int(o.b) {
					v = r[o.a+uint8(i)]
				}
				m.stack[f.results+i] = v
			}
			m.frames = m.frames[:len(m.frames)-1]
			o, r = m.frame().at, m.registers()

		case ir.Sample:
			if m.vm.SampleDue() {
				return o
			}
			m.frame().sampled = o
		default:
			return o
		}
		o = o.next
		goto arrive

	round:
		m.vm.Left -= int(o.n)
	jump:
		o = o.target
		goto arrive

	decode:
		if presence := o.row.Presence(); presence != nil && *entity.Cell(presence) == 0 {
			return o
		}
		switch cell := *entity.Cell(o.row); o.row.Kind() {
		case storage.KindFloat:
			r[o.a] = number(float64(math.Float32frombits(cell)))
		case storage.KindFixed:
			r[o.a] = heap.Number(storage.Fixed32(cell).Float64())
		case storage.KindInt:
			r[o.a] = lua51.Integer(int(int32(cell)))
		case storage.KindUint:
			r[o.a] = lua51.Integer(int(cell))
		case storage.KindBool:
			r[o.a] = heap.Bool(cell != 0)
		case storage.KindEnum:
			r[o.a] = o.member.Enum[cell]
		case storage.KindName:
			r[o.a] = heap.String(m.world.Store.Text(storage.Name(cell)))
		default:
			handle = storage.Handle(*entity.Cell(o.row.High()))<<32 | storage.Handle(cell)
			goto resolve
		}
		o = o.next
		goto arrive

	resolveStored:
		if o.ordinary {
			return o
		}
	resolve:
		if e, exists := m.world.Store.Lookup(handle); exists {
			r[o.a] = m.world.Classes[e.Type().Index()].Entity(handle)
		} else {
			r[o.a] = value{}
		}
		o = o.next
		goto arrive

	encode:
		cell = uint32(o.n)
		switch v, kind := r[o.c], o.row.Kind(); {
		case o.code == ir.SetCell:
		case kind == storage.KindFloat && v.IsNumber() && math.Abs(v.Float()) <= math.MaxFloat32:
			cell = math.Float32bits(float32(v.Float()))
		case kind == storage.KindInt && v.Identical(lua51.Integer(int(int32(v.Float())))):
			cell = uint32(int32(v.Float()))
		case kind == storage.KindFixed && v.IsNumber() && math.Abs(v.Float()) < math.MaxInt16:
			cell = uint32(int32(nearest(float64(v.Float() * (1 << 16)))))
		case kind == storage.KindBool && v.Is(heap.KindBool):
			cell = uint32(v.Payload())
		default:
			return o
		}
		if presence := o.row.Presence(); !entity.Open(o.row) || presence != nil && *entity.Cell(presence) == 0 {
			return o
		}
		*entity.Cell(o.row) = cell
		entity.Wrote()
		for _, w := range o.row.Watches() {
			w.Mark(entity)
		}
		o = o.next

	arrive:
		if o.native != 0 {
			m.frame().at = o
			return nil
		}
	}
}

// stored reports whether a value that the op has read from a table is an entity that it must look up.
func (o *op) stored(t *heap.Table, v value) bool {
	return v.IsHandle() || o.resolves && v.Is(heap.KindEntity) && t.Journal() != nil
}

// nearest rounds a number of magnitude below 2^51 to a whole one, with ties to even.
func nearest(f float64) float64 {
	const shift = 3 << 51
	return f + shift - shift
}

// within reports whether a loop's counter has not passed its limit.
func within(counter, limit, step float64) bool {
	return step > 0 && counter <= limit || step <= 0 && counter >= limit
}
