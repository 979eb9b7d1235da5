package lower

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

func (l *lowering) loop(s ast.Stmt) {
	var breaks []int
	outer, cost := l.breaks, l.proto.Chunk.Round(s)
	l.breaks = &breaks
	l.loops++
	live := len(l.live)
	switch s := s.(type) {
	case *ast.WhileStmt:
		top := l.label()
		breaks = l.branch(s.Condition, false)
		l.charge(cost, s.Line())
		l.statements(s.Stmts)
		l.at(s)
		l.aim(top, l.goTo())
	case *ast.RepeatStmt:
		top := l.label()
		l.charge(cost, s.Line())
		l.statements(s.Stmts)
		l.aim(top, l.branch(s.Condition, false))
	case *ast.NumberForStmt:
		l.numericFor(s, int32(cost))
	case *ast.GenericForStmt:
		l.genericFor(s, int32(cost))
	}
	l.land(breaks)
	l.breaks = outer
	l.release(live, l.exit.held())
	l.endLoop()
}

// forBody lowers the body of a loop that is entered by a jump to its end, and returns its address.
func (l *lowering) forBody(loop ast.Stmt, list []ast.Stmt, enter ir.Instr) int {
	l.at(loop)
	entry := l.jump(enter)
	top := l.label()
	l.unreachable = len(entry) == 0
	for _, v := range l.proto.Chunk.Declared(loop) {
		r := l.reserve(1)
		l.bind(v, inRegister(r), r)
	}
	l.statements(list)
	l.label() // The entry must stay, even if the body is empty.
	l.land(entry)
	l.at(loop)
	return top
}

func (l *lowering) numericFor(s *ast.NumberForStmt, cost int32) {
	base := uint8(l.push(s.Init))
	l.push(s.Limit)
	if s.Step != nil {
		l.push(s.Step)
	} else {
		l.put(l.reserve(1), constant(lua51.Integer(1)))
	}
	top := l.forBody(s, s.Stmts, ir.Instr{Op: ir.ForPrepare, A: base})
	l.emit(ir.Instr{Op: ir.ForLoop, A: base, N: int32(top), Cost: cost})
}

// control counts the hidden variables of a generic for.
const control = 3

// A loop over a constant table is unrolled if it has no more rounds, and instructions in all, than these.
const maxRounds, maxUnrolled = 12, 400

// maxVisits is the work on one program after which no loop is unrolled.
const maxVisits = 5 * maxInlined

// iterator evaluates the expressions of a loop, or else lowers all of it unrolled.
func (l *lowering) iterator(s *ast.GenericForStmt, cost int) (values []operand, unrolled bool) {
	call, ok := s.Exprs[0].(*ast.FuncCallExpr)
	if !ok || len(s.Exprs) > 1 || !resolve.Open(call) {
		values, _ = l.list(s.Exprs, control)
		return values, false
	}
	c := l.prepare(call)
	if rounds, ok := constantRounds(c); ok && l.unroll(s, cost, rounds) {
		return nil, true
	}
	values, _ = l.call(c, ir.Call, control)
	return values, false
}

// constantRounds returns the keys and values that a call of pairs or ipairs leads to, if those are few and will never change.
func constantRounds(c *callSite) (rounds [][2]lua51.Value, ok bool) {
	fn := c.function()
	if fn == nil || fn.Builtin == nil || len(c.args) != 1 || c.open || frozen(c.args[0].value) == nil {
		return nil, false
	}
	switch t := c.args[0].value.Table(); {
	case t.Size() > maxRounds:
		return nil, false
	case fn.Builtin.Name == "pairs":
		for key, v := range t.All() {
			rounds = append(rounds, [2]lua51.Value{key, v})
		}
	case fn.Builtin.Name == "ipairs":
		for i := 1; !t.Item(i).IsNil(); i++ {
			rounds = append(rounds, [2]lua51.Value{lua51.Integer(i), t.Item(i)})
		}
	default:
		return nil, false
	}
	return rounds, true
}

// unroll lowers a loop's body once for each round. It leaves no trace, and fails, if that is too long.
// Nested loops multiply the work, even of a body that leaves no code, so that is bounded too.
func (l *lowering) unroll(s *ast.GenericForStmt, cost int, rounds [][2]lua51.Value) bool {
	start := l.mark()
	if len(rounds)*maxRounds > l.fuel || l.proto.Size > maxInlined || l.visits > maxVisits {
		return false
	}
	for _, round := range rounds {
		l.fuel -= maxRounds
		l.charge(cost, s.Line())
		for i, v := range l.proto.Chunk.Declared(s) {
			var o operand
			if i < len(round) {
				o = constant(round[i])
			}
			l.bind(v, o, l.reserve(1))
		}
		l.statements(s.Stmts)
		l.free = start.free
		if len(l.Instrs)-start.size > maxUnrolled || l.visits > maxVisits {
			l.undo(start)
			*l.breaks = nil
			return false
		}
	}
	return true
}

func (l *lowering) genericFor(s *ast.GenericForStmt, cost int32) {
	base := l.free
	values, unrolled := l.iterator(s, int(cost))
	if unrolled {
		return
	}
	l.spread(base, values, false)
	top := l.forBody(s, s.Stmts, ir.Instr{Op: ir.Jump})
	l.free = base + control
	l.reserve(max(control, len(s.Names)))
	round := ir.Instr{Op: ir.Iterate, A: uint8(base), C: uint8(len(s.Names)), N: int32(top), Cost: cost}
	site := l.site()
	site.Iterates = true
	l.emitAt(site, round)
	l.emitAt(site, ir.Instr{Op: ir.Call, A: round.A + control, B: 2, C: round.C})
	round.Op = ir.Continue
	l.emitAt(site, round)
}
