// Package scalar runs programs of package ir, for one entity at a time. It is a register
// machine in plain Go, and a lua51.Tier for the whole language. On x86-64 it translates the
// programs that run often into machine code, as native.go describes.
//
// An instruction is tried at three levels, each of which stops, having changed nothing, at
// what it cannot do. The loop in fast.go makes no call, so that the Go compiler keeps its
// state in CPU registers. It handles the common case of most instructions. Those in leaf.go
// need a call, but can neither fail nor run a script. Last, step.go can do every instruction
// in full. It leaves their meaning to the VM, and so to the code that the interpreter uses.
//
// Frames are in a slice, and their registers in another, so a call of a Lua function does
// not grow Go's stack.
package scalar

import (
	"slices"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lower"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

type value = lua51.Value

type registers = [ir.Registers]value

// A Machine runs the programs of one Compiler.
type Machine struct {
	vm       *lua51.VM
	compiler *lower.Compiler
	world    *World

	stack  []value
	frames []frame
	// self is the subject of the innermost hook.
	self storage.Entity
	// top is where in the stack the last open results end.
	top int
	// serial is the last result of an ir.Serial.
	serial uint64

	// warmUp is 0 if no program is to be translated. nativeBytes counts the code of all that have been.
	warmUp, nativeBytes int

	pairs, ipairs value
	typeNames     [heap.KindFunction + 1]value
}

type frame struct {
	fn      *lua51.Function
	program *program
	// base is the place of register 0 in the stack, and results that of the first result.
	base, results int
	// at is the op that is running, unless fast is running it.
	at *op
	// want counts the results that the caller takes, and is toGo if that is not a frame.
	want int
	// room is what is left for its own calls.
	room lua51.Room
	// varargs is only set if the program is variadic.
	varargs []value
	// sampled is the last Sample, which may be that of an earlier frame.
	sampled *op
	entered entrance
}

// An entrance is how a frame came to be.
type entrance uint32

const (
	called entrance = iota
	// tailCalled has taken its caller's place, and replacing that of an inlined call.
	tailCalled
	replacing
)

const toGo = -1

// New returns a machine with an empty stack.
func New(compiler *lower.Compiler, world *World) *Machine {
	m := &Machine{vm: compiler.VM, compiler: compiler, world: world}
	m.pairs, m.ipairs = m.vm.Iterators()
	compiler.Dropped = m.leave
	for kind := range m.typeNames {
		m.typeNames[kind] = m.vm.Literal(lua51.KindName(heap.Kind(kind)))
	}
	return m
}

// Run implements lua51.Tier.
func (m *Machine) Run(fn *lua51.Function, args []lua51.Value) []lua51.Value {
	return m.run(fn, nil, args)
}

// Hook calls a closure whose first argument is the subject of a context, in a protected
// call. If that is an entity, it is self.
func (m *Machine) Hook(fn *lua51.Function, context *ir.Context, self storage.Entity, args []value) {
	defer func(outer storage.Entity) { m.self = outer }(m.self)
	m.self = self
	m.vm.Enter(m)
	m.run(fn, context, args)
	m.vm.Leave()
}

func (m *Machine) run(fn *lua51.Function, context *ir.Context, args []value) []value {
	vm, room, top, base := m.vm, m.vm.Room, m.top, m.free()
	m.reserve(base + len(args))
	for i, arg := range args {
		m.stack[base+i] = arg
	}
	p := m.program(fn, context, room)
	if p == nil {
		return m.elsewhere(fn, m.stack[base:][:len(args)])
	}
	m.push(fn, p, base, len(args), toGo, vm.Take(room, fn.Proto, len(args)))
	results := m.execute()
	vm.Room, m.top = room, top
	return results
}

// free returns where a call from Go can have its registers.
func (m *Machine) free() int {
	if len(m.frames) == 0 {
		return 1
	}
	f := m.frame()
	return 1 + max(f.base+f.program.Used, m.top)
}

// program returns nil for a function that only the interpreter can run.
func (m *Machine) program(fn *lua51.Function, context *ir.Context, room lua51.Room) *program {
	if room.Frames <= ir.MaxDepth { // An inlined call would not notice that it is one too many.
		context = lower.Flat
	}
	if code, ok := fn.Code.(*ir.Code); ok && context == nil && code.Generic != nil {
		if p, ok := code.Generic.Linked.(*program); ok {
			return p
		}
	}
	return m.link(m.compiler.Program(m.compiler.Code(fn), context))
}

// reserve makes the stack long enough for a frame at base.
func (m *Machine) reserve(base int) {
	if missing := base + ir.Registers - len(m.stack); missing > 0 {
		m.stack = slices.Grow(m.stack, missing)
		m.stack = m.stack[:cap(m.stack)]
	}
}

// push starts a function whose arguments are on the stack from base on.
func (m *Machine) push(fn *lua51.Function, p *program, base, args, want int, room lua51.Room) *frame {
	m.reserve(base)
	height := len(m.frames)
	m.frames = slices.Grow(m.frames, 1)[:height+1]
	f := &m.frames[height]
	f.fn, f.program, f.at, f.base, f.results, f.want, f.room, f.entered = fn, p, p.entry, base, base-1, want, room, called
	if m.vm.Left >= p.cost {
		m.vm.Left, f.at = m.vm.Left-p.cost, p.body
	}
	for i := args; i < p.Params; i++ {
		m.stack[base+i] = value{}
	}
	if p.Variadic {
		f.varargs = slices.Clone(m.stack[base+min(p.Params, args) : base+args])
	}
	return f
}

func (m *Machine) frame() *frame { return &m.frames[len(m.frames)-1] }

// registers returns those of the innermost frame. Anything that may run a script may move them.
func (m *Machine) registers() *registers { return (*registers)(m.stack[m.frame().base:]) }

// Height implements lua51.Tier.
func (m *Machine) Height() int { return len(m.frames) }

// Frame implements lua51.Tier.
func (m *Machine) Frame(i int) lua51.Frame {
	f := &m.frames[i]
	site := f.at.site
	if i+1 < len(m.frames) && m.frames[i+1].entered == replacing {
		site = site.Inlined.Caller
	}
	return lua51.Frame{Function: f.fn, Site: site, Tail: f.entered != called}
}

// Unwind implements lua51.Tier.
func (m *Machine) Unwind(height int) { m.frames = m.frames[:height] }
