package roundtrip_test

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"golang.org/x/text/encoding/unicode"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/storage"
)

func play(app *framework.App, p *framework.Replay) error {
	_, last := p.Ticks()
	err := app.Start()
	for err == nil && app.Tick() < last {
		err = app.Step()
	}
	return err
}

func TestAReplayRepeatsARunWithLateInput(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o := framework.Options{Seed: rapid.Uint64().Draw(t, "seed"), Set: []string{"farm.hens=20"}}
		if rapid.Bool().Draw(t, "from a save") {
			earlier := world(t, o)
			step(t, earlier, 0)
			player, controls := drawControls(t)
			must(t, earlier.SetInput(1, player, controls))
			step(t, earlier, 9)
			o = framework.Options{Save: saveOf(t, earlier)}
		}
		o.Record = true
		app := world(t, o)
		step(t, app, 0)
		for range rapid.IntRange(0, 30).Draw(t, "ticks") {
			oldest, newest := app.Window()
			tick := rapid.Int64Range(int64(oldest), int64(newest)).Draw(t, "tick")
			player, controls := drawControls(t)
			must(t, app.SetInput(storage.Tick(tick+1), player, controls))
			step(t, app, 1)
			if rapid.IntRange(0, 9).Draw(t, "rewind") == 0 {
				must(t, app.Rewind(app.Tick()-1))
			}
		}
		p := replayOf(t, app)
		again := world(t, framework.Options{Replay: p})
		must(t, play(again, p))
		if again.Tick() != app.Tick() || again.Checksum() != app.Checksum() {
			t.Fatalf("the replay ended at tick %d with another world than the run at tick %d", again.Tick(), app.Tick())
		}
	})
}

// editedFarm replaces text in every file, and adds some files that no run depends on.
func editedFarm(t *testing.T, edits ...string) fstest.MapFS {
	files := fstest.MapFS{"farm/tests/a.lua": {}, "farm/.hidden.lua": {}, "farm/notes.txt": {}}
	names, err := fs.Glob(os.DirFS("testdata/v1"), "farm/*")
	must(t, err)
	for _, name := range names {
		text, err := os.ReadFile("testdata/v1/" + name)
		must(t, err)
		files[name] = &fstest.MapFile{Data: []byte(strings.NewReplacer(edits...).Replace(string(text)))}
	}
	return files
}

// farmInUTF16 has every file as Windows saves "Unicode" text.
func farmInUTF16(t *testing.T) fs.FS {
	files := editedFarm(t, "\n", "\r\n")
	for _, file := range files {
		var err error
		file.Data, err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(file.Data)
		must(t, err)
	}
	return files
}

func TestAReplaySaysWhatDiffers(t *testing.T) {
	recorded := world(t, framework.Options{Record: true})
	step(t, recorded, 20)
	p := replayOf(t, recorded)
	for name, c := range map[string]struct {
		options framework.Options
		changed []string
		at      storage.Tick // -1 if it does not diverge
		says    string
	}{
		"line endings": {framework.Options{Bundled: editedFarm(t, "\n", "\r\n")}, nil, -1, ""},
		"UTF-16":       {framework.Options{Bundled: farmInUTF16(t)}, nil, -1, ""},
		"a comment":    {framework.Options{Bundled: editedFarm(t, "local Hen", "--\nlocal Hen")}, []string{"farm"}, -1, "mod farm has other definitions or scripts"},
		"the version":  {framework.Options{Bundled: editedFarm(t, "1.0.0", "1.1.0")}, []string{"farm"}, -1, `mod farm is version "1.1.0", and was "1.0.0"`},
		"a rule":       {framework.Options{Bundled: editedFarm(t, ">= 13", ">= 12")}, []string{"farm"}, 12, "mod farm has other"},
		"the seed":     {framework.Options{Seed: 1}, nil, 0, "the mods are the same"},
	} {
		t.Run(name, func(t *testing.T) {
			c.options.Replay = p
			app := world(t, c.options)
			err, got := play(app, p), app.Playback()
			if got.Diverged != (c.at >= 0) || got.Diverged != (err != nil) || got.DivergedAt != max(c.at, 0) || !slices.Equal(got.ChangedMods, c.changed) {
				t.Fatalf("got %+v, %v", got, err)
			}
			if err == nil {
				err = app.Warnings()
			}
			requireText(t, err, c.says)
		})
	}
}
