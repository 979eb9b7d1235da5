// Package codegen compiles a resolved syntax tree to bytecode for gopher-lua's virtual
// machine, leaving the tree untouched.
//
// It stands in for lua.Compile, which miscompiles assignments, constructors,
// logical operators, loops and closures in a dozen ways. One discipline rules
// those out: registers form a stack, locals at the bottom, and a local is
// written only by the last instruction of an expression.
//
// Tables, functions and shared variables are the engine's, and userdata to gopher-lua.
// Indexing or calling one therefore reaches the Runtime as a metamethod, and so do two
// kinds of userdata that only this code sees:
//
//	a cell      holds a shared variable, which is read and written as cell[true]
//	a builder   holds a table that a constructor is filling. It is called with each
//	            batch of items and returns itself, and #builder is the table.
//
// What gopher-lua would do differently from Lua 5.1, or without the budget, goes to
// intrinsics: Go functions that sit among a function's constants, out of a script's reach.
package codegen

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
	"github.com/tnxrun/tnx/scripting/internal/lua51/syntax"
)

// Intrinsic names an operation that compiled code leaves to the Runtime.
type Intrinsic uint8

// The intrinsics, with their arguments and results.
const (
	Modulo     Intrinsic = iota // (a, b) result
	Power                       // (a, b) result
	Negate                      // (a) result
	Less                        // (a, b) result
	LessEqual                   // (a, b) result
	Concat                      // (values...) result
	ForBounds                   // (start, limit, step) the same as numbers
	Charge                      // (instructions)
	NewBuilder                  // () builder
	NewCell                     // (value) cell
	Closure                     // (gopher-lua's closure) the engine's, with the upvalues as they are now
	TailCall                    // (function, arguments...) what the caller is to return
	Intrinsics
)

// Runtime supplies the values that compiled code refers to.
type Runtime interface {
	Intrinsic(Intrinsic) lua.LValue
	Globals() lua.LValue
	// Noter returns a function to call with the cell of a variable that is Outermost.
	Noter(v *resolve.Var) lua.LValue
	String(literal string) lua.LValue
}

// Compile translates a chunk. It fails only on a function that exceeds a limit.
func Compile(chunk *resolve.Chunk, runtime Runtime) (proto *lua.FunctionProto, err *syntax.Error) {
	defer syntax.Catch(&err)
	return compile(chunk.Main, runtime), nil
}
