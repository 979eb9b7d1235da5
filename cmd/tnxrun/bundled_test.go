package main

import (
	"io/fs"
	"os/exec"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/mods"
)

func TestBundledModsPassTheirTestsAndVerify(t *testing.T) {
	if testing.Short() {
		t.Skip("verify interprets every hook of each game")
	}
	bundled, err := fs.ReadDir(mods.FS(), ".")
	if err != nil {
		t.Fatal(err)
	}
	for _, mod := range bundled {
		t.Run(mod.Name(), func(t *testing.T) {
			t.Parallel()
			ticks := "--ticks=120"
			if slices.Contains([]string{"arena", "arena_frost", "pyramid", "swarm"}, mod.Name()) { // Their ticks take longest.
				ticks = "--ticks=30"
			}
			for _, args := range [][]string{{"test", mod.Name()}, {"verify", mod.Name(), ticks}} {
				if out, err := exec.Command("tnxrun", args...).CombinedOutput(); err != nil {
					t.Errorf("tnxrun %s: %v\n%s", args, err, out)
				}
			}
		})
	}
}
