package lower

import (
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// all, as a count of values that are wanted, is however many there turn out to be.
const all = -1

// A list of values has a place for each, in the registers from the first that was free.
// An operand that is in a register from there on is in its own place. An open list ends
// with more values, in the registers that follow, whose number is not known.

// several evaluates a call or "..." for a list of values.
func (l *lowering) several(e ast.Expr, want int) (results []operand, open bool) {
	if call, ok := e.(*ast.FuncCallExpr); ok {
		return l.call(l.prepare(call), ir.Call, want)
	}
	base := l.free
	l.emit(ir.Instr{Op: ir.Vararg, A: uint8(base), C: count(want)})
	return l.received(base, want)
}

func count(want int) uint8 {
	if want == all {
		return ir.Open
	}
	return uint8(want)
}

// received returns the list that an instruction has left from base on.
func (l *lowering) received(base, want int) (results []operand, open bool) {
	l.free = base
	for range want {
		results = append(results, inRegister(l.reserve(1)))
	}
	return results, want == all
}

// list evaluates expressions for want values, or for all that they give.
func (l *lowering) list(expressions []ast.Expr, want int) (values []operand, open bool) {
	base := l.free
	for i, e := range expressions {
		if i == len(expressions)-1 && resolve.Open(e) {
			missing := all
			if want != all {
				missing = max(want-i, 0)
			}
			var rest []operand
			rest, open = l.several(e, missing)
			values = append(values, rest...)
		} else {
			values = append(values, l.value(e, anywhere))
		}
		l.free = base
		l.reserve(len(values))
	}
	return l.adjust(base, values, want), open
}

// adjust pads or cuts a list.
func (l *lowering) adjust(base int, values []operand, want int) []operand {
	if want != all {
		values = append(values, make([]operand, max(want-len(values), 0))...)[:want]
	}
	l.free = base
	l.reserve(len(values))
	return values
}

// spread puts each value of a list in its place, and returns their count.
func (l *lowering) spread(base int, values []operand, open bool) uint8 {
	for i, o := range values {
		l.put(base+i, o)
	}
	if open {
		return ir.Open
	}
	return uint8(len(values))
}

// A callSite is a call whose function and arguments have been evaluated, as one list from base on.
type callSite struct {
	source ast.Expr
	blamed []ast.Expr
	base   int
	callee operand
	args   []operand
	open   bool
}

// function returns what is called, if that is known.
func (c *callSite) function() *lua51.Function { return lua51.FunctionOf(c.callee.value) }

func (l *lowering) prepare(e *ast.FuncCallExpr) *callSite {
	c := &callSite{source: e, blamed: resolve.Blamed(e), base: l.free}
	// called is a table whose __call has been looked up early, though an argument may change it.
	var called lua51.Value
	if e.Func != nil {
		c.callee = l.value(e.Func, anywhere)
		if handler := l.callHandler(c.callee.value); handler != nil {
			if _, frozen := Handler(c.callee.value, "__call", isFrozen); !frozen && l.resumable() {
				called = c.callee.value
			}
			c.callee, c.args = constant(handler.Value()), []operand{c.callee}
		}
	} else {
		l.reserve(1)
		c.args = []operand{l.value(e.Receiver, anywhere)}
		l.at(e)
		l.free = c.base
		l.reserve(2)
		c.callee = l.index(l.free, c.base, c.args[0], constant(l.VM.Literal(e.Method)), e)
	}
	l.free = c.base
	l.reserve(1 + len(c.args))
	want := all
	if called.IsNil() {
		want = c.missing()
	}
	outer := l.raising
	if fn := c.function(); fn != nil && fn.Builtin != nil && fn.Builtin.Name == "error" {
		l.raising = true
	}
	first := l.free
	rest, open := l.list(e.Args, want)
	l.raising = outer
	l.at(e)
	switch {
	case called.IsNil():
	case l.resumed: // Call the table itself, which is then not among the arguments.
		l.emit(ir.Instr{Op: ir.Spread, A: uint8(c.base + 1), B: l.spread(first, rest, open), C: uint8(first)})
		c.callee, c.args, rest, open = constant(called), nil, nil, true
	case !open:
		rest = l.adjust(first, rest, c.missing())
	}
	c.args, c.open = append(c.args, rest...), open
	return c
}

// missing returns how many more arguments the callee can use.
func (c *callSite) missing() int {
	if fn := c.function(); fn != nil && fn.Proto != nil && !fn.Proto.Node.ParList.HasVargs {
		return max(len(fn.Proto.Params)-len(c.args), 0)
	}
	return all
}

// isFrozen is the heap.Oracle for what can never change.
func isFrozen(object lua51.Value, _ heap.Aspect) bool { return object.Frozen() }

// callHandler returns the closure that a call of a table runs, if that is a constant.
func (l *lowering) callHandler(v lua51.Value) *lua51.Function {
	handler, _ := Handler(v, "__call", l.constant)
	if fn := lua51.FunctionOf(handler); fn != nil && fn.Proto != nil {
		return fn
	}
	return nil
}

// call makes a call with ir.Call or ir.Replace.
func (l *lowering) call(c *callSite, op ir.Op, want int) (results []operand, open bool) {
	if result, ok := l.intrinsic(c); ok {
		return l.adjust(c.base, []operand{result}, want), false
	}
	if op == ir.Call && l.inlinable(c) {
		if results, open, ok := l.inline(c, want); ok {
			return results, open
		}
	}
	if want == all && givesOne(c.function()) {
		want = 1
	}
	l.emitCall(c, op, want)
	return l.received(c.base, want)
}

// spellOutFields spares a wide program the table in e:add(name, { … }).
func (l *lowering) spellOutFields(c *callSite) {
	fn := c.function()
	if fn == nil || fn.Builtin == nil || fn.Builtin.Name != "Entity:add" || c.open || len(c.args) != 3 {
		return
	}
	if r := l.made(c.args[2]).record; r != nil {
		c.args[2], r.read = constant(ir.Fields), true
		for i, key := range r.keys {
			c.args = append(c.args, constant(key.Value), inRegister(r.first+i))
		}
		l.reserve(2 * len(r.keys))
	}
}

func (l *lowering) emitCall(c *callSite, op ir.Op, want int) {
	if l.speculative {
		l.spellOutFields(c)
	}
	var known ir.Arguments
	for i, arg := range c.args[:min(len(c.args), len(known))] {
		known[i] = arg.class
	}
	l.put(c.base, c.callee)
	in := ir.Instr{Op: op, A: uint8(c.base), B: l.spread(c.base+1, c.args, c.open), C: count(want)}
	in.Context = l.subject.Context(known)
	l.emit(in, c.blamed...)
}

// givesOne holds for some builtins that always have one result.
func givesOne(fn *lua51.Function) bool {
	if fn == nil || fn.Builtin == nil {
		return false
	}
	switch name := fn.Builtin.Name; name {
	case "math.modf", "math.frexp":
		return false
	case "setmetatable", "tostring", "tonumber", "type", "string.format", "Entity:random", "Entity:alive":
		return true
	default:
		return strings.HasPrefix(name, "math.")
	}
}

var intrinsics = map[string]ir.Op{
	"math.sqrt": ir.Sqrt, "math.floor": ir.Floor, "math.ceil": ir.Ceil, "math.abs": ir.Abs, "math.min": ir.Min, "math.max": ir.Max,
}

// intrinsic makes a call of a builtin that has an instruction of its own.
func (l *lowering) intrinsic(c *callSite) (operand, bool) {
	fn := c.function()
	if fn == nil || fn.Builtin == nil || c.open {
		return operand{}, false
	}
	if len(c.args) > 0 && l.made(c.args[0]).place == recordPlace {
		return l.recordCall(fn.Builtin.Name, c.args)
	}
	if fn.Builtin.Name == "type" && len(c.args) == 1 && (c.args[0].numeric || c.args[0].isNumber()) {
		return constant(l.VM.Literal("number")), true
	}
	op, ok := intrinsics[fn.Builtin.Name]
	if !ok || len(c.args) != 1+int(bit(op >= ir.Min)) {
		return operand{}, false
	}
	if c.args[0].isNumber() && c.args[len(c.args)-1].isNumber() {
		x, y := c.args[0].value, c.args[len(c.args)-1].value
		return constant(l.VM.Run(fn, []lua51.Value{x, y})[0]), true
	}
	in := ir.Instr{Op: op, K: c.callee.value, B: l.register(c.args[0])}
	if op >= ir.Min {
		in.C = l.register(c.args[1])
	}
	result := l.result(c.base, anywhere, in, c.blamed...)
	result.numeric = true
	return result, true
}
