package lower

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

func (l *lowering) loop(s ast.Stmt) {
	var breaks []int
	outer, cost := l.breaks, l.proto.Chunk.Round(s)
	l.breaks = &breaks
	l.loops++
	live, base, resumed := len(l.live), l.free, l.resumed
	// goRound takes some jumps to the top of the loop, or of its second copy.
	goRound := func(top int, jumps []int) {
		if l.resumed == resumed {
			l.aim(top, jumps)
			return
		}
		breaks = append(breaks, l.goTo()...)
		l.land(jumps)
		l.free = base
		l.loop(s)
	}
	switch s := s.(type) {
	case *ast.WhileStmt:
		top := l.label()
		breaks = l.branch(s.Condition, false)
		l.charge(cost, s.Line())
		l.statements(s.Stmts)
		l.at(s)
		goRound(top, l.goTo())
	case *ast.RepeatStmt:
		top := l.label()
		l.charge(cost, s.Line())
		l.statements(s.Stmts)
		goRound(top, l.branch(s.Condition, false))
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

// forLoop lowers a loop that is entered by a jump to its end. round emits that end, given the address of the body.
func (l *lowering) forLoop(loop ast.Stmt, list []ast.Stmt, enter ir.Instr, round func(top int32)) {
	l.at(loop)
	base, resumed, entry := l.free, l.resumed, l.jump(enter)
	body := func() int32 {
		top := l.label()
		l.free, l.unreachable = base, len(entry) == 0
		for _, v := range l.proto.Chunk.Declared(loop) {
			r := l.reserve(1)
			l.bind(v, inRegister(r), r)
		}
		l.statements(list)
		l.label() // The entry must stay, even if the body is empty.
		l.at(loop)
		return int32(top)
	}
	top := body()
	l.land(entry)
	end := len(l.Instrs)
	round(top)
	if l.resumed == resumed {
		return
	}
	ends, done := len(l.Instrs), l.goTo()
	top = body()
	round(top)
	for pc := end; pc < ends; pc++ {
		l.Instrs[pc].N = top
	}
	l.land(done)
}

func (l *lowering) numericFor(s *ast.NumberForStmt, cost int32) {
	base := uint8(l.push(s.Init))
	l.push(s.Limit)
	if s.Step != nil {
		l.push(s.Step)
	} else {
		l.put(l.reserve(1), constant(lua51.Integer(1)))
	}
	l.forLoop(s, s.Stmts, ir.Instr{Op: ir.ForPrepare, A: base}, func(top int32) {
		l.emit(ir.Instr{Op: ir.ForLoop, A: base, N: top, Cost: cost})
	})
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
	if rounds, ok := l.constantRounds(c); ok && l.unroll(s, cost, c, rounds) {
		return nil, true
	}
	values, _ = l.call(c, ir.Call, control)
	return values, false
}

// constantRounds returns the keys and values that a call of pairs or ipairs leads to, if those are few and constant.
func (l *lowering) constantRounds(c *callSite) (rounds [][2]lua51.Value, ok bool) {
	fn := c.function()
	if fn == nil || fn.Builtin == nil || len(c.args) != 1 || c.open || c.args[0].value.Table() == nil {
		return nil, false
	}
	switch t := c.args[0].value.Table(); {
	case fn.Builtin.Name != "pairs" && fn.Builtin.Name != "ipairs":
		return nil, false
	case l.ask(func() bool { return t.Size() > maxRounds }) || !l.plainly(t) || !l.constant(t.Value(), heap.Whole):
		return nil, false
	case fn.Builtin.Name == "pairs":
		for key, v := range t.All() {
			rounds = append(rounds, [2]lua51.Value{key, v})
		}
	default:
		for i := 1; !t.Item(i).IsNil(); i++ {
			rounds = append(rounds, [2]lua51.Value{lua51.Integer(i), t.Item(i)})
		}
	}
	return rounds, true
}

// unroll lowers a loop's body once for each round. It leaves no trace, and fails, if that is too long.
// Nested loops multiply the work, even of a body that leaves no code, so that is bounded too.
func (l *lowering) unroll(s *ast.GenericForStmt, cost int, c *callSite, rounds [][2]lua51.Value) bool {
	start := l.mark()
	if l.resumed || len(rounds)*maxRounds > l.fuel || l.proto.Size > maxInlined || l.visits > maxVisits {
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
		if l.resumed {
			pairs, iterator := l.VM.Iterators()
			if c.function().Builtin.Name == "pairs" {
				iterator = pairs
			}
			l.iterate(s, int32(cost), l.reserve(control), []operand{constant(iterator), c.args[0], constant(round[0])})
			break
		}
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
	if !unrolled {
		l.iterate(s, cost, base, values)
	}
}

// iterate lowers a generic for, given its hidden variables.
func (l *lowering) iterate(s *ast.GenericForStmt, cost int32, base int, values []operand) {
	l.spread(base, values, false)
	l.forLoop(s, s.Stmts, ir.Instr{Op: ir.Jump}, func(top int32) {
		l.free = base + control
		l.reserve(max(control, len(s.Names)))
		round := ir.Instr{Op: ir.Iterate, A: uint8(base), C: uint8(len(s.Names)), N: top, Cost: cost}
		site := l.site()
		site.Iterates = true
		l.emitAt(site, round)
		l.emitAt(site, ir.Instr{Op: ir.Call, A: round.A + control, B: 2, C: round.C})
		round.Op = ir.Continue
		l.emitAt(site, round)
	})
}
