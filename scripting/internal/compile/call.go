package compile

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// A function is Lua code and the scope that it closes over.
type function struct {
	code *ast.FunctionExpr
	file string
	// scope holds the variables of the hook, and loaded those from load time.
	scope  *variable
	loaded *lua.LFunction
}

// A frame is a call that is being inlined.
type frame struct {
	function
	caller *frame
	depth  int
	extra  []value // the arguments that ... stands for

	returns []strand
	breaks  *[]strand
	// departures counts returns and breaks, to tell whether a branch had any.
	departures int
}

func (c *compiler) callExpression(e *ast.FuncCallExpr) []value {
	var callee value
	var args []value
	var text string
	if e.Func != nil {
		callee, text = c.single(e.Func), spell(e.Func)
	} else {
		receiver := c.single(e.Receiver)
		text = spell(e.Receiver) + ":" + e.Method
		callee, args = c.index(receiver, c.constant(lua.LString(e.Method)), text), []value{receiver}
	}
	// Look at a Go function before its arguments: it is the better reason to give,
	// and those of a call that exits need not be compiled at all.
	if fn, ok := soleConstant(callee).(*lua.LFunction); ok && fn.IsG {
		name := c.VM.Builtin(fn)
		if name == "error" || (name == "print" || name == "tnx.spawn") && !c.path.Always() {
			c.Exit(c.path)
			return []value{nil}
		}
		c.builtin(fn, text)
	}
	args = append(args, c.list(e.Args)...)
	c.visit(e)
	return c.call(callee, args, text)
}

// soleConstant returns what a value always is, or nil.
func soleConstant(v value) lua.LValue {
	if len(v) == 1 {
		if constant, ok := v[0].settled(); ok {
			return constant
		}
	}
	return nil
}

func (c *compiler) call(callee value, args []value, text string) []value {
	callee = c.only(callee, func(o option) bool {
		return o.kind == closure || o.kind == known && o.constant.Type() == lua.LTFunction
	}, "calls "+escape(text)+", which is %s")
	return c.each(callee, func(o option) []value {
		if o.kind == closure {
			return c.inline(*o.closure, args, text)
		}
		fn := o.constant.(*lua.LFunction)
		if source, ok := c.VM.Source(fn); ok {
			return c.inline(function{code: source.Func, file: source.File, loaded: fn}, args, text)
		}
		return c.builtin(fn, text)(c, invocation{fn, args, text})
	})
}

func (c *compiler) inline(fn function, args []value, text string) []value {
	for f := c.frame; f != nil; f = f.caller {
		if f.loaded == fn.loaded && f.code == fn.code {
			c.refuse("calls %s recursively", text)
		}
	}
	if c.frame.depth == maxCallDepth {
		c.refuse("nests calls more than %d deep", maxCallDepth)
	}
	f, entry, line := &frame{function: fn, caller: c.frame, depth: c.frame.depth + 1}, c.path, c.line
	c.frame = f
	for i, name := range fn.code.ParList.Names {
		c.declare(name, c.nth(args, i))
	}
	f.extra = args[min(len(args), len(fn.code.ParList.Names)):]
	c.block(fn.code.Stmts)
	results := c.arrive(f.returns)
	if f.caller.depth > 0 { // The hook's own frame stays, to place a last refusal.
		c.frame, c.line = f.caller, line
	}
	c.path = entry
	return results
}
