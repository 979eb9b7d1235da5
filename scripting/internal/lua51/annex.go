package lua51

import lua "github.com/yuin/gopher-lua"

// An annex is what a frozen or sparse table needs beyond a lua.LTable. It hangs
// from the Metatable field, and so dies with its table:
//
//	lua.LNil or the script's metatable   an ordinary table
//	*annex                               the VM sees no metatable
//	a stand-in, marked by standInFor     the VM sees the stand-in
type annex struct {
	meta   *lua.LTable // the script's
	frozen string      // why, if it is
	far    *farItems
}

// standInFor is the Metatable of a stand-in.
type standInFor struct{ *annex }

func (*annex) String() string       { return "annex" }
func (*annex) Type() lua.LValueType { return lua.LTChannel }

// nativeEvents are the metamethods that gopher-lua looks up for itself.
var nativeEvents = [...]string{"__index", "__call", "__eq", "__lt", "__le", "__add", "__sub", "__mul", "__div"}

// inspect returns t's annex and the script's metatable. Either may be nil.
func inspect(t *lua.LTable) (*annex, *lua.LTable) {
	switch m := t.Metatable.(type) {
	case *annex:
		return m, nil
	case *lua.LTable:
		if s, ok := m.Metatable.(standInFor); ok {
			return s.annex, s.meta
		}
		return nil, m
	}
	return nil, nil
}

// annexOf returns t's annex or a new one. Changes take effect on attach.
func annexOf(t *lua.LTable) *annex {
	a, meta := inspect(t)
	if a == nil {
		a = &annex{meta: meta}
	}
	return a
}

// attach installs a in t. A stand-in copies the script's nativeEvents, so it does
// not see later changes to them.
func (vm *VM) attach(t *lua.LTable, a *annex) {
	switch {
	case a.frozen == "" && a.far == nil && a.meta == nil:
		t.Metatable = lua.LNil
	case a.frozen == "" && a.far == nil:
		t.Metatable = a.meta
	case a.far == nil && a.meta == nil:
		t.Metatable = a
	default:
		standIn := vm.root.CreateTable(0, 1)
		standIn.Metatable = standInFor{a}
		if a.meta != nil {
			for _, event := range nativeEvents {
				standIn.RawSetString(event, a.meta.RawGetString(event))
			}
		}
		if a.far != nil {
			standIn.RawSetString("__index", vm.farIndex)
		}
		t.Metatable = standIn
	}
}

// Metatable returns the metatable that a script gave t, or nil.
func (vm *VM) Metatable(t *lua.LTable) *lua.LTable {
	_, meta := inspect(t)
	return meta
}

// metamethod returns a handler that a script set, or lua.LNil.
func (vm *VM) metamethod(v lua.LValue, event string) lua.LValue {
	if t, ok := v.(*lua.LTable); ok {
		if meta := vm.Metatable(t); meta != nil {
			return meta.RawGetString(event)
		}
	}
	return lua.LNil
}
