package scalar

import (
	"math"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// A program is one of package ir, in the form that the machine runs.
type program struct {
	*ir.Program
	// entry charges cost for the call, and then body starts.
	entry, body *op
	cost        int
	ops         []op
	machine     *Machine
	// memory depends on the constants that the ops have remembered.
	memory   *heap.Dependent
	scripted map[*lua51.Member]value
	translation
}

// An op is an instruction, linked to those that follow it, and with what it last found.
type op struct {
	code    code
	a, b, c uint8
	// n is a count, a cost, a cell or a slot.
	n int32
	// next follows the op. A test goes to target if it holds, and a loop if it goes round.
	next, target *op
	k            value
	// native is where native code can be entered at the op, or else 0 or warming.
	native uintptr

	// An access by name has met a table of this shape, or an object of this class.
	shape *heap.Shape
	class *lua51.Class
	row   *storage.Row
	// A table that lacks the name has this metatable. It inherits k, or a store makes its shape grown.
	meta   *heap.Table
	grown  *heap.Shape
	member *lua51.Member

	// component is what a call of has, add or remove has met.
	component *component
	// done is where an Iterate goes when the loop ends.
	done *op
	// exits counts the times that it has stopped native code or fast, since the program was
	// last translated. It is expected if that is no reason to translate the program again.
	exits    int
	expected bool
	// ordinary is set if the op is in a file that has api 2. resolves is set if it is not, and some other is.
	ordinary, resolves bool

	pc     int
	source *ir.Instr
	site   *lua51.Site
}

// A code is an ir.Op, or a form of one that is specialised by its operands or by what it has met.
type code = ir.Op

const (
	subtractFromK code = ir.Sample + 1 + iota
	divideIntoK
	identicalK // for a constant that nothing else is Equal to

	// A GetName becomes one of these, and changes again when it meets another shape or class.
	getSlot
	getInherited
	getConstant
	getPart
	getID
	getState
	getFloatOf
	getFieldOf

	// A SetName likewise.
	setSlot
	addSlot
	setFieldOf

	// A Call becomes one of these for the builtin k.
	callAlive
	callPairs
	callIpairs
	callType
	callSetMetatable
	callInsert

	// These forms of SetName and Call are never done by fast.
	setKept
	callMath
	callHas // and the next two, with the op's component
	callAdd
	callRemove
	callBuiltin
)

// quickCalls are the builtins whose common case needs no call, with their counts of arguments and results.
var quickCalls = map[string]struct {
	code          code
	args, results uint8
}{
	"Entity:alive": {callAlive, 1, 1}, "ipairs": {callIpairs, 1, 3}, "pairs": {callPairs, 1, 3}, "type": {callType, 1, 1},
	"setmetatable": {callSetMetatable, 2, 1}, "table.insert": {callInsert, 2, 0},
}

// link returns the machine's form of a program, or nil for nil.
func (m *Machine) link(source *ir.Program) *program {
	if source == nil {
		return nil
	}
	if p, ok := source.Linked.(*program); ok {
		return p
	}
	ops := make([]op, len(source.Instrs))
	at := func(pc int) *op {
		for pc < len(ops) && source.Instrs[pc].Op == ir.Jump { // Every loop has a charge, so this ends.
			pc = int(source.Instrs[pc].N)
		}
		if pc == len(ops) {
			return nil
		}
		return &ops[pc]
	}
	for pc := range ops {
		in := &source.Instrs[pc]
		ops[pc] = op{code: specialise(in), a: in.A, b: in.B, c: in.C, n: in.N, next: at(pc + 1), k: in.K, pc: pc, source: in, site: source.Sites[pc]}
		o := &ops[pc]
		o.ordinary = o.site.Proto.Ordinary
		o.resolves = !o.ordinary && m.vm.Persistent()
		switch {
		case in.Op >= ir.Test && in.Op <= ir.EqualK && in.C == 0:
			o.next, o.target = at(int(in.N)), o.next
		case in.Op >= ir.Test && in.Op <= ir.Continue:
			o.target, o.n = at(int(in.N)), in.Cost
			if in.Op == ir.Iterate {
				o.done = at(pc + 3)
			}
		case in.Member != nil:
			o.member, o.row = in.Member, in.Member.Row
		}
	}
	p := &program{Program: source, entry: &ops[0], body: &ops[0], ops: ops, machine: m}
	if p.entry.code == ir.Charge {
		p.body, p.cost = p.entry.next, int(p.entry.n)
	}
	source.Linked = p
	m.watch(p)
	return p
}

func specialise(in *ir.Instr) code {
	switch {
	case in.Op == ir.SubtractK && in.C == 1:
		return subtractFromK
	case in.Op == ir.DivideK && in.C == 1:
		return divideIntoK
	case in.Op == ir.EqualK && !in.K.Is(heap.KindString) && !math.IsNaN(in.K.Float()):
		return identicalK
	}
	return in.Op
}
