package codegen

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

type local struct {
	name     string // empty for the compiler's own
	captured bool
}

// declare turns the lowest temporaries into locals.
func (f *function) declare(names ...string) {
	for _, name := range names {
		f.locals = append(f.locals, local{name: name})
	}
	if len(f.locals) > limit.Locals {
		f.fail("gather some of them in a table", "the function has more than %d local variables", limit.Locals)
	}
}

// closeFrom detaches closures from the locals in register base and above. It
// need only consider captures compiled so far: control reaches a later one only
// by way of the end of a loop's body, which closes everything itself.
func (f *function) closeFrom(base int) {
	if slices.ContainsFunc(f.locals[base:], func(l local) bool { return l.captured }) {
		f.emit(lua.OP_CLOSE, base, 0, 0)
	}
}

// leave ends the scope of the locals in register base and above.
func (f *function) leave(base int) {
	f.closeFrom(base)
	f.locals, f.free = f.locals[:base], base
}

// lookup returns a local's register or an upvalue's index, capturing on demand.
func (f *function) lookup(name string) (Kind, int) {
	for r, l := range slices.Backward(f.locals) {
		if l.name == name {
			return Local, r
		}
	}
	if index := slices.Index(f.upvalues, name); index >= 0 {
		return Upvalue, index
	}
	if f.parent == nil {
		return Global, 0
	}
	switch kind, index := f.parent.lookup(name); kind {
	case Global:
		return Global, 0
	case Local:
		f.parent.locals[index].captured = true
	}
	if len(f.upvalues) == limit.Upvalues {
		f.fail("gather some of them in a table", "the function uses more than %d outer local variables", limit.Upvalues)
	}
	f.upvalues = append(f.upvalues, name)
	return Upvalue, len(f.upvalues) - 1
}

func (f *function) resolve(e *ast.IdentExpr) (Kind, int) {
	kind, index := f.lookup(e.Value)
	f.info.scopes[e] = kind
	return kind, index
}

// register returns the register of e, if e is a local.
func (f *function) register(e ast.Expr) (int, bool) {
	ident, ok := e.(*ast.IdentExpr)
	if !ok {
		return 0, false
	}
	kind, index := f.resolve(ident)
	return index, kind == Local
}

func (f *function) variable(e *ast.IdentExpr, to int) {
	switch kind, index := f.resolve(e); kind {
	case Local:
		f.move(to, index)
	case Upvalue:
		f.emit(lua.OP_GETUPVAL, to, index, 0)
	default:
		f.emit(lua.OP_GETGLOBAL, to, f.global(e.Value), 0)
	}
}

// global returns the place of a name in the table that blankProto builds.
func (f *function) global(name string) int {
	if index := f.constant(lua.LString(name)); index < constantBit {
		return index
	}
	index := slices.Index(f.farGlobals, name)
	if index < 0 {
		if index = len(f.farGlobals); index == limit.Globals {
			f.tooLarge()
		}
		f.farGlobals = append(f.farGlobals, name)
	}
	return constantBit + index
}

func (f *function) closure(e *ast.FunctionExpr, name string, to int) {
	child := f.nested(e, name)
	f.children = append(f.children, child.finish())
	f.emit(lua.OP_CLOSURE, to, len(f.children)-1, 0)
	for _, captured := range child.upvalues {
		if kind, index := f.lookup(captured); kind == Local {
			f.emit(lua.OP_MOVE, 0, index, 0)
		} else {
			f.emit(lua.OP_GETUPVAL, 0, index, 0)
		}
	}
}
