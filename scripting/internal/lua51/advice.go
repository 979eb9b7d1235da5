package lua51

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// withheld lists the standard globals that the sandbox leaves out.
var withheld = map[string]bool{
	"io": true, "os": true, "debug": true, "coroutine": true, "package": true, "module": true,
	"load": true, "loadstring": true, "loadfile": true, "dofile": true,
	"getfenv": true, "setfenv": true, "collectgarbage": true, "newproxy": true,
}

// advise guesses why a name in fn had the unusable value v.
func advise(fn *Function, name resolve.Name, v Value) string {
	switch {
	case name.Kind == resolve.Local && name.Text == "self":
		return "was the method called with '.' instead of ':'?"
	case !v.IsNil():
		return ""
	case name.Kind == resolve.Global && name.Text == "self":
		return "define the function with ':' instead of '.'"
	case name.Kind == resolve.Global && withheld[name.Text]:
		return name.Text + " is not available to scripts"
	case name.Kind == resolve.Global:
		return suggest(name.Text, fn.Proto.Globals)
	case name.Owner == nil:
		return ""
	case name.Text == "unpack" && name.Owner.Text == "table":
		return "in Lua 5.1 it is the global unpack"
	}
	if t := advisable(named(fn, *name.Owner)); t != nil {
		return suggest(name.Text, t)
	}
	return ""
}

// named finds a value by its name in fn, if that can be done without running code.
func named(fn *Function, name resolve.Name) Value {
	switch {
	case name.Kind == resolve.Global:
		return fn.Proto.Globals.Get(heap.String(name.Text))
	case name.Kind == resolve.Upvalue:
		return fn.Cells[slices.Index(fn.Proto.Captures, name.Var)].Value
	case name.Owner != nil:
		if t := advisable(named(fn, *name.Owner)); t != nil {
			return t.Get(heap.String(name.Text))
		}
	}
	return Nil
}

// advisable returns the table that v is, unless it is state whose keys have no order.
func advisable(v Value) *heap.Table {
	if t := v.Table(); t != nil && CanBeMeta(t) {
		return t
	}
	return nil
}

// suggest offers the key of t that is nearest in spelling, if one is near.
func suggest(wrong string, t *heap.Table) string {
	const mostKeys, longestName = 256, 40 // the budget does not pay for the search
	best, least, seen := "", min(len(wrong)/2, 2)+1, 0
	for key := range t.All() {
		seen++
		if seen > mostKeys || len(wrong) > longestName {
			break
		}
		if s := key.Text(); key.Is(heap.KindString) && len(s) <= longestName && s != wrong {
			if d := levenshtein.ComputeDistance(strings.ToLower(wrong), strings.ToLower(s)); d < least {
				best, least = s, d
			}
		}
	}
	if best == "" {
		return ""
	}
	return "did you mean '" + best + "'?"
}
