package scalar

import (
	"slices"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// execute runs until the frame that Go has just pushed returns.
func (m *Machine) execute() []value {
	for {
		o := m.proceed()
		f, in := m.frame(), o.source
		f.at = o
		m.vm.Room = lua51.Room{Frames: f.room.Frames - int(in.Depth), Values: f.room.Values}
		var results []value
		switch in.Op {
		case ir.Return:
			results = m.values(f.base+int(in.A), in.B)
		case ir.TailCall:
			var done bool
			results, done = m.tailCall(f, in)
			if !done {
				continue
			}
		default:
			m.step(f, o)
			continue
		}
		f = m.frame()
		m.frames = m.frames[:len(m.frames)-1]
		if f.want == toGo {
			return results
		}
		m.deliver(f.results, f.want, results)
		m.advance()
	}
}

// proceed runs the innermost frame, and any that it calls, up to an op that needs step.
func (m *Machine) proceed() *op {
	o, r := m.frame().at, m.registers()
	for {
		if o.native == warming {
			m.miss()
		} else if o.native != 0 {
			if left := enter(m, o, r, numberTag); left != nil {
				o, r = left, m.registers()
				if !o.expected {
					o.exits++
					m.miss()
				}
			}
		}
		if o.code == ir.Return && m.frame().want == toGo {
			return o
		}
		if !o.needsCall() {
			o, r = m.fast(o, r), m.registers()
			if o == nil {
				o = m.frame().at
				continue
			}
		}
		o.exits++
		next := m.leaf(o, r)
		if next == nil {
			return o
		}
		o = next
	}
}

// needsCall holds for some of the ops that fast never does.
func (o *op) needsCall() bool { return o.code >= setKept || o.code == ir.NewTable }

// step does an instruction that does not leave its frame, and moves on.
func (m *Machine) step(f *frame, o *op) {
	vm, in, r := m.vm, o.source, (*registers)(m.stack[f.base:])
	var result value
	switch in.Op {
	case ir.Call, ir.Replace:
		m.call(f, o)
		return
	case ir.Less, ir.LessEqual, ir.Equal, ir.LessK, ir.LessEqualK, ir.GreaterK, ir.GreaterEqualK, ir.EqualK:
		if m.compare(in, r[in.A], r[in.B]) {
			m.frame().at = m.frame().at.target
		} else {
			m.advance()
		}
		return
	case ir.ForPrepare, ir.ForLoop, ir.Iterate, ir.Continue:
		m.loop(f, o, r)
		return

	case ir.Add, ir.Subtract, ir.Multiply, ir.Divide, ir.Modulo, ir.Power, ir.AddK, ir.SubtractK, ir.MultiplyK, ir.DivideK, ir.ModuloK, ir.Square:
		x, y := r[in.B], in.K
		if in.Op < ir.AddK {
			y = r[in.C]
		} else if in.C == 1 {
			x, y = y, x
		}
		if m.startHandler(f, vm.ArithHandler(in.Op.Operator(), x, y), in.A, x, y) {
			return
		}
		result = vm.Arith(in.Op.Operator(), x, y)
	case ir.Negate:
		result = vm.Negate(r[in.B])
	case ir.Length:
		result = vm.Length(r[in.B])
	case ir.Concat:
		result = vm.Concat(r[in.B:][:in.N])
	case ir.Sqrt, ir.Floor, ir.Ceil, ir.Abs:
		result = vm.Run(lua51.FunctionOf(in.K), r[in.B:][:1])[0]
	case ir.Min, ir.Max:
		result = vm.Run(lua51.FunctionOf(in.K), []value{r[in.B], r[in.C]})[0]
	case ir.Get:
		result = vm.Index(r[in.B], r[in.C])
	case ir.GetField: // Its component is absent.
		result = in.Class.Object.Get(in.Class.New(m.self.Handle()), in.Member.Name.Text())
	case ir.GetName:
		result = m.getName(o, r[in.B])

	default:
		m.effect(f, o, r)
		m.advance()
		return
	}
	f = m.frame()
	m.stack[f.base+int(in.A)] = result
	f.at = f.at.next
}

// advance goes on from the op that the frame is at, which may have moved to another program.
func (m *Machine) advance() {
	f := m.frame()
	f.at = f.at.next
}

// effect does an instruction that sets no one register.
func (m *Machine) effect(f *frame, o *op, r *registers) {
	switch vm, in := m.vm, o.source; in.Op {
	case ir.Charge:
		vm.Charge(int(in.N))
	case ir.Set:
		vm.SetIndex(r[in.A], r[in.B], r[in.C])
	case ir.SetName:
		m.setName(o, r[in.A], r[in.C])
	case ir.SetList:
		r[in.A].Table().SetList(int(in.N), m.values(f.base+int(in.A)+1, in.B))
	case ir.SetFloat, ir.SetField:
		m.setField(in, r[in.C])
	case ir.SetCell:
		m.setField(in, in.K)
	case ir.SetShared:
		vm.SetCell(r[in.A].Cell(), r[in.C])
	case ir.Vararg:
		m.deliver(f.base+int(in.A), int(in.C), f.varargs)
	case ir.Spread:
		m.deliver(f.base+int(in.A), ir.Open, m.values(f.base+int(in.C), in.B))
	case ir.Resume:
		m.resume(f)
	case ir.Sample:
		// The time was spent in the statement before this one.
		if f.sampled != nil && slices.Contains(f.program.Sites, f.sampled.site) {
			f.at = f.sampled
		}
		vm.Sample()
		f.at, f.sampled = o, o
	}
}

func (m *Machine) compare(in *ir.Instr, a, b value) bool {
	if in.Op >= ir.LessK {
		b = in.K
	}
	switch in.Op {
	case ir.Less, ir.LessK:
		return m.vm.Less(a, b)
	case ir.LessEqual, ir.LessEqualK:
		return m.vm.LessEqual(a, b)
	case ir.GreaterK:
		return m.vm.Less(b, a)
	case ir.GreaterEqualK:
		return m.vm.LessEqual(b, a)
	}
	return m.vm.Equal(a, b)
}

// loop is given a ForLoop or a Continue only if it is about to go round.
func (m *Machine) loop(f *frame, o *op, r *registers) {
	in, control := o.source, r[o.a:]
	switch in.Op {
	case ir.ForPrepare:
		m.vm.ForBounds(control)
		return
	case ir.ForLoop:
		control[0] = heap.Number(control[0].Float() + control[2].Float())
		control[3] = control[0]
	case ir.Iterate:
		if !control[0].Identical(m.pairs) || !lua51.IsTable(control[1]) {
			copy(control[3:], control[:3])
			f.at = o.next
			return
		}
		clear(control[3:][:in.C])
		control[3], control[4] = m.vm.Next(control[1], control[2])
		if control[3].IsNil() {
			f.at = o.done
			return
		}
		fallthrough
	case ir.Continue:
		control[2] = control[3]
	}
	m.vm.Charge(int(in.Cost))
	f.at = o.target
}
