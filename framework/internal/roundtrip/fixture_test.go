package roundtrip_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/atomicfile"
	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/state"
)

var update = flag.Bool("update", false, "write the fixtures of a format that has not been released")

var versions = []string{"v1", "v2"}

func golden(version, name string) string { return "testdata/" + version + "/" + name }

// visitor gives the farm a starting profile.
type visitor struct{}

func (visitor) Name() string { return "visitor" }

func (visitor) Build(r *framework.Registry) error {
	r.OnLoad(func(app *framework.App) error {
		app.State("profile.farm", false).Set(state.String("owner"), state.String("Åsa"))
		return nil
	})
	return nil
}

func writeFarm(t *testing.T) {
	app := world(t, framework.Options{Seed: 42, Set: []string{"farm.motto=hello"}, Record: true, Plugins: []framework.Plugin{visitor{}}})
	step(t, app, 0)
	must(t, app.SetInput(2, 1, framework.Controls{"feed": 1}))
	must(t, app.SetInput(4, 1, nil))
	must(t, app.SetInput(9, 1, framework.Controls{"feed": 1}))
	must(t, app.SetInput(11, 2, framework.Controls{"steer": -0.25}))
	step(t, app, 14)
	must(t, atomicfile.Write(golden("v2", "farm.sav"), app.Save))
	must(t, atomicfile.Write(golden("v2", "farm.rep"), app.SaveReplay))
}

func readFile(t tester, name string) []byte {
	data, err := os.ReadFile(name)
	must(t, err)
	return data
}

func TestAllFormatsOfAnAPI1GameOpen(t *testing.T) {
	if *update {
		writeFarm(t)
	}
	for _, version := range versions {
		t.Run(version, func(t *testing.T) { openFarm(t, version) })
	}
}

func openFarm(t *testing.T, version string) {
	saved, replay := readSave(t, readFile(t, golden(version, "farm.sav"))), readReplay(t, readFile(t, golden(version, "farm.rep")))
	loaded, played := world(t, framework.Options{Save: saved}), world(t, framework.Options{Replay: replay})
	must(t, play(played, replay))
	// The replay in format 1 has the checksum of each tick.
	var first format.Replay
	must(t, first.Decode(bytes.NewReader(readFile(t, golden("v1", "farm.rep")))))
	if want := first.Checksums[14]; loaded.Checksum() != want || played.Checksum() != want {
		t.Errorf("the checksums are %x and %x, want %x", loaded.Checksum(), played.Checksum(), want)
	}
	if !bytes.Equal(saveBytes(t, loaded), readFile(t, golden("v2", "farm.sav"))) && version == "v2" {
		t.Error("saving it again gives other bytes")
	}

	for name, app := range map[string]*framework.App{"save": loaded, "replay": played} {
		if got := dump(app); got != string(readFile(t, "testdata/v1/farm.txt")) || len(app.Warnings()) > 0 {
			t.Errorf("the %s has\n%s%s", name, got, render(app.Warnings()))
		}
		got := fmt.Sprintln(app.Seed(), app.Tick(), app.Elapsed(), app.Paused(), app.Input(14, 1), app.Input(14, 2),
			stateOf(app, "farm", "feeds").Number(), stateOf(app, "farm", "steered").Number(), stateOf(app, "farm", "motto").Text(),
			stateOf(app, "farm", "unstarted").Kind(), app.State("profile.farm", false).Get(state.String("owner")).Text())
		if want := "42 14 13 true map[farm:feed:1] map[farm:steer:-0.25] 2 -1 hello nil Åsa\n"; got != want {
			t.Errorf("the %s has %s, want %s", name, got, want)
		}
		flock := stateOf(app, "farm", "flock")
		if flock != stateOf(app, "farm", "same") || flock.Table().Get(state.String("farm")).Table() != app.State("scripting.mod.farm", false) {
			t.Errorf("the %s has lost the sharing of its tables", name)
		}
		step(t, app, 30)
	}
	if loaded.Checksum() != played.Checksum() || dump(loaded) != dump(played) {
		t.Error("the saved timers, generators or ids do not run on as new ones do")
	}
}

func TestAFormat1SaveLoadsIntoTheModAtAPI2(t *testing.T) {
	saved := readSave(t, readFile(t, golden("v1", "farm.sav")))
	moved := editedFarm(t, "[mod]\n", "[mod]\napi = 2\n")
	old, app := world(t, framework.Options{Save: saved}), world(t, framework.Options{Save: saved, Bundled: moved})
	step(t, old, 30)
	step(t, app, 15)
	app = world(t, framework.Options{Save: saveOf(t, app), Bundled: moved})
	step(t, app, 15)
	// The profile has what the file-level variable saw of the table in state.
	eggs := func(app *framework.App) float64 {
		return app.State("profile.farm", false).Get(state.String("eggs")).Number()
	}
	if dump(app) != dump(old) || eggs(app) != eggs(old) {
		t.Errorf("got %v eggs and\n%s\nwant %v and\n%s", eggs(app), dump(app), eggs(old), dump(old))
	}
}
