// Package lower turns a resolved Lua function into a program of package ir.
//
// It is a pass over the tree, which evaluates whatever it can as it goes. What loading
// left behind is frozen or has not been written, so globals, upvalues and the tables behind
// them are constants, and a call of a constant is inlined. An operand that is a constant, the hook's own
// entity or one of its components takes no register and no instruction until something
// needs it as a value. A table that nothing needs as a value is only its fields.
//
// Nothing here may change what a script does, where it is charged, or what its errors
// say. All that is taken for constant passes through lowering.constant, and resume.go
// has what happens when it is written after all.
package lower

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// maxPrograms bounds the contexts that one function is compiled for.
const maxPrograms = 256

// maxOptimised bounds the instructions that one Compiler makes with inlining and unrolling. Each copy
// of a function expression has programs of its own, so those would multiply with the depth of nesting.
const maxOptimised = 1 << 19

// A Compiler makes and keeps the programs of one VM.
type Compiler struct {
	VM *lua51.VM
	// Reading, if set, returns the cell that has what an __index function gives for a
	// key, or nil if the function must be called.
	Reading func(handler *lua51.Function, key string) *lua51.Cell
	// Profiled adds a Sample to each statement.
	Profiled bool

	// Dropped, if set, is told of a program that must not run any more.
	Dropped func(*ir.Program)

	// common is the code of closures that neither loading nor a program has made.
	common map[*lua51.Proto]*ir.Code
	// needs has the results of registers.
	needs map[*lua51.Proto]int
	// optimised counts towards maxOptimised.
	optimised int
}

// Flat is the context of a call so deep that every frame must be counted.
var Flat = &ir.Context{Flat: true}

// Code returns what is known of a closure.
func (c *Compiler) Code(fn *lua51.Function) *ir.Code {
	if code, ok := fn.Code.(*ir.Code); ok {
		return code
	}
	code := &ir.Code{Proto: fn.Proto, Known: fn.Cells}
	if !fn.Loaded() {
		if c.common == nil {
			c.common = map[*lua51.Proto]*ir.Code{}
		}
		if c.common[fn.Proto] == nil {
			code.Known, c.common[fn.Proto] = make([]*lua51.Cell, len(fn.Cells)), code
			for i, v := range fn.Proto.Captures {
				code.Known[i] = fn.Proto.FileLevel(v)
			}
		}
		code = c.common[fn.Proto]
	}
	fn.Code = code
	return code
}

// Reset forgets the code that was made while scripts were loading, when less was constant.
func (c *Compiler) Reset() { c.common, c.needs = nil, nil }

// Program returns a program that suits a context, or nil for a function that needs more
// registers than a frame has.
func (c *Compiler) Program(code *ir.Code, context *ir.Context) *ir.Program {
	if code.Recent != nil && code.Recent.Context == context {
		return code.Recent
	}
	p, ok := code.Programs[context]
	if !ok {
		if context != nil && context != Flat && len(code.Programs) >= maxPrograms {
			return c.Program(code, nil)
		}
		p = c.compile(code, context, false)
		if code.Programs == nil {
			code.Programs = map[*ir.Context]*ir.Program{}
		}
		code.Programs[context] = p
	}
	if context == nil {
		code.Generic = p
	} else {
		code.Recent = p
	}
	return p
}

// Speculative is Program for a tier that can give up on a call and have it run again. Where a
// table is needed only on some ways through the code, it has an ir.Escape on those, and does not make it.
func (c *Compiler) Speculative(code *ir.Code, context *ir.Context) *ir.Program {
	p, ok := code.Speculative[context]
	if !ok {
		if code.Speculative == nil {
			code.Speculative = map[*ir.Context]*ir.Program{}
		}
		p = c.compile(code, context, true)
		code.Speculative[context] = p
	}
	return p
}

// A lowering is the state of making one program.
type lowering struct {
	*Compiler
	*ir.Program
	*body
	*recipe
	subject *ir.Subject
	// free is the first register that is not in use.
	free int
	line int
	// unreachable is set after a jump, until another lands. Nothing is emitted meanwhile.
	unreachable bool
	// raising is set within the arguments of a call of error.
	raising bool
	// landed is the address at which a jump last landed.
	landed int
	// fuel is how much more source may be inlined.
	fuel int
	// visits counts the statements and expressions that have been lowered, even in vain.
	visits int
	// loops counts those around the next instruction.
	loops int

	// optimistic allows records. mistaken is set once a record has turned out to be wrong.
	optimistic, mistaken bool
	// recorded counts the registers that records have.
	recorded, mostRecorded int
	// live has the records that the code can still reach, oldest first.
	live []*record
	resumption
}

// A body is the function that is being lowered: the program's own, or one that is inlined.
type body struct {
	proto *lua51.Proto
	// known is as in ir.Code.
	known []*lua51.Cell
	vars  map[*resolve.Var]variable
	// breaks leave the innermost loop.
	breaks *[]int
	// returns counts the return statements so far.
	returns int
	origin  *origin

	caller  *body
	inlined *lua51.Inlined
	// depth counts frames, and nesting counts tail calls too.
	depth, nesting int
	// exit is nil if the body's returns are the program's.
	exit *exit
	// last is set if nothing else follows the body on the way to its exit.
	last bool
}

// overflow is the panic of a program that runs out of registers.
type overflow struct{}

func (c *Compiler) compile(code *ir.Code, context *ir.Context, speculative bool) *ir.Program {
	r := &recipe{code: code, context: context, speculative: speculative, plain: context == Flat || c.optimised > maxOptimised}
	l := c.follow(r, resumption{})
	if l == nil {
		return nil
	}
	if l.attempt <= maxAttempts {
		c.optimised += len(l.Instrs)
	}
	if l.Dependent.Assumes() || l.guards > 0 {
		c.watch(l.Program, r, resumption{attempt: l.attempt, serials: l.serials, earlier: l.earlier})
	}
	return l.Program
}

// follow lowers a function until it has made no mistake about records.
func (c *Compiler) follow(r *recipe, at resumption) *lowering {
	root, room := &origin{}, 0
	var last *lowering
	start := func(attempt int) *lowering {
		l := &lowering{Compiler: c, recipe: r, resumption: resumption{attempt: attempt}}
		if last != nil {
			l.earlier = append(slices.Clip(last.earlier), &last.Dependent)
		}
		last = l
		if attempt == at.attempt {
			l.target = at.target
		}
		return l
	}
	for attempt := 0; attempt <= maxAttempts && !r.plain; attempt++ {
		l := start(attempt)
		l.fuel, l.optimistic = maxInlined, attempt < maxAttempts
		if !l.lower(root, room) {
			break
		}
		if l.resumed || !l.mistaken && l.mostRecorded <= room {
			return l
		}
		room = l.mostRecorded * int(bit(attempt+1 < maxAttempts))
	}
	if l := start(maxAttempts + 1); l.lower(root, 0) {
		return l
	}
	return nil
}

// lower sets some registers aside for records, and reports whether there were enough for the rest.
func (l *lowering) lower(root *origin, room int) bool {
	defer func() {
		if r := recover(); r != nil && r != (overflow{}) {
			panic(r)
		}
	}()
	code, context, proto := l.code, l.context, l.code.Proto
	l.line = proto.Line()
	l.Program = &ir.Program{Context: context, Params: len(proto.Params), Variadic: proto.Node.ParList.HasVargs}
	l.body = &body{proto: proto, known: code.Known, vars: map[*resolve.Var]variable{}, origin: root}
	args := make([]operand, l.Params)
	for i := range args {
		args[i] = inRegister(l.reserve(1))
	}
	if context != nil && context.Subject != nil {
		l.subject = context.Subject
		for i, class := range context.Args[:min(len(args), len(context.Args))] {
			if class != nil {
				args[i] = l.ofSubject(class)
			}
		}
	}
	l.reserve(room)
	if !l.resumed && !l.fits(proto) {
		if room > 0 {
			return false
		}
		l.stopAssuming() // Then it need never be resumed.
	}
	l.function(0, args)
	return true
}

// function lowers the body, whose arguments have places from a register on.
func (l *lowering) function(first int, args []operand) {
	source := l.proto.Func
	l.charge(source.Cost, source.Line())
	for i, v := range source.Params {
		l.bind(v, args[i], first+i)
	}
	l.statements(source.Node.Stmts)
	l.line = source.Node.LastLine()
	l.leave(l.free, nil, false, l.last)
}

func (l *lowering) charge(instructions, line int) {
	if instructions > 0 {
		l.line = line
		l.emit(ir.Instr{Op: ir.Charge, N: int32(instructions)})
	}
}

func (l *lowering) at(node ast.PositionHolder) {
	if line := node.Line(); line > 0 {
		l.line = line
	}
}
