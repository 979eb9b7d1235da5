package wide

import "github.com/tnxrun/tnx/systems/wide/isa"

// lastDirectFormat is the last format that arithmetic can read straight from cells.
const lastDirectFormat = isa.Fixed

// A step is an instruction, and a mask register without whose lanes it is pointless.
type step struct {
	isa.Instr
	guard uint16
}

// An emitter turns the graph into instructions, computing each value when an
// effect first needs it and spilling those that are needed again.
type emitter struct {
	*Program
	plans     []plan // by node id
	scalarOf  map[*node]uint16
	steps     []step
	freeTemps []uint16

	one, minusOne *node
}

var (
	direct = map[Op]isa.Op{
		Add: isa.Add, Sub: isa.Sub, Mul: isa.Mul, Div: isa.Div, Min: isa.Min, Max: isa.Max,
		Neg: isa.Neg, Abs: isa.Abs, Sqrt: isa.Sqrt, Floor: isa.Floor, Ceil: isa.Ceil,
		opLess: isa.Less, opLessEq: isa.LessEq, opEqual: isa.Equal,
		opAnd: isa.And, opAndNot: isa.AndNot, opOr: isa.Or, opSelect: isa.Blend,
	}
	// reversed takes its first argument as the operand and its second in the accumulator.
	reversed = map[Op]isa.Op{
		Add: isa.Add, Sub: isa.SubFrom, Mul: isa.Mul, Div: isa.DivInto,
		opLess: isa.Greater, opLessEq: isa.GreaterEq, opEqual: isa.Equal, opSelect: isa.Blend,
	}
)

func (e *emitter) emit(guard *node, in isa.Instr) {
	s := step{Instr: in, guard: isa.Live}
	if guard != nil {
		s.guard = e.plans[guard.id].register
	}
	if n := len(e.steps); n == 0 || !s.reloads(e.steps[n-1]) {
		e.steps = append(e.steps, s)
	}
}

// reloads reports whether a step only loads what the one before it has left in the accumulator.
func (s step) reloads(last step) bool {
	return s.Kernel == isa.Load.On(isa.Temp) && last.Kernel.Op() == isa.Spill && last.Dst == s.A &&
		(last.guard == isa.Live || last.guard == s.guard)
}

func (e *emitter) effect(effect effect) {
	when := e.mask(effect.when)
	switch {
	case effect.signal == exit:
		e.emit(nil, isa.Instr{Kernel: isa.Exit.On(isa.None), Mask: when})
		return
	case effect.field == nil:
		e.signals = append(e.signals, output{effect.signal, when})
		return
	}
	guard := effect.when
	if when == isa.Live {
		guard = nil
	}
	in, fused := e.fusedStore(effect.field, effect.value)
	if !fused {
		e.accumulate(effect.value, guard)
		in.Kernel = isa.Store.On(effect.field.format)
	}
	e.release(effect.value)

	old := effect.previous
	if e.plans[old.id].uses > 0 && e.inCells(old) {
		stash := e.operand(isa.Stash, old)
		stash.Dst = e.keep(old)
		e.emit(e.guardOf(old), stash)
	}
	in.Dst, in.Old, in.Mask = effect.field.after(), effect.field.blockAt(old.bits), when
	if in.Old != in.Dst && !effect.field.sparse {
		guard = nil // The first store also carries the other lanes across.
	}
	e.emit(guard, in)
}

// accumulate leaves n in the accumulator, for a consumer under the given guard.
func (e *emitter) accumulate(n, guard *node) {
	if e.ready(n) || n.op == opLoad {
		e.emit(guard, e.operand(isa.Load, n))
		return
	}
	e.compute(n)
	if e.plans[n.id].uses > 1 {
		e.spill(n)
	}
}

// prepare makes n usable as an operand. It may overwrite the accumulator.
func (e *emitter) prepare(n *node) {
	if !e.ready(n) {
		e.compute(n)
		e.spill(n)
	}
}

func (e *emitter) spill(n *node) {
	e.emit(e.guardOf(n), isa.Instr{Kernel: isa.Spill.On(isa.None), Dst: e.keep(n)})
}

// keep gives n a temp.
func (e *emitter) keep(n *node) uint16 {
	p := &e.plans[n.id]
	p.done, p.register = true, e.newTemp()
	return p.register
}

func (e *emitter) newTemp() uint16 {
	if last := len(e.freeTemps) - 1; last >= 0 {
		temp := e.freeTemps[last]
		e.freeTemps = e.freeTemps[:last]
		return temp
	}
	e.temps++
	return uint16(e.temps - 1)
}

func (e *emitter) operand(op isa.Op, n *node) isa.Instr {
	switch p := e.plans[n.id]; {
	case n.uniform:
		return isa.Instr{Kernel: op.On(isa.Scalar), A: e.scalar(n)}
	case p.done:
		return isa.Instr{Kernel: op.On(isa.Temp), A: p.register}
	}
	return isa.Instr{Kernel: op.On(n.field.format), A: n.field.blockAt(n.bits)}
}

// scalar returns the register in which the prologue leaves a uniform value.
func (e *emitter) scalar(n *node) uint16 {
	register, ok := e.scalarOf[n]
	if !ok {
		u := uniform{op: n.op, bits: n.bits}
		for i, arg := range n.args {
			if arg != nil {
				u.args[i] = e.scalar(arg)
			}
		}
		register = uint16(len(e.prologue))
		e.scalarOf[n], e.prologue = register, append(e.prologue, u)
	}
	return register
}

// compute evaluates a number that is not ready into the accumulator.
func (e *emitter) compute(n *node) {
	x, y := n.args[0], n.args[1]
	switch {
	case n.op == opLoad:
		e.emit(e.guardOf(n), e.operand(isa.Load, n))
	case n.op == opSelect:
		when := e.mask(x)
		in, swapped := e.pair(n, n.args[2], y)
		in.Mask = when
		if swapped {
			in.Imm = 1<<isa.Lanes - 1
		}
		e.emit(e.guardOf(n), in)
	case n.op.isCall():
		e.call(n)
	case y == nil:
		e.accumulate(x, e.guardOf(n))
		e.emit(e.guardOf(n), isa.Instr{Kernel: direct[n.op].On(isa.None)})
	default:
		in, _ := e.pair(n, x, y)
		e.emit(e.guardOf(n), in)
	}
	e.releaseArguments(n)
}

// pair puts one argument of n in the accumulator, and returns the instruction
// that combines it with the other.
func (e *emitter) pair(n, x, y *node) (in isa.Instr, swapped bool) {
	op := direct[n.op]
	if back, ok := reversed[n.op]; ok && e.ready(x) && !e.ready(y) {
		op, x, y, swapped = back, y, x, true
	}
	e.prepare(y)
	e.accumulate(x, e.guardOf(n))
	return e.operand(op, y), swapped
}

func (e *emitter) call(n *node) {
	in := isa.Instr{Kernel: isa.Call.On(isa.None), Imm: uint32(n.op) + uint32(n.bits), Mask: isa.Live}
	guard := e.guardOf(n)
	if guard != nil {
		in.Mask = e.plans[guard.id].register
	}
	if y := n.args[1]; y != nil {
		in.A = e.newTemp()
		e.accumulate(y, guard)
		e.emit(guard, isa.Instr{Kernel: isa.Spill.On(isa.None), Dst: in.A})
		defer func() { e.freeTemps = append(e.freeTemps, in.A) }()
	}
	e.accumulate(n.args[0], guard)
	e.emit(guard, in)
}

// mask returns the register of a mask, computing it if need be. Mask registers
// are never reused: they are small, and a guard may be tested long after its last use.
func (e *emitter) mask(n *node) uint16 {
	p := &e.plans[n.id]
	if p.done {
		return p.register
	}
	x, y := n.args[0], n.args[1]
	var in isa.Instr
	switch {
	case n.op == opTruth && n.bits == 0:
		return isa.Never
	case n.op == opTruth:
		return isa.Live
	case n.uniform:
		in, p.guard = isa.Instr{Kernel: isa.Spread.On(isa.None), A: e.scalar(n)}, nil
	case n.op >= opAnd:
		in = isa.Instr{Kernel: direct[n.op].On(isa.None), A: e.mask(x), B: e.mask(y)}
	default:
		var narrowed bool
		in, narrowed = e.narrowCompare(n)
		if !narrowed {
			in, _ = e.pair(n, x, y)
		}
	}
	in.Dst = uint16(e.masks)
	e.masks++
	e.emit(e.guardOf(n), in)
	p.done, p.register = true, in.Dst
	e.releaseArguments(n)
	return in.Dst
}
