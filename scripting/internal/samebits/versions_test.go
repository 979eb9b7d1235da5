package samebits

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/plugins/nearby"
	"github.com/tnxrun/tnx/scripting"
)

// benchmarkGame reads one of the benchmark's mods, and names it m.
func benchmarkGame(t *testing.T, name string) mod {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("../../../build/bench/mods", name, "*.*")) // The pattern is valid.
	m := mod{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		m[filepath.Base(path)] = string(text)
	}
	m["mod.toml"] = strings.Replace(m["mod.toml"], `name = "`+name+`"`, `name = "m"`, 1)
	return m
}

func TestTheBenchmarksGamesHaveTheSameFieldsInBothVersions(t *testing.T) {
	const ticks = 90
	for name, set := range map[string][]string{
		"bench_steer": {"m.count=200"},
		"bench_swarm": {"m.count=200"},
		"boids":       {"m.birds=60", "m.size=30"},
		"bullets":     {"m.enemies=3"},
		"skirmish":    {"m.army=40", "m.size=20"},
		"towers":      {"m.creeps=100", "m.towers=20"},
		"traffic":     {"m.grid=3"},
		"village":     {"m.villages=2", "m.people=15"},
	} {
		t.Run(name, func(t *testing.T) {
			m := benchmarkGame(t, name)
			first := m.load(t, set, &nearby.Plugin{})
			m["mod.toml"] = ordinary(m["mod.toml"])
			second := m.load(t, set, &nearby.Plugin{})
			if err := errors.Join(first.Start(), second.Start()); err != nil || second.Game().Mods[0].API != 2 {
				t.Fatal("it did not start with api 2: ", err)
			}
			for range ticks {
				first.step(t, 1)
				second.step(t, 1)
				if first.Store().Checksum() != second.Store().Checksum() {
					t.Fatalf("the fields differ at tick %d", first.Tick())
				}
			}
			if !slices.EqualFunc(first.scripts.Hooks(), second.scripts.Hooks(), func(a, b scripting.Hook) bool { return a.Wide == b.Wide }) {
				t.Error("other hooks are wide")
			}
		})
	}
}
