package samebits

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/storage"
)

// constants has one of each kind, and readConstants gives 15 until one is written.
const (
	constants     = `local K, T = 1, { a = 2 } G, S.C = 4, 8 `
	readConstants = `(K + T.a + G + self.C)`
)

// Each of these adds 16 to what is read.
var constantWrites = []string{`K = 17`, `T.a = 18`, `G = 20`, `S.C = 24`}

func ordinaryModWith(top, body string) mod {
	m := modWith(constants+top, body)
	m["mod.toml"] = ordinary(m["mod.toml"])
	return m
}

func (w *world) step(t *testing.T, ticks int) {
	t.Helper()
	for range ticks {
		if err := w.Step(); err != nil {
			t.Fatal(err)
		}
	}
}

func (m mod) start(t *testing.T, set []string) *world {
	t.Helper()
	w := m.load(t, set)
	if err := w.Start(); err != nil {
		t.Fatal(err)
	}
	return w
}

func TestAHookStaysWideWhenANumberIsWritten(t *testing.T) {
	for _, write := range constantWrites {
		m := ordinaryModWith("function change() "+write+" end", "self.Main.I = self.Main.I + "+readConstants)
		m["main.lua"] = script(`function S:on_start() tnx.spawn_many("Thing", 50) end `,
			`function S:pre_physics() if tnx.tick == 3 then change() elseif tnx.tick == 6 then print(tnx.first("Thing").Main.I) end end `)
		w := m.start(t, nil)
		w.step(t, 6)
		if hook := w.scripts.Hooks()[0]; !hook.Wide || len(hook.Obstacles()) > 0 || hook.ScalarShare() != 0 {
			t.Errorf("%s: wide is %t, with %v, and a share of %v ran scalar", write, hook.Wide, hook.Obstacles(), hook.ScalarShare())
		}
		if want := fmt.Sprint(`"`, 2*15+3*31, `"`); !strings.Contains(w.log.String(), want) {
			t.Errorf("%s: it printed %s, want %s", write, &w.log, want)
		}
	}
}

func TestAWriteTakesEffectInTheMiddleOfASweep(t *testing.T) {
	for _, write := range []string{`K = 17`, `S.C = 24`, `math.sin = math.cos`} {
		m := ordinaryModWith("", `local m = self.Main
			if tnx.tick == 4 and self.id == 1500 then `+write+` end
			m.I = `+readConstants+` for i = 1, 6 do m.F = math.sin(m.F % 9) end`)
		m["mod.toml"] = ordinary(manifest("temporal", 128))
		runs := compare(t, m, population{seed: 3, count: 2500, survivors: 2500}, [][]string{ways[0], ways[2], ways[4]})
		if slices.ContainsFunc(runs, (*run).failed) || !slices.ContainsFunc(runs, func(r *run) bool { return r.shared > 0 }) {
			t.Errorf("%s: it failed, or only one worker ran it", write)
		}
		if slices.ContainsFunc(runs, func(r *run) bool { return r.abandoned != 1 }) {
			t.Errorf("%s: no sweep was abandoned", write)
		}
	}
}

// A correction has one entity write a constant, which those in later chunks read. Then another takes that back.
func TestAWriteWakesTheChunksThatARollbackLeftAsleep(t *testing.T) {
	const chunks, corrected = 8, storage.Tick(3)
	for _, write := range constantWrites {
		m := ordinaryModWith("", "local m = self.Main if m.X == 7 then "+write+" end m.I = m.I + "+readConstants)
		m["main.lua"] = script(fmt.Sprintf(`function S:on_start() tnx.spawn_many("Thing", 8 * %d) end `, chunks))
		var oracle []uint64
		for _, way := range ways {
			w := m.start(t, way)
			w.step(t, 5)
			main, _ := w.Game().Mods[0].Component("Main")
			thing, _ := w.Game().Mods[0].Entity("Thing")
			middle := slices.Collect(w.Type(thing).Chunks())[chunks/2].Entity(3).Handle()
			var sums []uint64
			for i, x := range []float64{1, 7, 1, 7} {
				before := countSweeps(w.scripts.Hooks())
				if err := errors.Join(w.Correct(corrected, middle, main.Fields[0], schema.Value{Number: x}), w.Resimulate()); err != nil {
					t.Fatal(err)
				}
				sums = append(sums, w.Checksum(), w.TickHash())
				now := countSweeps(w.scripts.Hooks())
				if before.sweeps > 0 && (i == 0 && now.chunks-before.chunks >= chunks || i == 1 && now.abandoned != 1) {
					t.Errorf("%s, %v: the counts went from %+v to %+v, so no chunk slept or no sweep was abandoned", write, way, before, now)
				}
			}
			if oracle == nil {
				oracle = sums
			}
			if !slices.Equal(sums, oracle) || sums[0] != sums[4] || sums[2] != sums[6] {
				t.Errorf("%s, %v: the sums are %x, and the interpreter's %x", write, way, sums, oracle)
			}
		}
	}
}

func TestTiersAgreeOnWhatAScriptChangesInItself(t *testing.T) {
	for _, change := range []string{
		`S.C = 3`, `S.C = nil`, `self.C = 5`, `S.D = 6`, `function S:get() return 7 end`,
		`setmetatable(self, { __index = { D = 8 } })`, `setmetatable(S, { __index = { D = 9 } })`,
		`setmetatable(self, { __newindex = function(_, key) print(key) end })`, `bump()`,
	} {
		m := ordinaryModWith("", "self.Main.I = label() == 'a' and count() or -1")
		m["thing.lua"] = `local function make(text, n) return function() return text end, function() return n end, function() n = n + 1 end end
			label, count, bump = make("a", 1) ` + m["thing.lua"]
		m["main.lua"] = script(`S.C = 1 function S:get() return self.C end
			local function try(self, i) if tnx.tick == 3 and i == 20 then ` + change + ` end return i end
			function S:update()
				for i = 1, 22 do
					self.E = i % 2 == 1 and try(self, i) or nil
					local a, _, b = self.C, try(self, i), self.C
					if i > 18 then print(a, b, self.D, self.E, self:get(), count()) end
				end
			end `)
		if compare(t, m, population{seed: 1, count: 10, survivors: 10}, ways[:4])[0].failed() {
			t.Errorf("%s failed", change)
		}
	}
}

// The table has forgotten the key by the time that peek is compiled, and the rollback brings it back.
func TestARollbackRestoresAKeyThatWasTakenToBeAbsent(t *testing.T) {
	var names []string
	for i := range 2 * heap.MaxSlots {
		names = append(names, fmt.Sprintf("k%d = 1", i))
	}
	m := ordinaryModWith("", "")
	m["main.lua"] = script(`local T, list = { ` + strings.Join(names, ", ") + ` }, {}
		local function peek() return T.late end
		function S:update()
			list[1] = peek
			if tnx.tick == 1 then T.late = 5 elseif tnx.tick == 3 then T.late = nil end
			if tnx.tick == 4 then for i = 1, 300 do T["n" .. i] = i end end
			if tnx.tick == 5 or tnx.input.down("peek") then self.seen = list[1]() end
		end `)
	m["mod.toml"] += "[input.peek]\nkeys = [\"p\"]\n"
	for _, way := range ways[:3] {
		w := m.load(t, way, &input.Plugin{})
		if err := w.Start(); err != nil {
			t.Fatal(err)
		}
		w.step(t, 5)
		if err := errors.Join(w.Rewind(1), w.SetInput(2, 1, framework.Controls{"peek": 1}), w.Step()); err != nil {
			t.Fatal(err)
		}
		if seen := w.State("scripting.mod.m", false).Get(state.String("seen")); seen.Heap().Float() != 5 {
			t.Errorf("%v: it saw %v, want 5", way, seen.Heap().Float())
		}
	}
}
