package lua51

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51/codegen"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
	"github.com/tnxrun/tnx/scripting/internal/lua51/syntax"
)

// A Local is a variable that a chunk sees as if it were declared just above it.
type Local struct {
	Name  string
	Value Value
}

// Load compiles a chunk with the given globals, without running it. The error is an *Error.
func (vm *VM) Load(name string, src []byte, globals *heap.Table, locals ...Local) (Value, error) {
	var outer []string
	values := map[string]Value{}
	for _, local := range locals {
		outer, values[local.Name] = append(outer, local.Name), local.Value
	}
	u := &Unit{Globals: globals, Ordinary: globals.Ordered(), protos: map[*resolve.Func]*Proto{}, cells: map[*resolve.Var]*Cell{}}
	var chunk *resolve.Chunk
	var bytecode *lua.FunctionProto
	tree, fault := syntax.Parse(src)
	if fault == nil {
		chunk, fault = resolve.Resolve(name, tree, outer...)
	}
	if fault == nil {
		if vm.Persistent() {
			chunk.ShareFileLevel()
		}
		if u.Ordinary {
			chunk.ShareOutermost()
		}
		bytecode, fault = codegen.Compile(chunk, linker{vm.interpreter, toLua(globals.Value()), u})
	}
	if fault != nil {
		return Nil, &Error{File: name, Line: fault.Line, Column: fault.Column, Message: fault.Message, Hint: fault.Hint}
	}
	var captures []Value
	for _, v := range chunk.Main.Captures {
		captured := values[v.Name]
		if v.Shared() {
			captured = (&Cell{Value: captured}).Ref()
		}
		captures = append(captures, captured)
	}
	u.Main = u.add(bytecode)
	return NewClosure(u.Main, captures).Value(), nil
}

// linker is the interpreter as the code generator sees it.
type linker struct {
	*interpreter
	globals lua.LValue
	unit    *Unit
}

func (l linker) Noter(v *resolve.Var) lua.LValue {
	return l.root.NewFunction(func(ls *lua.LState) int {
		l.unit.cells[v] = argument(ls, 1).Cell()
		return 0
	})
}

func (l linker) Intrinsic(op codegen.Intrinsic) lua.LValue { return l.intrinsics[op] }
func (l linker) Globals() lua.LValue                       { return l.globals }
func (l linker) String(literal string) lua.LValue          { return lua.LString(l.vm.Literal(literal).Text()) }
