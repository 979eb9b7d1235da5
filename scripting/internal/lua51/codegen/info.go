package codegen

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// Info relates a compiled function to its source. It is the function's first constant.
//
// gopher-lua reveals a frame's position only as an entry of DbgSourcePositions.
// That table therefore holds each instruction's address plus one, which leaves 0
// for a function that has not begun.
type Info struct {
	*resolve.Func

	lines    []int32
	operands map[int][]ast.Expr
}

// InfoOf returns the Info of a function that this package compiled.
func InfoOf(proto *lua.FunctionProto) *Info { return proto.Constants[0].(*Info) }

func (*Info) String() string { return "debug information" }

// Type is one that has no operations.
func (*Info) Type() lua.LValueType { return lua.LTChannel }

// Line returns the source line of the instruction at pc.
func (info *Info) Line(pc int) int { return int(info.lines[pc]) }

// Operands returns the expressions that an error in the instruction at pc may blame.
func (info *Info) Operands(pc int) []ast.Expr { return info.operands[pc] }
