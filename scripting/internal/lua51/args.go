package lua51

import (
	"fmt"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51/codegen"
	"github.com/tnxrun/tnx/scripting/internal/lua51/number"
)

// args is one call of a library function. Its methods check and convert the
// n'th argument, counting from 1.
type args struct {
	*lua.LState
	vm *VM
}

// function returns the qualified name of the running library function.
func (a args) function() string { return a.Get(lua.UpvalueIndex(1)).String() }

func (a args) raise(message string) { Raise(a.LState, message, "") }

func (a args) bad(n int, problem string) {
	name := a.function()
	name = name[strings.IndexByte(name, '.')+1:]
	if a.vm.atLevel(1).operand(0).Kind == codegen.Method {
		if n--; n == 0 {
			a.raise(fmt.Sprintf("calling '%s' on bad self (%s)", name, problem))
		}
	}
	a.raise(fmt.Sprintf("bad argument #%d to '%s' (%s)", n, name, problem))
}

func (a args) expected(n int, wanted string) {
	got := "no value"
	if n <= a.GetTop() {
		got = typeName(a.Get(n))
	}
	a.bad(n, wanted+" expected, got "+got)
}

func (a args) absent(n int) bool { return a.Get(n) == lua.LNil }

func (a args) value(n int) lua.LValue {
	if n > a.GetTop() {
		a.bad(n, "value expected")
	}
	return a.Get(n)
}

func (a args) number(n int) float64 {
	f, ok := a.vm.toNumber(a.Get(n))
	if !ok {
		a.expected(n, "number")
	}
	return f
}

// integer saturates at 32 bits, so that sums and products of two cannot overflow.
func (a args) integer(n int) int {
	return int(min(max(number.Integer(a.number(n)), math.MinInt32), math.MaxInt32))
}

func (a args) integerOr(n, fallback int) int {
	if a.absent(n) {
		return fallback
	}
	return a.integer(n)
}

func (a args) text(n int) string {
	s, ok := asString(a.Get(n))
	if !ok {
		a.expected(n, "string")
	}
	return s
}

func (a args) callback(n int) lua.LValue {
	if a.Get(n).Type() != lua.LTFunction {
		a.expected(n, "function")
	}
	return a.Get(n)
}

// table returns the first argument.
func (a args) table() rawTable {
	t := rawTable{vm: a.vm, ls: a.LState}
	switch v := a.Get(1).(type) {
	case *lua.LTable:
		t.plain = v
	case Table:
		t.host = v
	default:
		a.expected(1, "table")
	}
	return t
}

// writable returns the first argument, which must not be frozen.
func (a args) writable() rawTable {
	t := a.table()
	if t.plain != nil {
		if why := frozenReason(t.plain); why != "" {
			what := "its argument"
			if name := a.vm.atLevel(1).operand(1); name.Kind != "" {
				what = name.String()
			}
			panic(a.vm.frozenError("use "+a.function()+" on "+what, why))
		}
	}
	return t
}

func (a args) charge(instructions int) { a.vm.budget.spend(instructions) }

func (a args) builder() builder { return builder{vm: a.vm, ls: a.LState} }

func (a args) give(values ...lua.LValue) int { return results(a.LState, values...) }
func (a args) giveNumber(f float64) int      { return a.give(a.vm.Number(f)) }
func (a args) giveInteger(n int) int         { return a.give(a.vm.integer(n)) }
func (a args) giveText(s string) int         { return a.give(lua.LString(s)) }
