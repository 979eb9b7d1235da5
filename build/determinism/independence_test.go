package determinism

import (
	"bytes"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/mods"
)

var update = flag.Bool("update", false, "rewrite the golden checksums")

func TestTheChecksumDependsOnNothingElse(t *testing.T) {
	const ticks = 300
	for _, numeric := range []string{"numeric=float ", "numeric=fixed "} {
		want := start(t, hunt, numeric+"workers=1")
		want.play(2, ticks)
		for _, settings := range []string{
			"width=scalar", "simd=off", "workers=3", "temporal_frames=200", "rollback=false",
			"max_renderable_entities=1024 max_cached_entities=3000",
		} {
			w := start(t, hunt, numeric+settings)
			w.play(2, ticks)
			w.requireSame(want, settings)
		}

		moved, tidy, watched := 0, start(t, hunt, numeric), start(t, hunt, numeric)
		saved, renderer := start(t, hunt, numeric), watch(watched)
		for range ticks / 10 {
			for _, w := range []world{tidy, watched, saved} {
				w.play(2, 10)
			}
			moved += tidy.Store().Defragment()
			renderer.refresh()
			var file bytes.Buffer
			must(t, saved.Save(&file))
			save, err := framework.ReadSave(&file, "memory")
			must(t, err)
			saved = open(t, framework.Options{Mods: []string{hunt}, Save: save})
		}
		if moved == 0 {
			t.Error("there was nothing to defragment")
		}
		tidy.requireSame(want, "defragmenting")
		watched.requireSame(want, "a reader")
		saved.requireSame(want, "saving and loading")
	}
}

// The hunt is too small to be spread over workers.
func TestWorkersDoNotChangeALargeWorld(t *testing.T) {
	one, many := start(t, "swarm", "swarm.count=30000 workers=1"), start(t, "swarm", "swarm.count=30000 workers=4")
	for _, w := range []world{one, many} {
		must(t, w.Run(t.Context(), framework.Pace{Ticks: 200}))
	}
	one.requireSame(many, "four workers")
}

func TestTheChecksumDependsOnWhatItShould(t *testing.T) {
	seen := map[uint64]string{}
	for name, w := range map[string]world{
		"the defaults": start(t, hunt, ""), "the input": start(t, hunt, ""),
		"numeric": start(t, hunt, "numeric=fixed"), "tick_rate": start(t, hunt, "tick_rate=61"),
		"the seed": open(t, framework.Options{Mods: []string{hunt}, Seed: 1}),
	} {
		w.play(map[bool]uint64{true: 1}[name == "the input"], 20)
		if other, ok := seen[w.Checksum()]; ok {
			t.Errorf("%s and %s give the same checksum", name, other)
		}
		seen[w.Checksum()] = name
	}
}

// TestGoldenChecksums is also run on other CPUs. A change in its file makes older
// replays diverge, and so needs a reason such as the correction of a wrong result.
func TestGoldenChecksums(t *testing.T) {
	const path, ticks = "testdata/checksums.txt", 600
	tuned := map[string]string{"swarm": "swarm.count=2000", "pyramid": "pyramid.shoot_at=2", "arena": "arena.enemies=1000", "arena_frost": "arena.enemies=1000"}
	bundled, err := fs.ReadDir(mods.FS(), ".")
	must(t, err)
	var got strings.Builder
	for _, numeric := range []string{"numeric=float", "numeric=fixed"} {
		for _, mod := range bundled {
			settings := numeric + " " + tuned[mod.Name()]
			w := start(t, mod.Name(), settings)
			w.playAsBot(ticks)
			fmt.Fprintf(&got, "%016x %s %s\n", w.Checksum(), mod.Name(), settings)
		}
		w := start(t, hunt, numeric)
		w.play(1, ticks)
		fmt.Fprintf(&got, "%016x hunt %s\n", w.Checksum(), numeric)
	}
	if *update {
		must(t, os.WriteFile(path, []byte(got.String()), 0o644))
	}
	want, err := os.ReadFile(path)
	must(t, err)
	if got.String() != strings.ReplaceAll(string(want), "\r", "") {
		t.Errorf("after %d ticks the checksums are\n%swant\n%s", ticks, &got, want)
	}
}
