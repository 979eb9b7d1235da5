package wide

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/wide/isa"
)

// A Program is a finished wide program. It never changes.
type Program struct {
	typ *storage.Type
	// prologue computes one scalar register each, once per sweep.
	prologue []uniform
	code     []isa.Instr
	fields   []*field
	// written holds, for each field, the mask register of the lanes it stores.
	written []uint16
	signals []output
	lookups []lookup
	// exitAll is the scalar register that is not zero when every entity exits.
	exitAll      uint16
	temps, masks int
}

type uniform struct {
	op   Op
	args [3]uint16
	bits uint64
}

// An output is a signal and the mask register of the lanes that raise it.
type output struct {
	signal int
	mask   uint16
}

// Finish returns the program. The builder's size must not exceed MaxSize.
func (b *Builder) Finish() *Program {
	if b.Size() > MaxSize {
		panic("wide: the program is too large")
	}
	// A call always names a temp, so there is always one.
	p := &Program{typ: b.typ, fields: b.fields, lookups: b.lookups, masks: isa.FirstMask, temps: 1}
	e := &emitter{Program: p, scalarOf: map[*node]uint16{}, freeTemps: []uint16{0}, one: b.Const(1).n, minusOne: b.Const(-1).n}
	e.plans = make([]plan, len(b.nodes))
	e.analyse(b)
	for _, effect := range b.effects {
		e.effect(effect)
	}
	for _, f := range b.fields {
		p.written = append(p.written, e.mask(f.written.n))
	}
	p.exitAll = e.scalar(b.exitAll.n)
	p.code = append(withSkips(e.steps), isa.Instr{Kernel: isa.End.On(isa.None)})
	return p
}

// Outward reports whether the program looks beyond its entity and its inputs: at
// which other entities exist, or through a lookup.
func (p *Program) Outward() bool {
	return slices.ContainsFunc(p.code, func(in isa.Instr) bool { return in.Kernel.Op() == isa.Call && in.Imm >= uint32(opResolve) })
}

// worthSkipping is the least cost of a run of guarded instructions that repays
// testing its guard, and the mispredictions that come with that.
const worthSkipping = 3

func withSkips(steps []step) []isa.Instr {
	var code []isa.Instr
	for len(steps) > 0 {
		guard, run, total := steps[0].guard, 0, 0
		for ; run < len(steps) && steps[run].guard == guard; run++ {
			total += cost(steps[run].Instr)
		}
		if guard != isa.Live && total >= worthSkipping {
			code = append(code, isa.Instr{Kernel: isa.Skip.On(isa.None), Mask: guard, Imm: uint32(run)})
		}
		for _, s := range steps[:run] {
			code = append(code, s.Instr)
		}
		steps = steps[run:]
	}
	return code
}

// cost is an instruction's time, roughly, as a multiple of an addition's.
func cost(in isa.Instr) int {
	switch op := in.Kernel.Op(); {
	case op == isa.Call:
		return 40
	case op == isa.Div || op == isa.DivInto || op == isa.Sqrt:
		return 8
	case op >= isa.Store:
		return 3
	}
	return 1
}

func (p *Program) runPrologue(scalars, inputs []float64) {
	for i, u := range p.prologue {
		switch u.op {
		case opConst, opTruth:
			scalars[i] = math.Float64frombits(u.bits)
		case opInput:
			scalars[i] = inputs[u.bits]
		default:
			scalars[i] = evaluate(u.op, scalars[u.args[0]], scalars[u.args[1]], scalars[u.args[2]])
		}
	}
}
