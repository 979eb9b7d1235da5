package lua51

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51/codegen"
)

// A term is a codegen.Term bound to a VM. Its methods give up by returning nil
// or false, and never run Lua code.
type term struct {
	op          codegen.TermOp
	argument    int
	left, right *term
	constant    lua.LValue // or the name of a field
	key         *Key
	line        int
	fused       *codegen.Fused
	vm          *VM
}

func (vm *VM) bind(fused *codegen.Fused, t *codegen.Term) *term {
	if t == nil {
		return nil
	}
	bound := &term{
		op: t.Op, argument: t.Argument, constant: t.Constant, line: t.Line, fused: fused, vm: vm,
		left: vm.bind(fused, t.Left), right: vm.bind(fused, t.Right),
	}
	if t.Op == codegen.FieldTerm {
		bound.constant, bound.key = lua.LString(t.Name), vm.lookUpKey(t.Name)
	}
	return bound
}

// fuse implements the contract of codegen.Fused.
func (vm *VM) fuse(fused *codegen.Fused) lua.LGFunction {
	firstLine, cost := fused.Line, fused.Terms/2
	if value := vm.bind(fused, fused.Value); value != nil {
		return func(ls *lua.LState) int {
			fused.Line = firstLine
			vm.budget.spend(cost)
			v := value.value(ls)
			if v == nil {
				return 0
			}
			ls.Push(v)
			ls.Push(lua.LTrue)
			return 2
		}
	}
	stores := make([]struct{ target, value *term }, len(fused.Stores))
	for i, s := range fused.Stores {
		stores[i].target, stores[i].value = vm.bind(fused, s.Target), vm.bind(fused, s.Value)
	}
	return func(ls *lua.LState) int {
		fused.Line = firstLine
		vm.budget.spend(cost)
		for i, s := range stores {
			if !s.target.store(ls, s.value) {
				return results(ls, vm.integer(i))
			}
		}
		return 0
	}
}

func (t *term) value(ls *lua.LState) lua.LValue {
	switch t.op {
	case codegen.ArgumentTerm:
		return ls.Get(t.argument)
	case codegen.FieldTerm:
		return t.fieldOf(ls, t.left.value(ls))
	case codegen.ConstantTerm:
		return t.constant
	}
	if n, ok := t.number(ls); ok {
		return t.vm.Number(n)
	}
	return nil
}

func (t *term) number(ls *lua.LState) (float64, bool) {
	if t.op == codegen.FieldTerm {
		object := t.left.value(ls)
		if numeric, ok := object.(Numeric); ok {
			if n, ok := numeric.GetNumber(t.key); ok {
				return n, true
			}
		}
		n, ok := t.fieldOf(ls, object).(lua.LNumber)
		return float64(n), ok
	}
	if t.right == nil {
		n, ok := t.value(ls).(lua.LNumber)
		return float64(n), ok
	}
	a, ok := t.left.number(ls)
	if !ok {
		return 0, false
	}
	b, ok := t.right.number(ls)
	return t.vm.calculate(byte(t.op), a, b), ok
}

// member returns the key of a field, which may have been interned since loading.
func (t *term) member() *Key {
	if t.key.ID < 0 {
		if key := t.vm.keys[t.key.Name]; key != nil {
			t.key = key
		}
	}
	return t.key
}

func (t *term) fieldOf(ls *lua.LState, object lua.LValue) lua.LValue {
	switch object := object.(type) {
	case *lua.LTable:
		if v := object.RawGetString(t.key.Name); v != lua.LNil || object.Metatable == lua.LNil {
			return v
		}
	case Object:
		t.fused.Line = t.line
		return object.Get(ls, t.member())
	case Table:
		t.fused.Line = t.line
		return object.Index(ls, t.constant)
	}
	return nil
}

func (t *term) store(ls *lua.LState, source *term) bool {
	target := t.left.value(ls)
	if target == nil {
		return false
	}
	var v lua.LValue
	if numeric, ok := target.(Numeric); ok && source.right != nil {
		n, ok := source.number(ls)
		if !ok || numeric.SetNumber(t.key, n) {
			return ok
		}
		v = t.vm.Number(n)
	} else if v = source.value(ls); v == nil {
		return false
	}
	t.fused.Line = t.line
	switch object := target.(type) {
	case *lua.LTable:
		if object.Metatable != lua.LNil && (frozenReason(object) != "" || object.RawGetString(t.key.Name) == lua.LNil) {
			return false
		}
		t.vm.setField(object, t.key.Name, v)
	case Object:
		object.Set(ls, t.member(), v)
	case Table:
		object.SetIndex(ls, t.constant, v)
	default:
		return false
	}
	return true
}
