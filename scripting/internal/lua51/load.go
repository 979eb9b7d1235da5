package lua51

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/lua51/codegen"
	"github.com/tnxrun/tnx/scripting/internal/lua51/syntax"
)

// A Local is a variable that a chunk sees as if it were declared just above it.
type Local struct {
	Name  string
	Value lua.LValue
}

// Load compiles a chunk whose globals are env, without running it. The error is
// an *Error.
func (vm *VM) Load(name string, src []byte, env *lua.LTable, locals ...Local) (*lua.LFunction, error) {
	unit := codegen.Unit{File: name, Env: env, Runtime: linker{vm}}
	values := map[string]lua.LValue{}
	for _, local := range locals {
		unit.Outer = append(unit.Outer, local.Name)
		values[local.Name] = local.Value
	}
	var proto *lua.FunctionProto
	chunk, fault := syntax.Parse(src)
	if fault == nil {
		proto, fault = codegen.Compile(unit, chunk)
	}
	if fault != nil {
		return nil, &Error{File: name, Line: fault.Line, Column: fault.Column, Message: fault.Message, Hint: fault.Hint}
	}
	fn := vm.root.NewFunctionFromProto(proto)
	fn.Env = env
	for i, name := range proto.DbgUpvalues {
		fn.Upvalues[i] = &lua.Upvalue{}
		fn.Upvalues[i].SetValue(values[name])
	}
	return fn, nil
}

// linker is the VM as the compiler sees it.
type linker struct{ vm *VM }

func (l linker) Intrinsic(op codegen.Intrinsic) lua.LValue { return l.vm.intrinsics[op] }
func (l linker) Member(name string) bool                   { return l.vm.isMember(name) }
func (l linker) Fuse(f *codegen.Fused) lua.LValue          { return l.vm.root.NewFunction(l.vm.fuse(f)) }

// Source is where a Lua function came from.
type Source struct {
	File string
	// Func is the tree as parsed, which must not be changed. A method has "self"
	// first among its parameters. Read its numerals with ParseNumber.
	Func *ast.FunctionExpr
}

// Source returns the source of fn, unless it is a Go function.
func (vm *VM) Source(fn *lua.LFunction) (Source, bool) {
	info := codegen.InfoOf(fn)
	if info == nil {
		return Source{}, false
	}
	return Source{File: info.File, Func: info.Func}, true
}

// Upvalue returns the value of a free variable of fn that is a captured local.
// Any other free variable is a global in fn.Env.
func (vm *VM) Upvalue(fn *lua.LFunction, name string) (lua.LValue, bool) {
	if !fn.IsG {
		if i := slices.Index(fn.Proto.DbgUpvalues, name); i >= 0 {
			return fn.Upvalues[i].Value(), true
		}
	}
	return lua.LNil, false
}
