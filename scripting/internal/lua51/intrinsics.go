package lua51

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51/codegen"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/scripting/internal/lua51/number"
)

func (vm *VM) installIntrinsics() {
	for op, fn := range [codegen.Intrinsics]lua.LGFunction{
		codegen.SetIndex:  vm.setIndex,
		codegen.InitIndex: vm.initIndex,
		codegen.InitList:  vm.initList,
		codegen.Modulo:    vm.arithmetic('%', "__mod"),
		codegen.Power:     vm.arithmetic('^', "__pow"),
		codegen.Negate:    vm.negate,
		codegen.Length:    vm.length,
		codegen.Concat:    vm.concat,
		codegen.ForBounds: vm.forBounds,
	} {
		vm.intrinsics[op] = vm.root.NewFunction(fn)
	}
	vm.farIndex = vm.root.NewFunction(vm.indexFar)
}

func (vm *VM) setIndex(ls *lua.LState) int {
	target, key, v := ls.Get(1), ls.Get(2), ls.Get(3)
	for range limit.MetaChain {
		switch t := target.(type) {
		case *lua.LTable:
			a, meta := inspect(t)
			handler := lua.LNil
			if meta != nil && RawGet(t, key) == lua.LNil {
				handler = meta.RawGetString("__newindex")
			}
			switch {
			case handler == lua.LNil && a != nil && a.frozen != "":
				panic(vm.frozenStore(t, key))
			case handler == lua.LNil:
				vm.rawSet(ls, t, key, v)
			case handler.Type() == lua.LTFunction:
				checkKey(ls, key)
				vm.invoke(ls, handler, t, key, v)
			default:
				target = handler
				continue
			}
		case Object:
			t.Set(ls, vm.memberKey(ls, t, key), v)
		case Table:
			checkKey(ls, key)
			t.SetIndex(ls, key, v)
		default:
			panic(vm.misuse("index", target, 0))
		}
		return 0
	}
	panic(vm.newError("loop in settable", "a chain of __newindex tables leads back to itself"))
}

func (vm *VM) initIndex(ls *lua.LState) int {
	vm.rawSet(ls, ls.Get(1).(*lua.LTable), ls.Get(2), ls.Get(3))
	return 0
}

func (vm *VM) initList(ls *lua.LState) int {
	t, first, count := ls.Get(1).(*lua.LTable), int(ls.Get(2).(lua.LNumber)), ls.GetTop()-2
	vm.Charge(ls, count)
	for i := range count {
		if far := farOf(t); far != nil {
			far.take(first + i)
		}
		t.RawSetInt(first+i, ls.Get(3+i))
	}
	if count > 0 && t.Len() == first+count-1 {
		vm.absorbFar(t, t.Len())
	}
	return 0
}

// binaryHandler returns the metamethod of a or else of b.
func (vm *VM) binaryHandler(a, b lua.LValue, event string) lua.LValue {
	if handler := vm.metamethod(a, event); handler != lua.LNil {
		return handler
	}
	return vm.metamethod(b, event)
}

func (vm *VM) calculate(operator byte, x, y float64) float64 {
	if operator == '^' && y != 2 {
		vm.budget.spend(2 * limit.TranscendentalCost)
	}
	return number.Arith(operator, x, y)
}

func (vm *VM) arithmetic(operator byte, event string) lua.LGFunction {
	return func(ls *lua.LState) int {
		a, b := ls.Get(1), ls.Get(2)
		if x, ok := vm.toNumber(a); ok {
			if y, ok := vm.toNumber(b); ok {
				return results(ls, vm.Number(vm.calculate(operator, x, y)))
			}
		}
		handler := vm.binaryHandler(a, b, event)
		if handler == lua.LNil {
			panic(vm.arithmeticError(a, b))
		}
		return results(ls, vm.invoke(ls, handler, a, b))
	}
}

func (vm *VM) negate(ls *lua.LState) int {
	v := ls.Get(1)
	if n, ok := vm.toNumber(v); ok {
		return results(ls, vm.Number(-n))
	}
	handler := vm.metamethod(v, "__unm")
	if handler == lua.LNil {
		panic(vm.arithmeticError(v, v))
	}
	return results(ls, vm.invoke(ls, handler, v, v))
}

func (vm *VM) length(ls *lua.LState) int {
	switch v := ls.Get(1).(type) {
	case *lua.LTable:
		return results(ls, vm.integer(v.Len()))
	case lua.LString:
		return results(ls, vm.integer(len(v)))
	case Table:
		return results(ls, vm.integer(v.Len()))
	default:
		panic(vm.misuse("get length of", v, 0))
	}
}

// concat works from the right, joining each run of strings and numbers at once.
func (vm *VM) concat(ls *lua.LState) int {
	for top := ls.GetTop(); top > 1; top = ls.GetTop() {
		first := top + 1
		for first > 1 && lua.LVCanConvToString(ls.Get(first-1)) {
			first--
		}
		var joined lua.LValue
		if first < top {
			joined = vm.join(ls, first, top)
		} else {
			first = top - 1
			joined = vm.concatByHandler(ls, first)
		}
		ls.SetTop(first)
		ls.Replace(first, joined)
	}
	return 1
}

func (vm *VM) join(ls *lua.LState, first, last int) lua.LValue {
	parts, size := make([]string, 0, 8), 0
	for i := first; i <= last; i++ {
		s, _ := asString(ls.Get(i))
		parts, size = append(parts, s), size+len(s)
	}
	vm.growString(ls, 0, size)
	return lua.LString(strings.Join(parts, ""))
}

func (vm *VM) concatByHandler(ls *lua.LState, left int) lua.LValue {
	a, b := ls.Get(left), ls.Get(left+1)
	if handler := vm.binaryHandler(a, b, "__concat"); handler != lua.LNil {
		return vm.invoke(ls, handler, a, b)
	}
	if lua.LVCanConvToString(a) {
		panic(vm.misuse("concatenate", b, left))
	}
	panic(vm.misuse("concatenate", a, left-1))
}

func (vm *VM) forBounds(ls *lua.LState) int {
	for i, what := range [...]string{"initial value", "limit", "step"} {
		if v := ls.Get(i + 1); v.Type() != lua.LTNumber {
			n, ok := vm.toNumber(v)
			if !ok {
				Raise(ls, "'for' "+what+" must be a number", "it is a "+typeName(v)+" value")
			}
			ls.Replace(i+1, vm.Number(n))
		}
	}
	return 3
}
