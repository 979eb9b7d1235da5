package lua51

import (
	"fmt"
	"math"
	"strings"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51/number"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// Args is one call of a Builtin. Its methods check and convert the n'th argument,
// counting from 1.
type Args struct {
	VM *VM
	// Values must not be changed or kept.
	Values []Value
}

// Get returns an argument, or nil if there are not that many.
func (a Args) Get(n int) Value {
	if n > len(a.Values) {
		return Value{}
	}
	return a.Values[n-1]
}

// From returns the arguments from the n'th on.
func (a Args) From(n int) []Value { return a.Values[min(n-1, len(a.Values)):] }

// Give returns values as a Builtin's results.
func (a Args) Give(values ...Value) []Value {
	if len(values) == 1 {
		a.VM.result[0] = values[0]
		return a.VM.result[:]
	}
	a.VM.results = append(a.VM.results[:0], values...)
	return a.VM.results
}

// function returns the running builtin.
func (a Args) function() *Function { return a.VM.calls[len(a.VM.calls)-1].builtin }

func (a Args) raise(message string) { a.VM.Raise(message, "") }

func (a Args) bad(n int, problem string) {
	name := a.function().Builtin.Name
	name = name[strings.IndexByte(name, '.')+1:]
	if a.VM.atLevel(1).operand(0).Kind == resolve.Method {
		n--
		if n == 0 {
			a.raise(fmt.Sprintf("calling '%s' on bad self (%s)", name, problem))
		}
	}
	a.raise(fmt.Sprintf("bad argument #%d to '%s' (%s)", n, name, problem))
}

func (a Args) expected(n int, wanted string) {
	got := "no value"
	if n <= len(a.Values) {
		got = TypeName(a.Get(n))
	}
	a.bad(n, wanted+" expected, got "+got)
}

func (a Args) absent(n int) bool { return a.Get(n).IsNil() }

func (a Args) value(n int) Value {
	if n > len(a.Values) {
		a.bad(n, "value expected")
	}
	return a.Values[n-1]
}

func (a Args) number(n int) float64 {
	f, ok := a.VM.toNumber(a.Get(n))
	if !ok {
		a.expected(n, "number")
	}
	return f
}

// integer saturates at 32 bits, so that sums and products of two cannot overflow.
func (a Args) integer(n int) int {
	return int(min(max(number.Integer(a.number(n)), math.MinInt32), math.MaxInt32))
}

func (a Args) integerOr(n, fallback int) int {
	if a.absent(n) {
		return fallback
	}
	return a.integer(n)
}

func (a Args) text(n int) string {
	s, ok := asString(a.Get(n))
	if !ok {
		a.expected(n, "string")
	}
	return s
}

func (a Args) callback(n int) Value {
	if !a.Get(n).Is(heap.KindFunction) {
		a.expected(n, "function")
	}
	return a.Get(n)
}

// table returns the first argument.
func (a Args) table() rawTable {
	if !IsTable(a.Get(1)) {
		a.expected(1, "table")
	}
	return a.VM.raw(a.Get(1))
}

// writable returns the first argument, which must not be frozen.
func (a Args) writable() rawTable {
	t := a.table()
	if t.plain != nil && !t.plain.Free() {
		what := "its argument"
		if name := a.VM.atLevel(1).operand(1); name.Kind != "" {
			what = name.String()
		}
		panic(a.VM.frozenError("use "+a.function().Builtin.Name+" on "+what, t.plain.WhyFrozen()))
	}
	return t
}

func (a Args) charge(instructions int) { a.VM.Charge(instructions) }
func (a Args) builder() builder        { return builder{vm: a.VM} }

func (a Args) giveNumber(f float64) []Value { return a.Give(Number(f)) }
func (a Args) giveInteger(n int) []Value    { return a.Give(Integer(n)) }
func (a Args) giveText(s string) []Value    { return a.Give(heap.String(s)) }

// giveEach returns n results. Making them must not run a script.
func (a Args) giveEach(n int, result func(i int) Value) []Value {
	results := a.VM.results[:0]
	for i := range n {
		results = append(results, result(i))
	}
	a.VM.results = results
	return results
}
