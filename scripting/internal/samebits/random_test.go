package samebits

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/systems/wide/isa"
)

// The usual run meets every operation, and a thorough one each on every kind of operand.
const usualPrograms, thoroughPrograms = 80, 1000

var (
	programs = flag.Int("programs", usualPrograms, "how many random programs to compare")
	first    = flag.Int("first", 0, "the seed of the first program or game")
)

// mainScript changes the values in tnx.state, and their types, between hooks.
const mainScript = `
local Game = {}
function Game:on_start()
  self.wind, self.flag, self.mode, self.nest, self.list = 0.5, true, "red", { depth = 3 }, { 1, 2 }
  self.leader, self.kind, self.grid = LEADER, "Base", { { { x = 1, name = "oak" }, { x = 2 } }, { { x = 3 }, { x = 4.5 } } }
end
function Game:post_physics()
  self.wind, self.flag, self.mode = self.wind * -1.7, not self.flag, ({ "green", "oak", "red" })[tnx.tick % 3 + 1]
  self.maybe, self.gone = ({ 2.5, false })[tnx.tick % 3], ({ "oak", {} })[tnx.tick % 3]
  self.nest, self.list[2] = { depth = tnx.tick / 3 }, -tnx.tick
end
return Game
`

func (g *generator) mod() mod {
	m := mod{
		"base.lua": g.script(true, "pre_physics"), "thing.lua": g.script(true, "pre_physics", "update"),
		"rule.lua": g.script(false, "post_physics"), "main.lua": strings.Replace(mainScript, "LEADER", `tnx.first("Thing")`, 1),
	}
	tier := "temporal"
	if g.IntN(5) == 0 {
		// A cosmetic type has no Transform, and cannot be kept in state.
		tier, m["main.lua"] = "volatile", strings.Replace(mainScript, "LEADER", "nil", 1)
		for name, text := range m {
			m[name] = strings.NewReplacer("self.Transform.RotQy", "self.Main.Z", "self:set_rotation", "math.abs").Replace(text)
		}
	}
	m["mod.toml"] = manifest(tier, []int{8, 32, 40, 64, 72, 256}[g.IntN(6)])
	return m
}

func TestRandomHooksGiveTheSameBits(t *testing.T) {
	var played, failed, tooLong, shared int
	used := map[string]bool{}
	for seed := *first; seed < *first+*programs; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), reckless: seed%4 == 3, plain: seed%4 == 1}
			m, count := g.mod(), 1+g.IntN(150)
			p, ways := population{seed: uint64(seed), count: count, survivors: count, extreme: g.IntN(3) == 0}, ways
			if seed%10 == 0 {
				// The executor goes by the number of chunks, however empty they are.
				p.count, p.survivors = 8000, 300
			} else {
				p.count, ways = count+g.IntN(2)*count/2, ways[:4]
			}
			runs := compare(t, m, p, ways, "numeric="+g.pick([]string{"float", "fixed"}),
				"tick_rate="+g.pick([]string{"1", "60", "64", "100", "512"}), "rollback="+g.pick([]string{"true", "true", "false"}))
			for _, word := range strings.Fields(runs[0].listings) {
				op, _, _ := strings.Cut(word, ".")
				used[word], used[op] = true, true
			}
			played++
			if runs[0].failed() {
				failed++
			}
			if because := strings.Join(runs[0].scalarBecause, "\n"); strings.Contains(because, "is too long") {
				tooLong++
			} else if because != "" && !g.reckless {
				t.Fatalf("a hook is scalar: %s\n%s", because, m)
			}
			for _, r := range runs {
				shared += r.shared
				if r.failed() && !g.reckless {
					t.Fatalf("a careful program failed: %s\n%s", r.moments[len(r.moments)-1].fault, m)
				}
				if !r.failed() && (r.exits > 0 || r.sweeps == 0 && r.scalarBecause == nil && count > 20) {
					t.Fatalf("%d entities of %d sweeps fell back to the interpreter without an error\n%s", r.exits, r.sweeps, m)
				}
			}
		})
	}
	t.Logf("%d programs: %d ended in an error and %d were too long; %d chunks were shared", played, failed, tooLong, shared)
	if played < usualPrograms {
		return
	}
	for _, k := range isa.Kernels() {
		if !used[k.Op().String()] || !used[k.String()] && played >= thoroughPrograms {
			t.Errorf("no program has the instruction %v", k)
		}
	}
	if failed == 0 || failed > played/4 || tooLong > played/20 || shared == 0 && runtime.GOMAXPROCS(0) > 1 {
		t.Error("the programs no longer cover errors, successes and several workers")
	}
}
