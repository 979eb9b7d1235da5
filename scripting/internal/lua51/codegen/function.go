package codegen

import (
	"fmt"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/scripting/internal/lua51/syntax"
)

// A function is the state of compiling one Lua function.
type function struct {
	unit   *Unit
	parent *function
	info   *Info

	code       []uint32
	children   []*lua.FunctionProto
	constants  []lua.LValue
	indices    map[lua.LValue]int
	farGlobals []string // names of globals that are not among the near constants
	folded     map[ast.Expr]lua.LValue

	locals   []local // locals[r] lives in register r
	upvalues []string
	loop     *loop
	free     int // the first unused register
	used     int // the most registers ever in use
	line     int
	unfused  bool // inside the fallback of fused code
}

// nested compiles a function whose text lies inside f.
func (f *function) nested(e *ast.FunctionExpr, name string) *function {
	child := &function{
		unit: f.unit, parent: f, line: e.Line(),
		indices: map[lua.LValue]int{},
		folded:  map[ast.Expr]lua.LValue{},
		info: &Info{
			File: f.unit.File, Name: name, Func: e,
			operands: map[int][]ast.Expr{},
			scopes:   map[*ast.IdentExpr]Kind{},
			fused:    map[int]*Fused{},
		},
	}
	child.constant(child.info)
	child.reserve(len(e.ParList.Names))
	child.declare(e.ParList.Names...)
	child.statements(e.Stmts)
	child.line = e.LastLine()
	child.emit(lua.OP_RETURN, 0, 1, 0)
	return child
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
	if f.free > limit.Registers {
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

// jump emits a jump whose destination is set later, by land or aim.
func (f *function) jump() int { return f.emit(lua.OP_JMP, 0, 0, 0) }

func (f *function) aim(destination int, jumps ...int) {
	for _, pc := range jumps {
		offset := destination - pc - 1
		if offset > jumpBias || offset < -jumpBias {
			f.tooLarge()
		}
		f.code[pc] |= uint32(offset + jumpBias)
	}
}

// land aims jumps at the next instruction.
func (f *function) land(jumps ...int) { f.aim(len(f.code), jumps...) }

func (f *function) constant(v lua.LValue) int {
	index, ok := f.indices[v]
	if !ok {
		if index = len(f.constants); index > maxBx {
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
	f.batchMoves()
	source := f.info.Func
	proto := f.blankProto()
	proto.LineDefined, proto.LastLineDefined = source.Line(), source.LastLine()
	proto.NumParameters = uint8(len(source.ParList.Names))
	proto.IsVarArg = 0
	if source.ParList.HasVargs {
		proto.IsVarArg = lua.VarArgIsVarArg
	}
	// A tail call loses the callee's last register, so one is spare.
	proto.NumUsedRegisters = uint8(f.used + 1)
	proto.NumUpvalues, proto.DbgUpvalues = uint8(len(f.upvalues)), f.upvalues
	proto.Code, proto.Constants, proto.FunctionPrototypes = f.code, f.constants, f.children
	proto.DbgLocals, proto.DbgCalls = nil, nil
	proto.DbgSourcePositions = make([]int, len(f.code))
	for pc := range f.code {
		proto.DbgSourcePositions[pc] = pc + 1
	}
	return proto
}

// blankProto returns a prototype whose private table of strings holds the near
// constants and then the far globals. Only lua.Compile can fill that table, so
// it is given a chunk that mentions just those, in order.
func (f *function) blankProto() *lua.FunctionProto {
	var chunk []ast.Stmt
	mention := func(e ast.Expr) { chunk = append(chunk, &ast.ReturnStmt{Exprs: []ast.Expr{e}}) }
	for i, v := range f.constants[:min(len(f.constants), constantBit)] {
		if s, ok := v.(lua.LString); ok {
			mention(&ast.StringExpr{Value: string(s)})
		} else {
			mention(&ast.NumberExpr{Value: strconv.Itoa(i)})
		}
	}
	for _, name := range f.farGlobals {
		mention(&ast.StringExpr{Value: name})
	}
	proto, err := lua.Compile(chunk, f.unit.File)
	if err != nil {
		f.fail("", "%v", err)
	}
	return proto
}

// batchMoves makes each run of moves cost one dispatch. The later moves stay in
// place, so a jump into the middle of a run is still sound.
func (f *function) batchMoves() {
	for pc := 0; pc < len(f.code); pc++ {
		switch i := Instruction(f.code[pc]); i.Op() {
		case lua.OP_CLOSURE:
			pc += int(f.children[i.bx()].NumUpvalues)
		case lua.OP_MOVE:
			more := 0
			for more < maxC && Instruction(f.code[pc+1+more]).Op() == lua.OP_MOVE {
				more++
			}
			if more > 0 {
				f.code[pc] = encode(lua.OP_MOVEN, i.A(), i.B(), more)
				pc += more
			}
		}
	}
}
