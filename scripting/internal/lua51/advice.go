package lua51

import (
	"strings"

	"github.com/agnivade/levenshtein"
	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51/codegen"
)

// withheld lists the standard globals that the sandbox leaves out.
var withheld = map[string]bool{
	"io": true, "os": true, "debug": true, "coroutine": true, "package": true, "module": true,
	"load": true, "loadstring": true, "loadfile": true, "dofile": true,
	"getfenv": true, "setfenv": true, "collectgarbage": true, "newproxy": true,
}

// advise guesses why a name in fn had the unusable value v.
func (vm *VM) advise(fn *lua.LFunction, name codegen.Name, v lua.LValue) string {
	switch {
	case name.Kind == codegen.Local && name.Text == "self":
		return "was the method called with '.' instead of ':'?"
	case v != lua.LNil:
		return ""
	case name.Kind == codegen.Global && name.Text == "self":
		return "define the function with ':' instead of '.'"
	case name.Kind == codegen.Global && withheld[name.Text]:
		return name.Text + " is not available to scripts"
	case name.Kind == codegen.Global:
		return suggest(name.Text, fn.Env)
	case name.Owner == nil:
		return ""
	case name.Text == "unpack" && name.Owner.Text == "table":
		return "in Lua 5.1 it is the global unpack"
	}
	if t, ok := vm.named(fn, *name.Owner).(*lua.LTable); ok {
		return suggest(name.Text, t)
	}
	return ""
}

// named finds a value by its name in fn, if that can be done without running code.
func (vm *VM) named(fn *lua.LFunction, name codegen.Name) lua.LValue {
	switch {
	case name.Kind == codegen.Global:
		return fn.Env.RawGetString(name.Text)
	case name.Kind == codegen.Upvalue:
		v, _ := vm.Upvalue(fn, name.Text)
		return v
	case name.Owner != nil:
		if t, ok := vm.named(fn, *name.Owner).(*lua.LTable); ok {
			return t.RawGetString(name.Text)
		}
	}
	return lua.LNil
}

// suggest offers the key of t that is nearest in spelling, if one is near.
func suggest(wrong string, t *lua.LTable) string {
	const mostKeys, longestName = 256, 40 // the budget does not pay for the search
	best, least, seen := "", min(len(wrong)/2, 2)+1, 0
	for key := range Entries(t) {
		if seen++; seen > mostKeys || len(wrong) > longestName {
			break
		}
		if s, ok := key.(lua.LString); ok && len(s) <= longestName && string(s) != wrong {
			if d := levenshtein.ComputeDistance(strings.ToLower(wrong), strings.ToLower(string(s))); d < least {
				best, least = string(s), d
			}
		}
	}
	if best == "" {
		return ""
	}
	return "did you mean '" + best + "'?"
}
