package lower

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// Limits on inlining. Sizes are in statements and expressions.
const (
	maxCallee  = 250
	maxInlined = 3000
	// roomy is the registers in use below which more may be spent on speed.
	roomy = 160
)

// An exit is where the returns of an inlined call go.
type exit struct {
	// The results are a list from base on, of want values. If all are wanted, the first
	// return decides how many, and the call is irregular if another differs.
	base, want int
	exact      bool
	irregular  bool
	// open is set once a resumed program has left open results.
	open bool
	// done is set once the only return has been made, and has not jumped.
	done    bool
	results []operand
	// joins has one for each result, once there is a return that jumps.
	joins  []*join
	origin *origin
	jumps  []int
}

// held returns what the returns so far have left. A nil exit holds nothing.
func (e *exit) held() []operand {
	if e == nil {
		return nil
	}
	return e.results
}

func (l *lowering) inlinable(c *callSite) bool {
	fn := c.function()
	if fn == nil || fn.Proto == nil || c.open || !fn.Loaded() || fn.Proto.Node.ParList.HasVargs {
		return false
	}
	for b := l.body; b != nil; b = b.caller {
		if b.proto == fn.Proto {
			return false
		}
	}
	return !l.unreachable && fn.Proto.Size <= maxCallee && fn.Proto.Size < l.fuel && l.nesting < ir.MaxDepth && l.free < roomy &&
		l.fits(fn.Proto)
}

// inline lowers a call in place. It leaves no trace, and fails, if all the results are wanted and their number varies.
func (l *lowering) inline(c *callSite, want int) (results []operand, open, ok bool) {
	start, live := l.mark(), len(l.live)
	out := &exit{base: c.base, want: want, exact: want == all, origin: l.origin.at(originKey{node: c.source})}
	l.enter(c, &body{
		inlined: &lua51.Inlined{Caller: l.site(c.blamed...)},
		depth:   l.depth + 1, exit: out, last: true,
	})
	if out.irregular {
		l.undo(start)
		return nil, false, false
	}
	l.land(out.jumps)
	l.release(live, out.results)
	if out.open {
		return l.adjust(c.base, nil, all), true, true
	}
	return l.adjust(c.base, out.results, out.want), false, true
}

func (l *lowering) enter(c *callSite, callee *body) {
	fn, caller := c.function(), l.body
	callee.proto, callee.known, callee.vars = fn.Proto, fn.Cells, map[*resolve.Var]variable{}
	callee.caller, callee.nesting, callee.inlined.Function = caller, caller.nesting+1, fn
	callee.origin = l.origin.at(originKey{node: c.source})
	l.body, l.fuel = callee, l.fuel-1-fn.Proto.Size
	l.function(c.base+1, c.args)
	l.body = caller
	l.at(c.source)
}

func (l *lowering) returnStatement(s *ast.ReturnStmt) {
	l.returns++
	base, want := l.free, all
	last := l.last && s == l.proto.Node.Stmts[len(l.proto.Node.Stmts)-1]
	if l.exit != nil && !l.exit.exact {
		want = l.exit.want
	}
	if len(s.Exprs) == 1 && resolve.Open(s.Exprs[0]) {
		if call, ok := s.Exprs[0].(*ast.FuncCallExpr); ok {
			l.tailCall(l.prepare(call), want, last)
			return
		}
	}
	results, open := l.list(s.Exprs, want)
	l.leave(base, results, open, last)
}

// tailCall gives the callee the place of its caller, in traces and in the count of frames.
func (l *lowering) tailCall(c *callSite, want int, last bool) {
	switch {
	case l.inlinable(c):
		inlined := &lua51.Inlined{Tail: true}
		if l.inlined != nil {
			inlined.Caller = l.inlined.Caller
		}
		l.enter(c, &body{inlined: inlined, depth: l.depth, exit: l.exit, last: last})
	case l.exit != nil:
		results, open := l.call(c, ir.Replace, want)
		l.leave(c.base, results, open, last)
	case c.function() != nil && c.function().Builtin != nil: // It never takes its caller's place.
		results, open := l.call(c, ir.Call, want)
		l.leave(c.base, results, open, last)
	default:
		l.emitCall(c, ir.TailCall, all)
		l.unreachable = true
	}
}

// leave returns a list from the function. If it is the last thing that an inlined call does, control falls through.
func (l *lowering) leave(base int, results []operand, open, last bool) {
	out := l.exit
	switch {
	case l.unreachable || out != nil && out.done:
		return
	case out == nil:
		if len(results) == 1 && !open {
			l.emit(ir.Instr{Op: ir.Return, A: l.register(results[0]), B: 1})
		} else {
			l.emit(ir.Instr{Op: ir.Return, A: uint8(base), B: l.spread(base, results, open)})
		}
		l.unreachable = true
		return
	case out.exact && l.resumed:
		l.leaveOpen(base, results, open)
		return
	}
	if out.want == all {
		out.want = len(results)
	}
	out.irregular = out.irregular || open || out.exact && len(results) != out.want
	results = l.adjust(base, results, out.want)
	// With only one way out, a constant can stay one.
	out.done = last && len(out.jumps) == 0
	for i, o := range results {
		if o.from(out.base) && o.register < out.base+i { // An earlier result is about to take its register.
			l.put(base+i, o)
			results[i] = inRegister(base + i)
		}
	}
	for i, o := range results {
		switch {
		case !out.done:
			if i >= len(out.joins) {
				out.joins = append(out.joins, &join{origin: out.origin.at(originKey{index: i}), register: out.base + i})
			}
			l.merge(out.joins[i], o)
			results[i] = out.joins[i].operand()
		case o.from(out.base):
			results[i] = l.copy(out.base+i, o)
			results[i].numeric = o.numeric
		}
	}
	out.results = results
	if !out.done {
		out.jumps = append(out.jumps, l.goTo()...)
	}
}
