package main

import (
	"io/fs"
	"os/exec"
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
			for _, args := range [][]string{{"test", mod.Name()}, {"verify", mod.Name(), "--ticks=120"}} {
				if out, err := exec.Command("tnxrun", args...).CombinedOutput(); err != nil {
					t.Errorf("tnxrun %s: %v\n%s", args, err, out)
				}
			}
		})
	}
}
