package codegen

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// Info relates a compiled function to its source. It is the function's first
// constant, and so lives exactly as long as the code.
//
// gopher-lua reveals a frame's position only as an entry of DbgSourcePositions.
// That table therefore holds each instruction's address plus one, which leaves 0
// for a function that has not begun.
type Info struct {
	File string
	Name string
	Func *ast.FunctionExpr

	lines    []int32
	operands map[int][]ast.Expr
	scopes   map[*ast.IdentExpr]Kind
	fused    map[int]*Fused
}

// InfoOf returns the Info of fn, or nil if fn was not compiled by this package.
func InfoOf(fn *lua.LFunction) *Info {
	if fn.IsG || len(fn.Proto.Constants) == 0 {
		return nil
	}
	info, _ := fn.Proto.Constants[0].(*Info)
	return info
}

func (*Info) String() string { return "debug information" }

// Type is one that has no operations, which FreezeUpvalues relies on.
func (*Info) Type() lua.LValueType { return lua.LTChannel }

// Line returns the source line of the instruction at pc.
func (info *Info) Line(pc int) int { return int(info.lines[pc]) }

// FusedAt returns what the instruction at pc attempts, or nil.
func (info *Info) FusedAt(pc int) *Fused { return info.fused[pc] }

// Kind says how a value was named, in the words of Lua's error messages.
type Kind string

// The kinds of name. A value computed in any other way has the empty Kind.
const (
	Local   Kind = "local"
	Upvalue Kind = "upvalue"
	Global  Kind = "global"
	Field   Kind = "field"
	Method  Kind = "method"
)

// A Name is how the source refers to an operand.
type Name struct {
	Kind  Kind
	Text  string
	Owner *Name // of a field or method
}

func (n Name) String() string { return string(n.Kind) + " '" + n.Text + "'" }

// method stands for the function that a method call looks up.
type method struct{ *ast.FuncCallExpr }

// Operand names the i'th operand of the instruction at pc, counting from 0. Those
// of a call are the function and its first argument, but those of an intrinsic
// are its arguments.
func (info *Info) Operand(pc, i int) Name {
	if operands := info.operands[pc]; i < len(operands) {
		return info.name(operands[i])
	}
	return Name{}
}

func (info *Info) name(e ast.Expr) Name {
	switch e := e.(type) {
	case *ast.IdentExpr:
		return Name{Kind: info.scopes[e], Text: e.Value}
	case method:
		owner := info.name(e.Receiver)
		return Name{Kind: Method, Text: e.Method, Owner: &owner}
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok {
			owner := info.name(e.Object)
			return Name{Kind: Field, Text: key.Value, Owner: &owner}
		}
		return Name{Kind: Field, Text: "?"}
	}
	return Name{}
}
