package lua51

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// A Function is a closure, or else a Builtin.
type Function struct {
	Proto *Proto
	// Cells is parallel to Proto.Captures.
	Cells   []*Cell
	Builtin *Builtin
	// Code is whatever a tier other than the interpreter has made of the function.
	// Freezing drops it.
	Code any

	interpreted *lua.LFunction
	frozen      bool
}

// A Proto is the text of a function, in one loading of its file.
type Proto struct {
	*resolve.Func
	// Globals is the table of globals.
	Globals *heap.Table

	bytecode *lua.FunctionProto
	siblings map[*resolve.Func]*Proto
}

// A Cell is a variable that closures have captured.
type Cell struct {
	Value  Value
	Frozen bool
}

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
func NewIterator(name string, next func() Value) Value {
	v := NewBuiltin(name, func(a Args) []Value { return a.Give(next()) })
	FunctionOf(v).Builtin.Next = next
	return v
}

// NewClosure returns a closure. Each capture is the Value of a Cell, or else the value of
// a variable that never changes.
func NewClosure(p *Proto, captures []Value) *Function {
	fn := &Function{Proto: p, Cells: make([]*Cell, len(captures))}
	var copies []Cell
	for i, v := range captures {
		if fn.Cells[i] = CellOf(v); fn.Cells[i] != nil {
			continue
		}
		if copies == nil {
			copies = make([]Cell, len(captures))
		}
		copies[i].Value, fn.Cells[i] = v, &copies[i]
	}
	return fn
}

// Value returns the function as a value.
func (f *Function) Value() Value { return heap.Ref(heap.KindFunction, unsafe.Pointer(f), 0) }

// Frozen reports whether Freeze has reached the function, and so all its cells.
func (f *Function) Frozen() bool { return f.frozen }

// FunctionOf returns the function that v is, or nil.
func FunctionOf(v Value) *Function {
	if !v.Is(heap.KindFunction) {
		return nil
	}
	return (*Function)(v.Pointer())
}

// Inner returns the prototype of a function expression in the same file.
func (p *Proto) Inner(e *ast.FunctionExpr) *Proto { return p.siblings[p.Chunk.Func(e)] }

// Ref returns the cell as a value, which tiers may hold but scripts never see.
func (c *Cell) Ref() Value { return heap.Ref(heap.KindCell, unsafe.Pointer(c), 0) }

// CellOf returns the cell that v is, or nil.
func CellOf(v Value) *Cell {
	if !v.Is(heap.KindCell) {
		return nil
	}
	return (*Cell)(v.Pointer())
}

// SetCell assigns to a captured variable, which the innermost site names.
func (vm *VM) SetCell(c *Cell, v Value) {
	if c.Frozen {
		panic(vm.frozenError("assign to "+vm.innermost().operand(0).String(), frozenByLoad))
	}
	c.Value = v
}
