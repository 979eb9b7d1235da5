package lua51

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51/codegen"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

// The interpreter runs one function at a time on gopher-lua. Every call leaves it through
// a trap and comes back through Run, so its stack alternates between Lua and Go.
type interpreter struct {
	vm         *VM
	root       *lua.LState // makes functions and threads, and runs nothing
	intrinsics [codegen.Intrinsics]lua.LValue
	// threads has one for each depth of protected call. gopher-lua cannot unwind
	// without disturbing an error, so a thread that meets one is dropped.
	threads map[int]*thread
	frames  []interpreted
	// next is a tail call that the innermost frame has ended with.
	next struct {
		fn   *Function
		args []Value
	}
	results []Value
}

type thread struct {
	*lua.LState
	depth  int // of protected call
	frames int
}

type interpreted struct {
	fn     *Function
	thread *thread
	// below counts the frames under it on the same thread.
	below int
	// room is what there was before it was called.
	room Room
	tail bool
}

func newInterpreter(vm *VM) *interpreter {
	in := &interpreter{vm: vm, threads: map[int]*thread{}, root: lua.NewState(lua.Options{
		SkipOpenLibs:        true,
		MinimizeStackMemory: true,
		// Room runs out before either of these.
		CallStackSize:    2*limit.DeepFrames + 2,
		RegistryMaxSize:  1 << 24,
		RegistrySize:     256,
		RegistryGrowStep: 1 << 15,
	})}
	in.installTraps()
	in.installIntrinsics()
	return in
}

func (in *interpreter) thread() *thread {
	depth := in.vm.protected
	if in.threads[depth] == nil {
		ls, _ := in.root.NewThread()
		in.threads[depth] = &thread{LState: ls, depth: depth}
	}
	return in.threads[depth]
}

// Run implements Tier.
func (in *interpreter) Run(fn *Function, args []Value) []Value {
	vm, th, room := in.vm, in.thread(), in.vm.Room
	vm.Room = vm.Take(room, fn.Proto, len(args))
	in.frames = append(in.frames, interpreted{fn: fn, thread: th, below: th.frames, room: room})
	th.frames++
	base := th.GetTop()
	for {
		th.Push(in.closure(fn))
		for _, arg := range args {
			th.Push(toLua(arg))
		}
		th.Call(len(args), lua.MultRet)
		if in.next.fn == nil {
			break
		}
		fn, args, in.next.fn = in.next.fn, in.next.args, nil
		top := &in.frames[len(in.frames)-1]
		top.fn, top.tail = fn, true
	}
	in.results = appendValues(in.results[:0], th.LState, base+1)
	th.SetTop(base)
	th.frames--
	in.frames, vm.Room = in.frames[:len(in.frames)-1], room
	return in.results
}

// closure returns gopher-lua's form of a function, whose upvalues never change: each is
// the value of a variable, or its cell if it is shared.
func (in *interpreter) closure(fn *Function) *lua.LFunction {
	if fn.interpreted == nil {
		fn.interpreted = in.root.NewFunctionFromProto(fn.Proto.bytecode)
		for i, cell := range fn.Cells {
			v := cell.Value
			if fn.Proto.Captures[i].Shared() {
				v = cell.Ref()
			}
			fn.interpreted.Upvalues[i] = &lua.Upvalue{}
			fn.interpreted.Upvalues[i].SetValue(toLua(v))
		}
	}
	return fn.interpreted
}

// Height implements Tier.
func (in *interpreter) Height() int { return len(in.frames) }

// Frame implements Tier. Whoever asks was reached through a trap, so each Lua frame has one above it.
func (in *interpreter) Frame(i int) Frame {
	f := in.frames[i]
	site := &Site{Proto: f.fn.Proto, Line: f.fn.Proto.Line()}
	if debug, ok := f.thread.GetStack(2*(f.thread.frames-f.below) - 1); ok {
		_, _ = f.thread.GetInfo("l", debug, nil) // It fails only on another letter.
		if pc, bytecode := debug.CurrentLine-1, f.fn.Proto.bytecode; pc >= 0 && pc < len(bytecode.Code) {
			info := codegen.InfoOf(bytecode)
			site.Line, site.Operands, site.Iterates = info.Line(pc), info.Operands(pc), codegen.Op(bytecode.Code[pc]) == lua.OP_TFORLOOP
		}
	}
	return Frame{f.fn, site, f.tail}
}

// Unwind implements Tier.
func (in *interpreter) Unwind(height int) {
	for _, f := range in.frames[height:] {
		delete(in.threads, f.thread.depth)
	}
	in.frames = in.frames[:height]
}
