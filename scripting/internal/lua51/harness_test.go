package lua51_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lower"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/scalar"
)

// A sandbox is a VM with one table of globals.
type sandbox struct {
	*lua51.VM
	globals *heap.Table
}

// A tier is a way to run scripts.
type tier struct {
	name             string
	compiled, native bool
}

var (
	interpreter = tier{name: "interpreted"}
	tiers       = []tier{interpreter, {"compiled", true, false}, {"native", true, true}}
)

func (t tier) sandbox() sandbox {
	vm := lua51.New(lua51.Options{Random: func() float64 { return 0.75 }, State: plainState{}, TimeFactor: patience})
	if t.compiled {
		machine := scalar.New(&lower.Compiler{VM: vm}, &scalar.World{})
		if t.native && cpu.X86.HasSSE41 {
			machine.UseNative(1)
		}
		vm.Tier = machine
	}
	return sandbox{vm, vm.NewGlobals(heap.Unordered)}
}

// eachTier runs a test once for each.
func eachTier(t *testing.T, test func(*testing.T, tier)) {
	t.Helper()
	for _, tier := range tiers {
		t.Run(tier.name, func(t *testing.T) { test(t, tier) })
	}
}

func (s sandbox) define(name string, run func(lua51.Args) []lua51.Value) {
	s.Define(s.globals, name, lua51.NewBuiltin(name, run))
}

func (s sandbox) global(name string) lua51.Value { return s.globals.Get(heap.String(name)) }

// run loads src as m.lua and returns its first result.
func (s sandbox) run(src string) (lua51.Value, error) {
	chunk, err := s.Load("m.lua", []byte(src), s.globals)
	if err != nil {
		return lua51.Nil, err
	}
	return s.Call(chunk)
}

func (s sandbox) mustRun(t testing.TB, src string) lua51.Value {
	t.Helper()
	v, err := s.run(src)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// show returns all the results of src, or else its error and hint.
func (s sandbox) show(src string) string {
	chunk, err := s.Load("m.lua", []byte(src), s.globals)
	if err != nil {
		return describe(err)
	}
	return s.showCall(chunk)
}

func (s sandbox) showCall(fn lua51.Value) string {
	var words []string
	err := s.Protect(fn, func() {
		for _, result := range slices.Clone(s.Apply(fn)) {
			words = append(words, s.ToString(result))
		}
	})
	if err != nil {
		return describe(err)
	}
	return strings.Join(words, " ")
}

func describe(err error) string {
	if e, ok := errors.AsType[*lua51.Error](err); ok && e.Hint != "" {
		return fmt.Sprintf("%v [%s]", e, e.Hint)
	}
	return err.Error()
}

// A row is a program and what show gives for it. A trailing "…" stands for any ending.
type row struct{ src, want string }

func (r row) check(t *testing.T, got string) {
	t.Helper()
	if prefix, open := strings.CutSuffix(r.want, "…"); got != r.want && (!open || !strings.HasPrefix(got, prefix)) {
		t.Errorf("%.300s\n got: %.300s\nwant: %s", r.src, got, r.want)
	}
}

func checkRows(t *testing.T, fresh func(tier) sandbox, rows []row) {
	t.Helper()
	eachTier(t, func(t *testing.T, tier tier) {
		for _, r := range rows {
			r.check(t, fresh(tier).show(r.src))
		}
	})
}

// A record is an object whose members are those of a table.
type record struct {
	vm      *lua51.VM
	members *heap.Table
	// strict refuses a member that is not there, and any store but of a number in place of one.
	strict bool
}

func (r record) value() lua51.Value { return (&lua51.Class{Object: r}).New(0) }

func (record) String(lua51.Value) string { return "a record" }

func (r record) Get(_ lua51.Value, name string) lua51.Value {
	v := r.members.Get(heap.String(name))
	if r.strict && v.IsNil() {
		r.vm.Raise("no member "+name, "")
	}
	return v
}

func (r record) Set(self lua51.Value, name string, v lua51.Value) {
	if r.strict && (!r.Get(self, name).IsNumber() || !v.IsNumber()) {
		r.vm.Raise("cannot store that in "+name, "")
	}
	r.members.Set(heap.String(name), v)
}

// plainState lets a kept table hold anything.
type plainState struct{}

func (plainState) Index(t, key lua51.Value) lua51.Value       { return t.Table().Get(key) }
func (plainState) SetIndex(t, key, v lua51.Value)             { t.Table().Set(key, v) }
func (plainState) Len(t lua51.Value) int                      { return t.Table().Prefix() }
func (plainState) Next(t, key lua51.Value) (k, v lua51.Value) { return t.Table().NextSorted(key) }
func (plainState) Move(t lua51.Value, from, to int)           { t.Table().SetItem(to, t.Table().Item(from)) }
func (plainState) Table(t lua51.Value) *heap.Table            { return t.Table() }
func (plainState) Through(_, v lua51.Value) lua51.Value       { return v }
func (plainState) SetMeta(t lua51.Value, meta *heap.Table)    { t.Table().SetMeta(meta) }
func (plainState) SetCell(c *lua51.Cell, v lua51.Value)       { c.Set(v) }

// patience keeps a busy machine from failing the tests that are not about the watchdog.
const patience = 100
