// Package codegen compiles a syntax tree to bytecode for gopher-lua's virtual
// machine, leaving the tree untouched.
//
// It stands in for lua.Compile, which miscompiles assignments, constructors,
// logical operators, loops and closures in a dozen ways. One discipline rules
// those out: registers form a stack, locals at the bottom, and a local is
// written only by the last instruction of an expression.
//
// Instructions that differ from Lua 5.1 or escape the sandbox are never
// emitted. Their work goes to intrinsics: Go functions that the Runtime
// supplies and that sit among a function's constants, out of a script's reach.
//
//	t[k] = v, t.k = v, g = v    may meet a frozen table or a far index
//	a % b, a ^ b, -a            wrong, unportable, or negative zero
//	a .. b                      wrong number format, and unbounded
//	#a                          honours __len on tables
//
// Arithmetic over the fields of host objects is also fused; see Fused.
package codegen

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/lua51/syntax"
)

// Intrinsic names an operation that compiled code leaves to the Runtime.
type Intrinsic uint8

// The intrinsics, with their arguments and results.
const (
	SetIndex  Intrinsic = iota // (object, key, value)
	InitIndex                  // (table, key, value), in a constructor
	InitList                   // (table, first index, values...), in a constructor
	Modulo                     // (a, b) result
	Power                      // (a, b) result
	Negate                     // (a) result
	Length                     // (a) result
	Concat                     // (values...) result
	ForBounds                  // (start, limit, step) the same as numbers
	Intrinsics
)

// Runtime supplies the Go functions that compiled code calls.
type Runtime interface {
	Intrinsic(Intrinsic) lua.LValue
	// Member reports whether host objects are likely to have a field of this name.
	Member(name string) bool
	// Fuse returns a function that evaluates f.
	Fuse(f *Fused) lua.LValue
}

// A Unit is one file and what it is compiled against.
type Unit struct {
	File    string
	Env     *lua.LTable // the globals that its functions will be given
	Outer   []string    // locals that enclose it; those it uses become the chunk's upvalues
	Runtime Runtime
}

// Compile translates a chunk. It fails only on a function that exceeds a limit.
func Compile(unit Unit, chunk *ast.FunctionExpr) (proto *lua.FunctionProto, err *syntax.Error) {
	defer syntax.Catch(&err)
	outer := &function{unit: &unit}
	for _, name := range unit.Outer {
		outer.locals = append(outer.locals, local{name: name})
	}
	return outer.nested(chunk, "main chunk").finish(), nil
}
