package lua51

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51/codegen"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

// A box is a value that gopher-lua has no type for.
type box struct{ Value }

// A tableBuilder is a table that a constructor is filling.
type tableBuilder struct {
	table *heap.Table
	items int
}

func (*box) String() string                { return "value" }
func (*box) Type() lua.LValueType          { return lua.LTUserData }
func (*tableBuilder) String() string       { return "builder" }
func (*tableBuilder) Type() lua.LValueType { return lua.LTUserData }

func toLua(v Value) lua.LValue {
	switch v.Kind() {
	case heap.KindNil:
		return lua.LNil
	case heap.KindNumber:
		return lua.LNumber(v.Float())
	case heap.KindString:
		return lua.LString(v.Text())
	case heap.KindBool:
		return lua.LBool(v.Truth())
	}
	return &box{v}
}

func fromLua(v lua.LValue) Value {
	switch v := v.(type) {
	case *box:
		return v.Value
	case lua.LNumber:
		return heap.Number(float64(v))
	case lua.LString:
		return heap.String(string(v))
	case lua.LBool:
		return heap.Bool(bool(v))
	}
	return Nil
}

func argument(ls *lua.LState, n int) Value { return fromLua(ls.Get(n)) }

// appendValues appends those on a thread's stack from first on.
func appendValues(to []Value, ls *lua.LState, first int) []Value {
	for n := first; n <= ls.GetTop(); n++ {
		to = append(to, argument(ls, n))
	}
	return to
}

func give(ls *lua.LState, values ...Value) int {
	for _, v := range values {
		ls.Push(toLua(v))
	}
	return len(values)
}

// withArguments lends f the arguments from first on.
func (in *interpreter) withArguments(ls *lua.LState, first int, f func([]Value) int) int {
	vm, base := in.vm, len(in.vm.stack)
	vm.stack = appendValues(vm.stack, ls, first)
	results := f(vm.stack[base:])
	vm.stack = vm.stack[:base]
	return results
}

func (in *interpreter) binary(op func(a, b Value) Value) lua.LGFunction {
	return func(ls *lua.LState) int { return give(ls, op(argument(ls, 1), argument(ls, 2))) }
}

func (in *interpreter) arithmetic(operator byte) lua.LGFunction {
	return in.binary(func(a, b Value) Value { return in.vm.Arith(operator, a, b) })
}

func (in *interpreter) comparison(holds func(a, b Value) bool) lua.LGFunction {
	return in.binary(func(a, b Value) Value { return heap.Bool(holds(a, b)) })
}

// installTraps gives every type one metatable, so that the VM decides all but arithmetic on numbers.
func (in *interpreter) installTraps() {
	meta := in.root.SetFuncs(in.root.NewTable(), map[string]lua.LGFunction{
		"__index": in.binary(in.index), "__newindex": in.newIndex, "__call": in.call, "__len": in.length,
		"__add": in.arithmetic('+'), "__sub": in.arithmetic('-'), "__mul": in.arithmetic('*'), "__div": in.arithmetic('/'),
		"__eq": in.comparison(in.vm.Equal),
	})
	for _, example := range []lua.LValue{lua.LNil, lua.LTrue, lua.LNumber(0), lua.LString(""), &box{}} {
		in.root.SetMetatable(example, meta)
	}
}

func (in *interpreter) index(object, key Value) Value {
	if cell := object.Cell(); cell != nil {
		return cell.Value
	}
	return in.vm.Index(object, key)
}

func (in *interpreter) newIndex(ls *lua.LState) int {
	object, key, v := argument(ls, 1), argument(ls, 2), argument(ls, 3)
	if b, ok := ls.Get(1).(*tableBuilder); ok {
		in.vm.RawSet(b.table, key, v)
	} else if cell := object.Cell(); cell != nil {
		in.vm.SetCell(cell, v)
	} else {
		in.vm.SetIndex(object, key, v)
	}
	return 0
}

func (in *interpreter) length(ls *lua.LState) int {
	if b, ok := ls.Get(1).(*tableBuilder); ok {
		return give(ls, b.table.Value())
	}
	return give(ls, in.vm.Length(argument(ls, 1)))
}

// callee returns the function that a call runs, and where its arguments start.
func (in *interpreter) callee(ls *lua.LState) (*Function, int) {
	fn, extra := in.vm.Callee(argument(ls, 1))
	if extra {
		return fn, 1
	}
	return fn, 2
}

func (in *interpreter) call(ls *lua.LState) int {
	if b, ok := ls.Get(1).(*tableBuilder); ok {
		return in.withArguments(ls, 2, func(items []Value) int {
			b.table.SetList(b.items+1, items)
			b.items += len(items)
			ls.Push(b)
			return 1
		})
	}
	fn, first := in.callee(ls)
	return in.withArguments(ls, first, func(args []Value) int { return give(ls, in.vm.Run(fn, args)...) })
}

// tailCall leaves a closure for Run to go on with. A builtin runs at once, so that its errors have a place.
func (in *interpreter) tailCall(ls *lua.LState) int {
	fn, first := in.callee(ls)
	if fn.Builtin != nil {
		return in.call(ls)
	}
	args := appendValues(in.next.args[:0], ls, first)
	in.vm.Room = in.vm.Take(in.frames[len(in.frames)-1].room, fn.Proto, len(args))
	in.next.fn, in.next.args = fn, args
	return 0
}

func (in *interpreter) newClosure(ls *lua.LState) int {
	made := ls.Get(1).(*lua.LFunction)
	captures := make([]Value, len(made.Upvalues))
	for i, upvalue := range made.Upvalues {
		captures[i] = fromLua(upvalue.Value())
	}
	maker := in.frames[len(in.frames)-1].fn.Proto
	return give(ls, NewClosure(maker.protos[codegen.InfoOf(made.Proto).Func], captures).Value())
}

func (in *interpreter) installIntrinsics() {
	vm := in.vm
	for op, fn := range [codegen.Intrinsics]lua.LGFunction{
		codegen.Modulo:    in.arithmetic('%'),
		codegen.Power:     in.arithmetic('^'),
		codegen.Less:      in.comparison(vm.Less),
		codegen.LessEqual: in.comparison(vm.LessEqual),
		codegen.Closure:   in.newClosure,
		codegen.TailCall:  in.tailCall,
		codegen.Negate:    func(ls *lua.LState) int { return give(ls, vm.Negate(argument(ls, 1))) },
		codegen.NewCell:   func(ls *lua.LState) int { return give(ls, (&Cell{Value: argument(ls, 1)}).Ref()) },
		codegen.Concat: func(ls *lua.LState) int {
			return in.withArguments(ls, 1, func(parts []Value) int { return give(ls, vm.Concat(parts)) })
		},
		codegen.ForBounds: func(ls *lua.LState) int {
			return in.withArguments(ls, 1, func(bounds []Value) int {
				vm.ForBounds(bounds)
				return give(ls, bounds...)
			})
		},
		codegen.Charge: func(ls *lua.LState) int {
			instructions := int(ls.Get(1).(lua.LNumber))
			vm.Excuse((limit.InterpreterSlowdown - 1) * instructions)
			vm.Charge(instructions)
			if vm.SampleDue() {
				vm.Sample()
			}
			return 0
		},
		codegen.NewBuilder: func(ls *lua.LState) int {
			ls.Push(&tableBuilder{table: vm.Names.Shape(in.frames[len(in.frames)-1].fn.Proto.Style()).NewTable(0)})
			return 1
		},
	} {
		in.intrinsics[op] = in.root.NewFunction(fn)
	}
}
