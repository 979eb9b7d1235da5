package lower

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// site describes the current place. The operands are what an error there may blame.
func (l *lowering) site(operands ...ast.Expr) *lua51.Site {
	return &lua51.Site{Proto: l.proto, Line: l.line, Operands: operands, Raising: l.raising, Inlined: l.inlined}
}

func (l *lowering) emit(in ir.Instr, operands ...ast.Expr) { l.emitAt(l.site(operands...), in) }

func (l *lowering) emitAt(site *lua51.Site, in ir.Instr) {
	if !l.unreachable {
		in.Depth = uint8(l.depth)
		l.Instrs, l.Sites = append(l.Instrs, in), append(l.Sites, site)
		l.count()
	}
}

// jump emits an instruction whose destination is set later, by land or aim. It returns a
// list with its address, which is empty if it cannot be reached.
func (l *lowering) jump(in ir.Instr, operands ...ast.Expr) []int {
	if l.unreachable {
		return nil
	}
	l.emit(in, operands...)
	l.unreachable = in.Op == ir.Jump || in.Op == ir.ForPrepare
	return []int{len(l.Instrs) - 1}
}

func (l *lowering) goTo() []int { return l.jump(ir.Instr{Op: ir.Jump}) }

func (l *lowering) aim(destination int, jumps []int) {
	for _, pc := range jumps {
		l.Instrs[pc].N = int32(destination)
	}
}

// land aims jumps at the next instruction.
func (l *lowering) land(jumps []int) {
	if len(jumps) == 0 {
		return
	}
	if last := len(l.Instrs) - 1; l.Instrs[last].Op == ir.Jump && l.landed <= last && slices.Contains(jumps, last) {
		l.aim(last, jumps)
		l.Instrs, l.Sites = l.Instrs[:last], l.Sites[:last]
	} else {
		l.aim(last+1, jumps)
	}
	l.landed, l.unreachable = len(l.Instrs), false
}

// label returns the address of the next instruction, for a later jump back to it.
func (l *lowering) label() int {
	l.landed = len(l.Instrs)
	return l.landed
}

// A mark is a moment of lowering, at reachable code, that it can go back to.
type mark struct {
	size, free, landed int
	exit               exit
}

func (l *lowering) mark() mark {
	m := mark{size: len(l.Instrs), free: l.free, landed: l.landed}
	if l.exit != nil {
		m.exit = *l.exit
	}
	return m
}

// undo does not give back fuel, which bounds the work of trying.
func (l *lowering) undo(m mark) {
	l.Instrs, l.Sites, l.free, l.landed, l.unreachable = l.Instrs[:m.size], l.Sites[:m.size], m.free, m.landed, false
	if l.exit != nil {
		*l.exit = m.exit
	}
}

// reserve claims n registers and returns the first.
func (l *lowering) reserve(n int) int {
	l.free += n
	if l.free >= ir.Open {
		panic(overflow{})
	}
	l.Used = max(l.Used, l.free)
	return l.free - n
}

// anywhere, as a place for a result, is the first register that was free before its expression.
const anywhere = -1

// result emits an instruction that sets A, once all registers from base on are done with.
func (l *lowering) result(base, to int, in ir.Instr, operands ...ast.Expr) operand {
	l.free = base
	if to == anywhere {
		to = l.reserve(1)
	}
	in.A = uint8(to)
	l.emit(in, operands...)
	return inRegister(to)
}

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
