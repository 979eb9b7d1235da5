package lua51_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// A sandbox is a VM with one environment. Capitalised names count as members.
type sandbox struct {
	*lua51.VM
	env *lua.LTable
}

func isCapitalised(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

func newSandbox() sandbox {
	vm := lua51.New(lua51.Options{Members: isCapitalised, Random: func(*lua.LState) float64 { return 0.75 }})
	return sandbox{vm, vm.NewEnv()}
}

func (s sandbox) define(name string, fn lua.LGFunction) {
	s.env.RawSetString(name, s.Function(name, fn))
}

// run loads src as m.lua and returns its first result.
func (s sandbox) run(src string) (lua.LValue, error) {
	chunk, err := s.Load("m.lua", []byte(src), s.env)
	if err != nil {
		return lua.LNil, err
	}
	return s.Call(chunk)
}

func (s sandbox) mustRun(t testing.TB, src string) lua.LValue {
	t.Helper()
	v, err := s.run(src)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// show returns all the results of src, or else its error and hint.
func (s sandbox) show(src string) string {
	chunk, err := s.Load("m.lua", []byte(src), s.env)
	if err != nil {
		return describe(err)
	}
	return s.showCall(chunk)
}

func (s sandbox) showCall(fn lua.LValue) string {
	var words []string
	_, err := s.Call(s.Function("show", func(ls *lua.LState) int {
		ls.Push(fn)
		ls.Call(0, lua.MultRet)
		for i := range ls.GetTop() {
			words = append(words, s.ToString(ls, ls.Get(i+1)))
		}
		return 0
	}))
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

func checkRows(t *testing.T, fresh func() sandbox, rows []row) {
	t.Helper()
	for _, r := range rows {
		r.check(t, fresh().show(r.src))
	}
}

// A record is an Object with a fixed set of members, found by the ID of the key.
// It stores numbers unboxed, as a component does.
type record struct {
	vm      *lua51.VM
	slots   []int // by key: 1 + the index in numbers, or -1 - the index in parts, or 0
	numbers []float64
	parts   []lua.LValue
}

func newRecord(vm *lua51.VM, members map[string]lua.LValue) *record {
	r := &record{vm: vm, slots: make([]int, 32)}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if n, ok := members[name].(lua.LNumber); ok {
			r.numbers = append(r.numbers, float64(n))
			r.slots[vm.Key(name).ID] = len(r.numbers)
		} else {
			r.parts = append(r.parts, members[name])
			r.slots[vm.Key(name).ID] = -len(r.parts)
		}
	}
	return r
}

func (*record) String() string       { return "a record" }
func (*record) Type() lua.LValueType { return lua.LTUserData }

func (r *record) slot(ls *lua.LState, key *lua51.Key) int {
	if key.ID < 0 || r.slots[key.ID] == 0 {
		lua51.Raise(ls, "no member "+key.Name, "")
	}
	return r.slots[key.ID]
}

func (r *record) Get(ls *lua.LState, key *lua51.Key) lua.LValue {
	slot := r.slot(ls, key)
	if slot < 0 {
		return r.parts[-slot-1]
	}
	return r.vm.Number(r.numbers[slot-1])
}

func (r *record) Set(ls *lua.LState, key *lua51.Key, v lua.LValue) {
	n, ok := v.(lua.LNumber)
	slot := r.slot(ls, key)
	if !ok || slot < 0 {
		lua51.Raise(ls, "cannot store that in "+key.Name, "")
	}
	r.numbers[slot-1] = float64(n)
}

// A store is a Table.
type store struct{ entries *lua.LTable }

func (store) String() string       { return "a store" }
func (store) Type() lua.LValueType { return lua.LTUserData }
func (s store) Len() int           { return s.entries.Len() }

func (s store) Index(_ *lua.LState, key lua.LValue) lua.LValue       { return s.entries.RawGet(key) }
func (s store) SetIndex(_ *lua.LState, key, v lua.LValue)            { s.entries.RawSet(key, v) }
func (s store) Next(_ *lua.LState, key lua.LValue) (k, v lua.LValue) { return s.entries.Next(key) }
