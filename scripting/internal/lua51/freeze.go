package lua51

import (
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51/codegen"
)

const frozenByLoad = "what a script creates while it loads is read-only afterwards; keep changing values in tnx.state or self.state"

// Freeze makes it an error for a script to write to any table, global or captured
// local that is reachable from the roots. What is created later stays writable,
// and so do Objects and Tables.
func (vm *VM) Freeze(roots ...lua.LValue) {
	seen := map[lua.LValue]bool{}
	var pending []lua.LValue
	reach := func(v lua.LValue) {
		switch v := v.(type) {
		case *cursor:
			v.frozen = true
		case *lua.LTable, *lua.LFunction:
			if !seen[v] {
				seen[v] = true
				pending = append(pending, v)
			}
		}
	}
	for _, root := range roots {
		reach(root)
	}
	twins := map[*lua.FunctionProto]*lua.FunctionProto{}
	for len(pending) > 0 {
		last := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch v := last.(type) {
		case *lua.LTable:
			vm.FreezeTable(v, frozenByLoad)
			if meta := vm.Metatable(v); meta != nil {
				reach(meta)
			}
			for key, value := range Entries(v) {
				reach(key)
				reach(value)
			}
		case *lua.LFunction:
			if !v.IsG {
				if twins[v.Proto] == nil {
					twins[v.Proto] = codegen.FreezeUpvalues(v.Proto)
				}
				v.Proto = twins[v.Proto]
				reach(v.Env)
			}
			for _, upvalue := range v.Upvalues {
				reach(upvalue.Value())
			}
		}
	}
}

// FreezeTable makes t alone read-only to scripts, with why as the hint of the
// error. A table that is frozen already keeps its first reason.
func (vm *VM) FreezeTable(t *lua.LTable, why string) {
	if why == "" {
		why = frozenByLoad
	}
	if a := annexOf(t); a.frozen == "" {
		a.frozen = why
		vm.attach(t, a)
	}
}

// frozenReason returns why t is frozen, or "".
func frozenReason(t *lua.LTable) string {
	if a, _ := inspect(t); a != nil {
		return a.frozen
	}
	return ""
}

func (vm *VM) frozenError(action, why string) *Error {
	return vm.newError("attempt to "+action+", which is frozen", why)
}

// frozenStore describes an assignment by the innermost instruction to t[key].
func (vm *VM) frozenStore(t *lua.LTable, key lua.LValue) *Error {
	a, what := vm.innermost(), "a field"
	switch key := key.(type) {
	case lua.LString:
		what = "field '" + string(key) + "'"
		if a.fn != nil && a.fn.Env == t {
			return vm.frozenError("assign to global '"+string(key)+"'", frozenReason(t)+" (or is 'local' missing?)")
		}
	case lua.LNumber:
		what = "item " + FormatNumber(float64(key))
	case lua.LBool:
		what = "field " + strconv.FormatBool(bool(key))
	}
	owner := "a table"
	if name := a.operand(0); name.Kind != "" {
		owner = name.String()
	}
	return vm.frozenError("assign to "+what+" of "+owner, frozenReason(t))
}
