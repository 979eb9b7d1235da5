package main

import (
	"bytes"
	"io/fs"
	"testing"

	"github.com/tnxrun/tnx/mods"
)

func TestTheBundledModelsAreWhatIsGenerated(t *testing.T) {
	for name, generated := range models() {
		if bundled, err := fs.ReadFile(mods.FS(), name); err != nil || !bytes.Equal(bundled, generated) {
			t.Errorf("mods/%s differs (%v): go run ./build/assets", name, err)
		}
	}
}
