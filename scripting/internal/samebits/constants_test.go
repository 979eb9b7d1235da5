package samebits

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework/schema"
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
		if hook := w.scripts.Hooks()[0]; !hook.Wide || len(hook.Obstacles) > 0 || hook.ScalarShare() != 0 {
			t.Errorf("%s: wide is %t, with %v, and a share of %v ran scalar", write, hook.Wide, hook.Obstacles, hook.ScalarShare())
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
