package scalar

import (
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// values returns a count of values on the stack, which may be ir.Open.
func (m *Machine) values(first int, count uint8) []value {
	if count == ir.Open {
		return m.stack[first:m.top]
	}
	return m.stack[first : first+int(count)]
}

// deliver puts results on the stack, as many as are wanted. They may be there already, further up.
func (m *Machine) deliver(to, want int, results []value) {
	if want == ir.Open {
		want, m.top = len(results), to+len(results)
		m.reserve(m.top)
	}
	for i := range want {
		var v value
		if i < len(results) {
			v = results[i]
		}
		m.stack[to+i] = v
	}
}

// callee returns the function that an instruction calls, its program if it has one, and its arguments,
// which follow register A.
func (m *Machine) callee(f *frame, in *ir.Instr, room lua51.Room) (fn *lua51.Function, p *program, args []value) {
	first, context := f.base+int(in.A)+1, in.Context
	args = m.values(first, in.B)
	fn = lua51.FunctionOf(m.stack[first-1])
	if fn == nil {
		fn, _ = m.vm.Callee(m.stack[first-1])
		m.top, context = first+len(args)+1, nil
		m.reserve(m.top)
		args = m.stack[first:m.top]
		copy(args, m.stack[first-1:])
	}
	if fn.Builtin == nil {
		p = m.program(fn, context, room)
	}
	return fn, p, args
}

// elsewhere calls a function that has no program.
func (m *Machine) elsewhere(fn *lua51.Function, args []value) []value {
	if fn.Builtin != nil {
		return m.vm.Run(fn, args)
	}
	return m.vm.RunOn(m.vm.Interpreter(), fn, args)
}

func (m *Machine) call(f *frame, o *op) {
	in := o.source
	room, at, replaces := m.vm.Room, f.base+int(in.A), in.Op == ir.Replace
	if o.code == callBuiltin && m.stack[at].Identical(o.k) {
		result := lua51.First(m.vm.Run(lua51.FunctionOf(o.k), m.stack[at+1:][:o.b]))
		m.stack[at] = result
		m.advance()
		return
	}
	if replaces {
		room.Frames++
	}
	fn, p, args := m.callee(f, in, room)
	if p == nil {
		if !m.quickenOptional(o, fn, args) {
			o.quickenCall(fn)
		}
		m.deliver(at, int(in.C), m.elsewhere(fn, args))
		m.advance()
		return
	}
	o.code = in.Op
	callee := m.push(fn, p, at+1, len(args), int(in.C), m.vm.Take(room, fn.Proto, len(args)))
	if replaces {
		callee.entered = replacing
	}
}

// quickenCall specialises a Call for the builtin that it has just met. Each quick form
// sets only the results that are usually wanted.
func (o *op) quickenCall(fn *lua51.Function) {
	if !o.k.IsNil() || fn.Builtin == nil {
		return
	}
	o.k = fn.Value()
	switch quick, ok := quickCalls[fn.Builtin.Name]; {
	case ok && o.b == quick.args && o.c <= quick.results:
		o.code = quick.code
	case o.b == ir.Open || o.c > 1:
	case fn.Builtin.Math != nil && int(o.b) == fn.Builtin.Operands:
		o.code = callMath
	default:
		o.code = callBuiltin
	}
}

// startHandler starts a metamethod whose result goes to a register, and reports whether it has a program.
func (m *Machine) startHandler(f *frame, handler value, to uint8, x, y value) bool {
	fn := lua51.FunctionOf(handler)
	if fn == nil || fn.Builtin != nil {
		return false
	}
	p := m.program(fn, nil, m.vm.Room)
	if p == nil {
		return false
	}
	base, results := f.base+f.program.Used+1, f.base+int(to)
	m.reserve(base)
	m.stack[base], m.stack[base+1] = x, y
	m.push(fn, p, base, 2, 1, m.vm.Take(m.vm.Room, fn.Proto, 2)).results = results
	return true
}

// tailCall puts the callee in the frame's place, or if it has no program calls it and returns its results.
func (m *Machine) tailCall(f *frame, in *ir.Instr) (results []value, done bool) {
	room := f.room
	room.Frames++
	if f.program.Variadic {
		room.Values += len(f.varargs)
	}
	fn, p, args := m.callee(f, in, room)
	if p == nil {
		return m.elsewhere(fn, args), true
	}
	room = m.vm.Take(room, fn.Proto, len(args))
	base, to, want, entered := f.base, f.results, f.want, f.entered
	copy(m.stack[base:], args)
	m.frames = m.frames[:len(m.frames)-1]
	callee := m.push(fn, p, base, len(args), want, room)
	callee.results, callee.entered = to, max(entered, tailCalled)
	return nil, false
}
