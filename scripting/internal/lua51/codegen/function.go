package codegen

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
	"github.com/tnxrun/tnx/scripting/internal/lua51/syntax"
)

// A function is the state of compiling one Lua function.
type function struct {
	runtime Runtime
	info    *Info

	code      []uint32
	children  []*lua.FunctionProto
	constants []lua.LValue
	indices   map[lua.LValue]int
	folded    map[ast.Expr]lua.LValue

	locals []*resolve.Var // locals[r] lives in register r
	breaks *[]int         // out of the innermost loop
	free   int            // the first unused register
	used   int            // the most registers ever in use
	line   int

	relays    []*relay
	lastRelay int // its address
}

func compile(source *resolve.Func, runtime Runtime) *lua.FunctionProto {
	f := &function{
		runtime: runtime, line: source.Node.Line(),
		indices: map[lua.LValue]int{}, folded: map[ast.Expr]lua.LValue{},
		info: &Info{Func: source, operands: map[int][]ast.Expr{}},
	}
	f.constant(f.info)
	f.reserve(len(source.Params))
	f.declare(source.Params...)
	f.charge(source.Cost, source.Line())
	f.statements(source.Node.Stmts)
	f.line = source.Node.LastLine()
	f.emit(lua.OP_RETURN, 0, 1, 0)
	return f.finish()
}

func (f *function) fail(hint, format string, args ...any) {
	panic(&syntax.Error{Line: f.line, Message: fmt.Sprintf(format, args...), Hint: hint})
}

func (f *function) tooLarge() {
	f.fail("split it into smaller functions", "the function is too large")
}

// emit appends an instruction and returns its address. A Bx is passed as b. The
// operands are what an error in the instruction may blame.
func (f *function) emit(op, a, b, c int, operands ...ast.Expr) int {
	pc := len(f.code)
	f.code = append(f.code, encode(op, a, b, c))
	f.info.lines = append(f.info.lines, int32(f.line))
	if len(operands) > 0 {
		f.info.operands[pc] = operands
	}
	return pc
}

// reserve claims n registers and returns the first.
func (f *function) reserve(n int) int {
	f.free += n
	if f.free > limit.Registers+limit.SpareRegisters {
		f.fail("use fewer locals or arguments, or gather them in a table", "the function needs more than %d registers", limit.Registers)
	}
	f.used = max(f.used, f.free)
	return f.free - n
}

func (f *function) move(to, from int) {
	if to != from {
		f.emit(lua.OP_MOVE, to, from, 0)
	}
}

func (f *function) constant(v lua.LValue) int {
	index, ok := f.indices[v]
	if !ok {
		index = len(f.constants)
		if index > maxBx {
			f.tooLarge()
		}
		f.indices[v] = index
		f.constants = append(f.constants, v)
	}
	return index
}

func (f *function) pushConstant(v lua.LValue) int {
	r := f.reserve(1)
	f.emit(lua.OP_LOADK, r, f.constant(v), 0)
	return r
}

// constantOperand returns v as a B or C operand. Only the first constants are
// near enough to be one; the rest go through a register.
func (f *function) constantOperand(v lua.LValue) int {
	if index := f.constant(v); index < constantBit {
		return index | constantBit
	}
	return f.pushConstant(v)
}

func (f *function) finish() *lua.FunctionProto {
	proto := &lua.FunctionProto{
		SourceName: f.info.Chunk.File, Code: f.code, Constants: f.constants, FunctionPrototypes: f.children,
		NumParameters: uint8(len(f.info.Params)), NumUpvalues: uint8(len(f.info.Captures)), NumUsedRegisters: uint8(f.used),
		DbgSourcePositions: make([]int, len(f.code)),
	}
	if f.info.Node.ParList.HasVargs {
		proto.IsVarArg = lua.VarArgIsVarArg
	}
	for pc := range f.code {
		proto.DbgSourcePositions[pc] = pc + 1
	}
	return proto
}
