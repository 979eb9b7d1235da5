package lua51_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lower"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
	"github.com/tnxrun/tnx/scripting/internal/scalar"
)

// These tests run a module under api 2, and have it write its constants at each possible moment in turn.
// A module returns its main function. It defines the global change, which the N'th call of out or burn
// calls, or else asks due whether this is the N'th time.

// orderedState is plainState as api 2 sees it.
type orderedState struct {
	plainState
	vm *lua51.VM
}

func (s *orderedState) SetIndex(t, key, v lua51.Value) {
	t.Table().Set(key, v)
	s.vm.Charge(limit.StoreCost)
}

func (*orderedState) Len(t lua51.Value) int                      { return t.Table().Len() }
func (*orderedState) Next(t, key lua51.Value) (k, v lua51.Value) { return t.Table().Next(key) }

// sealingLanguage is as much of a heap.Language as Seal needs.
type sealingLanguage struct{ heap.Language }

func (sealingLanguage) Symbol(v lua51.Value) *heap.Symbol {
	return &heap.Symbol{Captures: make([]heap.Capture, len(v.Function().Cells))}
}

// A trial is one run of a module.
type trial struct {
	// lines has all that could be seen, with the instructions spent at each step.
	lines []string
	// moments counts those at which the write could have been made, and resumed the frames that one has moved.
	moments, resumed int
}

// try has the module write at a moment, counting from 1.
func (tier tier) try(t *testing.T, src string, budget, moment int) *trial {
	t.Helper()
	r, journal, state := &trial{}, &heap.Journal{}, &orderedState{}
	vm := lua51.New(lua51.Options{Ordinary: true, State: state, TimeFactor: patience})
	state.vm = vm
	s := sandbox{vm, vm.NewGlobals(heap.Ordinary)}
	due := func() bool {
		r.moments++
		return r.moments == moment
	}
	probe := func() {
		if change := s.global("change"); !change.IsNil() && due() {
			s.Apply(change)
		}
	}
	load := func(name, src string) lua51.Value {
		chunk, err := s.Load(name, []byte(src), s.globals)
		if err != nil {
			t.Fatalf("%v in\n%s", err, src)
		}
		result, err := s.Call(chunk)
		if err != nil {
			t.Fatalf("%v in\n%s", err, src)
		}
		return result
	}
	if strings.Contains(src, "burn") {
		load("prelude.lua", prelude)
	} else {
		load("prelude.lua", "function id(...) return ... end")
	}
	fuel := 150
	s.define("host", func(a lua51.Args) []lua51.Value { return a.Give(record{vm: vm, members: a.Get(1).Table()}.value()) })
	s.define("due", func(a lua51.Args) []lua51.Value { return a.Give(heap.Bool(due())) })
	s.define("out", func(a lua51.Args) []lua51.Value {
		line := fmt.Sprint(s.Spent())
		for _, v := range a.Values {
			line += " " + shown(v, 2)
		}
		r.lines = append(r.lines, line)
		probe()
		return nil
	})
	s.define("burn", func(lua51.Args) []lua51.Value {
		fuel--
		if fuel < 0 {
			s.Raise("out of fuel", "")
		}
		probe()
		return nil
	})
	main, root := load("m.lua", src), vm.NewTable()
	root.SetList(1, []lua51.Value{main, s.globals.Value()})
	journal.Use(vm.Names)
	journal.Seal(root, sealingLanguage{})
	journal.Mark()
	vm.Writable = journal

	if tier.compiled {
		compiler := &lower.Compiler{VM: vm}
		machine := scalar.New(compiler, &scalar.World{})
		if tier.native && cpu.X86.HasSSE41 {
			machine.UseNative(1)
		}
		leave := compiler.Dropped
		compiler.Dropped = func(p *ir.Program) {
			resume := p.Resume
			p.Resume = func(pc int) (*ir.Program, []ir.Record) {
				r.resumed++
				return resume(pc)
			}
			leave(p)
		}
		vm.Tier = machine
	}
	s.SetBudget(budget)
	_, err := s.Call(main, lua51.Integer(1), lua51.Nil, lua51.Integer(4))
	ending := fmt.Sprint("the end, after ", s.Spent())
	if e, ok := errors.AsType[*lua51.Error](err); ok {
		ending = fmt.Sprint(describe(e), e.Trace)
	}
	if strings.Contains(ending, "internal error") {
		t.Fatalf("%s in\n%s", ending, src)
	}
	r.lines = append(r.lines, ending)
	return r
}

// compareMoments tries up to so many moments, evenly spread. It returns the number of
// resumptions, and the interpreter's run with no write.
func compareMoments(t *testing.T, src string, budget, most int) (resumed int, quiet *trial) {
	t.Helper()
	quiet = interpreter.try(t, src, budget, 0)
	stride := quiet.moments/(most+1) + 1
	for moment := 1 + len(src)%stride; moment <= quiet.moments; moment += stride {
		want := interpreter.try(t, src, budget, moment)
		for _, tier := range tiers[1:] {
			got := tier.try(t, src, budget, moment)
			if d := firstDifference(got.lines, want.lines); d != "" {
				t.Fatalf("with a write at moment %d, %s: %s\n%s", moment, tier.name, d, src)
			}
			resumed += got.resumed
		}
	}
	return resumed, quiet
}

// moduleChanges follows the helpers of generateModule.
const moduleChanges = `
local first = out
function change()
  out, K.z, K.Sub = function(...) first("new", ...) end, 5, {X = 6, Y = 7, z = 8}
  f4, f6, f8 = f5, function(...) return 2, ... end, f7
  math.floor, math.max, id = math.ceil, math.min, function(...) return 1, ... end
  Meta.__add, Meta.__call, Meta.__lt = Meta.__mul, function(_, ...) return 3 end, function() return true end
end
`

// vectorChanges show what a record must not lose: its identity, its order and its metatable.
const vectorChanges = `
local last
local function spy(v, w) out(v, rawequal(v, w), rawequal(v, last), getmetatable(v) == V) last = v end
local CHANGES = {
  function() V.w, V.z, WAYS[4], RATES.b, RATES.c = 8, 9, {2, 2}, nil, 3 end,
  function() function V:dot(b) spy(self, b) self.x = self.x + 1 return b.y end end,
  function() function V:unpack() spy(self) return self.y, self.x, 3 end end,
  function() function V.__add(a, b) spy(a, b) return b end V.__mul, V.__unm = V.__mod, V.__mod end,
  function() function new(x, y) return setmetatable({y = y or 2, x = x or 1}, V) end end,
  function() function longer(a, b) spy(a, b) return a, a, a end shift = longer end,
  function() getmetatable(V).__call = function(_, x, y, z) return built(z or 1, x) end end,
  function() function V.__index(v, key) spy(v) return V[key] end end,
  function() function V.__newindex(v, key, x) spy(v) rawset(v, key, x) end end,
  function() V.__metatable, math.sqrt, math.abs = 1, math.abs, math.floor end,
  function() ipairs, WAYS[2][2] = pairs, 5 end,
}
local function write() for i, f in ipairs(CHANGES) do if CHOSEN / 2 ^ i % 2 >= 1 then f() end end end
local function p(x) if due() then write() end return x end
`

var vectorProbes = map[string][]string{
	"n":             {"p(k)", "p(1)", "p(<n>)", "p(<n>)"},
	"v":             {"p(<var>)", "p(<v>)", "V(<n>, p(<n>))"},
	"statement":     {"p()", "p()", "out(p(<n>), (<v>):unpack())"},
	"rarestatement": {"<var>.<key> = nil; p(); <var>.x, <var>.y = 1, 2", "local n = 0; while p(n) < 2 do n = n + 1; <block> end"},
}

func TestTiersAgreeWhenRandomModulesWriteConstants(t *testing.T) {
	for name, c := range map[string]struct {
		share    uint64
		generate func(seed uint64) string
	}{
		"any": {250, func(seed uint64) string {
			return strings.Replace(generateModule(seed), "\nreturn function(...)\n", moduleChanges+"return function(...)\n", 1)
		}},
		"vectors": {75, func(seed uint64) string {
			chosen := fmt.Sprint("local CHOSEN = ", (seed+1)*2654435761>>8%4096)
			return vectorModule(seed, chosen+vectorChanges, vectorProbes)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			resumed, count := 0, *programs/c.share+1
			for seed := *firstSeed; seed < *firstSeed+count; seed++ {
				t.Run(fmt.Sprint(seed), func(t *testing.T) {
					n, _ := compareMoments(t, c.generate(seed), 4000, 6)
					resumed += n
				})
			}
			t.Logf("%d modules, %d resumptions", count, resumed)
			if count > 5 && resumed < int(count) {
				t.Error("too few frames were resumed")
			}
		})
	}
}

func (sealingLanguage) Assigns(string) bool { return true }
func (sealingLanguage) Settle(lua51.Value)  {}
