package lower

import (
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// When a constant is about to be written, the programs that depend on it are dropped. One that is
// running must go on from the middle of an instruction, which may be deep in inlined calls.
//
// So its function is lowered again, with the same answers as before, which gives the same code and the
// same registers up to that instruction. There the lowering is resumed. It stops taking for constant
// anything that can change, gives each record a real table, and follows the rest of each loop that it
// is in with a second copy of that loop, so that control never gets back to the old code.

// A recipe is all that decides what a lowering makes.
type recipe struct {
	code    *ir.Code
	context *ir.Context
	// speculative code has an ir.Escape where it needs the table of a record. plain code has no records and no inlining.
	speculative, plain bool
	// answers has those to every question so far. While it is replaying, they are taken from the front.
	answers   []bool
	replaying bool
}

// A resumption is where a lowering is to be resumed, or has been.
type resumption struct {
	attempt int
	// earlier has what the attempts before it took for constant. They must go the same way again.
	earlier []*heap.Dependent
	// serials has the number of each instruction, counting from 1 all that were ever emitted.
	serials         []int
	emitted, target int

	// guards counts the program's ir.Resume instructions.
	guards int

	resumed bool
	records []ir.Record
}

// ask is for a question whose answer may be different later.
func (l *lowering) ask(question func() bool) (answer bool) {
	switch {
	case l.resumed:
		return question()
	case l.replaying:
		answer, l.answers = l.answers[0], l.answers[1:]
		return answer
	}
	answer = question()
	l.answers = append(l.answers, answer)
	return answer
}

// constant is a heap.Oracle.
func (l *lowering) constant(object lua51.Value, a heap.Aspect) bool {
	if object.Origin() == nil || object.Frozen() || l.resumed {
		return object.Frozen()
	}
	return l.ask(func() bool { return l.Dependent.Constant(object, a) })
}

// watch arranges for the dropping of a program.
func (c *Compiler) watch(p *ir.Program, r *recipe, made resumption) {
	for _, attempt := range made.earlier {
		p.Dependent.Inherit(attempt)
	}
	byPC := map[int]*lowering{}
	p.Resume = func(pc int) (*ir.Program, []ir.Record) {
		if byPC[pc] == nil {
			again := *r
			again.replaying = true
			byPC[pc] = c.follow(&again, resumption{attempt: made.attempt, target: made.serials[pc]})
		}
		return byPC[pc].Program, byPC[pc].records
	}
	p.Dependent.Drop = func() {
		code := r.code
		if r.speculative {
			delete(code.Speculative, r.context)
			return
		}
		delete(code.Programs, r.context)
		code.Generic, code.Recent = nil, nil
		if c.Dropped != nil {
			c.Dropped(p)
		}
	}
}

// count is told of each instruction that has been emitted.
func (l *lowering) count() {
	l.emitted++
	l.serials = append(l.serials[:len(l.Instrs)-1], l.emitted)
	if l.emitted != l.target {
		return
	}
	l.stopAssuming()
	for _, r := range l.live {
		if !r.building {
			l.records = append(l.records, ir.Record{Shape: l.shapeOf(r), Meta: r.meta, First: r.first, Serial: r.serial})
		}
	}
}

// stopAssuming ends the inlining, the making of records, and the taking for constant of what can change.
func (l *lowering) stopAssuming() { l.resumed, l.fuel, l.optimistic = true, 0, false }

// maxGuards bounds the places at which a program resumes itself, since each keeps a copy of it.
const maxGuards = 64

// keepsOrder is asked before a store to a record's i'th key. The table that is made on resumption has the keys
// that are not nil, in the record's order. So the program is resumed first if the store would remove a
// key, which keeps its place, or add one out of turn. It reports whether the record is still one.
func (l *lowering) keepsOrder(r *record, i int, v operand) bool {
	if !r.copied && i >= r.stored && l.surelyFollows(r) {
		r.stored = i + 1
		return true
	}
	last := i == len(r.keys)-1
	if v.isConstant() && v.value.IsNil() || !r.copied && i >= r.stored && !last {
		return false // It would be resumed every time.
	}
	if l.guards == maxGuards {
		return false
	}
	var isNil []int
	if !last {
		isNil = l.jump(ir.Instr{Op: ir.EqualK, A: uint8(r.first + i), C: 1})
	}
	if v.place == registerPlace && !v.numeric {
		isNil = append(isNil, l.jump(ir.Instr{Op: ir.EqualK, A: uint8(v.register), C: 1})...)
	}
	if len(isNil) > 0 {
		neither := l.goTo()
		l.land(isNil)
		l.emit(ir.Instr{Op: ir.Resume})
		l.land(neither)
		l.guards++
	}
	return !l.resumed
}

// fits reports whether a function would have enough registers from here on, even if it were resumed.
func (l *lowering) fits(p *lua51.Proto) bool {
	const spare = 16
	return !l.resumable() || l.free+l.registers(p)+spare < ir.Open
}

// registers returns how many a function needs if it is resumed at its start, or ir.Open if that is too many.
func (c *Compiler) registers(p *lua51.Proto) int {
	if c.needs == nil {
		c.needs = map[*lua51.Proto]int{}
	}
	if _, known := c.needs[p]; !known {
		code := &ir.Code{Proto: p, Known: make([]*lua51.Cell, len(p.Captures))}
		l := &lowering{Compiler: c, recipe: &recipe{code: code}, resumption: resumption{resumed: true}}
		c.needs[p] = ir.Open
		if l.lower(&origin{}, 0) {
			c.needs[p] = l.Used
		}
	}
	return c.needs[p]
}

// made returns an operand as the code knows it now.
func (l *lowering) made(o operand) operand {
	if o.place == recordPlace && l.resumed {
		return operand{place: registerPlace, register: o.record.table(), changes: o.changes}
	}
	return o
}

// leaveOpen is leave for an inlined call of which all the results are wanted. They may now differ in number.
func (l *lowering) leaveOpen(base int, results []operand, open bool) {
	out := l.exit
	l.emit(ir.Instr{Op: ir.Spread, A: uint8(out.base), B: l.spread(base, results, open), C: uint8(base)})
	out.open, out.jumps = true, append(out.jumps, l.goTo()...)
}
