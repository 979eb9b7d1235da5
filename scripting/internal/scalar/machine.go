// Package scalar runs programs of package ir, for one entity at a time. It is a register
// machine in plain Go, and a lua51.Tier for the whole language.
//
// It is two loops. The inner one, in fast.go, makes no call, so that the Go compiler keeps
// its state in CPU registers. It handles the common case of each instruction, and stops,
// having changed nothing, at any other. The outer one, in step.go, can do every
// instruction in full. It leaves their meaning to the VM, and so to the code that the
// interpreter uses.
//
// Frames are in a slice, and their registers in another, so a call of a Lua function does
// not grow Go's stack.
package scalar

import (
	"slices"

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

	pairs, ipairs value
}

// A World is the entities that scripts can reach.
type World struct {
	Store *storage.Store
	// Classes is indexed by type.
	Classes []*lua51.Class
	// Writable says that the running code may write any field that is not static.
	Writable bool
}

type frame struct {
	fn      *lua51.Function
	program *ir.Program
	// base is the place of register 0 in the stack. The results go from the place before.
	base int
	pc   int
	// want counts the results that the caller takes, and is toGo if that is not a frame.
	want int
	// room is what is left for its own calls.
	room lua51.Room
	// varargs is only set if the program is variadic.
	varargs []value
	// sampled is the address of the last Sample.
	sampled int
	// tail is set if it has taken its caller's place, and replaces if that was an inlined call.
	tail, replaces bool
}

const toGo = -1

// New returns a machine with an empty stack.
func New(compiler *lower.Compiler, world *World) *Machine {
	m := &Machine{vm: compiler.VM, compiler: compiler, world: world}
	m.pairs, m.ipairs = m.vm.Iterators()
	return m
}

// Run implements lua51.Tier.
func (m *Machine) Run(fn *lua51.Function, args []value) []value { return m.run(fn, nil, args) }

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
	vm, room, top := m.vm, m.vm.Room, m.top
	base := 1
	if len(m.frames) > 0 {
		f := m.frame()
		base += max(f.base+f.program.Used, top)
	}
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

// program returns nil for a function that only the interpreter can run.
func (m *Machine) program(fn *lua51.Function, context *ir.Context, room lua51.Room) *ir.Program {
	code := m.compiler.Code(fn)
	switch {
	case room.Frames <= ir.MaxDepth: // An inlined call would not notice that it is one too many.
		context = lower.Flat
	case context == nil && code.Generic != nil:
		return code.Generic
	}
	return m.compiler.Program(code, context)
}

// reserve makes the stack long enough for a frame at base.
func (m *Machine) reserve(base int) {
	if missing := base + ir.Registers - len(m.stack); missing > 0 {
		m.stack = slices.Grow(m.stack, missing)
		m.stack = m.stack[:cap(m.stack)]
	}
}

// push starts a function whose arguments are on the stack from base on.
func (m *Machine) push(fn *lua51.Function, p *ir.Program, base, args, want int, room lua51.Room) *frame {
	m.reserve(base)
	m.frames = append(m.frames, frame{fn: fn, program: p, base: base, want: want, room: room})
	f := m.frame()
	for i := args; i < p.Params; i++ {
		m.stack[base+i] = value{}
	}
	if p.Variadic && args > p.Params {
		f.varargs = slices.Clone(m.stack[base+p.Params : base+args])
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
	site := f.program.Sites[f.pc]
	if i+1 < len(m.frames) && m.frames[i+1].replaces {
		site = site.Inlined.Caller
	}
	return lua51.Frame{Function: f.fn, Site: site, Tail: f.tail}
}

// Unwind implements lua51.Tier.
func (m *Machine) Unwind(height int) { m.frames = m.frames[:height] }
