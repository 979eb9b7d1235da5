package lua51

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// A Function is a closure, or else a Builtin. The Cells of a closure are parallel to Proto.Captures.
type Function struct {
	heap.Function
	Proto   *Proto
	Builtin *Builtin
	// Code is whatever a tier other than the interpreter has made of the function.
	// It is dropped when loading ends.
	Code any

	interpreted *lua.LFunction
}

// A Proto is the text of a function, in one loading of its file.
type Proto struct {
	*resolve.Func
	*Unit

	bytecode *lua.FunctionProto
}

// A Cell is a variable that closures have captured.
type Cell = heap.Cell

// A Builtin is a function written in Go.
type Builtin struct {
	// Name is qualified, as "math.sqrt" is. It appears in argument errors, and is how compilers know the function.
	Name string
	// Run returns results that need last only until the VM is next used.
	Run func(Args) []Value
	// Math, if set, is what Run does with one or two Operands that are numbers, after charging MathCost.
	Math     func(x, y float64) float64
	Operands int
	// Next, if set, is what Run does with any arguments. It neither fails nor charges.
	Next func() Value
	// Walked is what Next goes through, for whoever made the function.
	Walked any
	// Captures describes the Cells of a function that has any.
	Captures []heap.Capture
}

// NewBuiltin returns a function that is written in Go.
func NewBuiltin(name string, run func(Args) []Value) Value {
	both := &struct {
		Function
		builtin Builtin
	}{builtin: Builtin{Name: name, Run: run}}
	both.Builtin = &both.builtin
	return both.Value()
}

// NewIterator returns a builtin that is only its Next.
func NewIterator(name string, walked any, next func() Value) Value {
	v := NewBuiltin(name, func(a Args) []Value { return a.Give(next()) })
	FunctionOf(v).Builtin.Next, FunctionOf(v).Builtin.Walked = next, walked
	return v
}

// NewClosure returns a closure. Each capture is the Value of a Cell, or else the value of
// a variable that never changes.
func NewClosure(p *Proto, captures []Value) *Function {
	fn := &Function{Function: heap.Function{Cells: make([]*Cell, len(captures))}, Proto: p}
	var copies []Cell
	for i, v := range captures {
		fn.Cells[i] = v.Cell()
		if fn.Cells[i] != nil {
			continue
		}
		if copies == nil {
			copies = make([]Cell, 0, len(captures)-i)
		}
		copies = append(copies, heap.Copy(v))
		fn.Cells[i] = &copies[len(copies)-1]
	}
	if p.Parent == p.Chunk.Main {
		p.noteFileLevel(fn)
	}
	return fn
}

// Value returns the function as a value.
func (f *Function) Value() Value { return heap.Ref(heap.KindFunction, unsafe.Pointer(f), 0) }

// Forget drops what the tiers have made of the function, after one of its Cells has been replaced.
func (f *Function) Forget() { f.Code, f.interpreted = nil, nil }

// Loaded reports whether loading has ended and left the function behind.
func (f *Function) Loaded() bool { return f.Origin() != nil || f.WhyFrozen() != "" }

// FunctionOf returns the function that v is, or nil.
func FunctionOf(v Value) *Function {
	if !v.Is(heap.KindFunction) {
		return nil
	}
	return (*Function)(v.Pointer())
}

// Inner returns the prototype of a function expression in the same file.
func (p *Proto) Inner(e *ast.FunctionExpr) *Proto { return p.protos[p.Chunk.Func(e)] }

// SetCell assigns to a captured variable, which the innermost site names.
func (vm *VM) SetCell(c *Cell, v Value) {
	switch {
	case c.Free():
		c.Value = v
	case c.Journal() == nil:
		panic(vm.frozenError("assign to "+vm.innermost().operand(0).String(), frozenByLoad))
	default:
		vm.options.State.SetCell(c, v)
	}
}
