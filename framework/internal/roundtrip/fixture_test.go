package roundtrip_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/atomicfile"
	"github.com/tnxrun/tnx/framework/state"
)

var update = flag.Bool("update", false, "write the fixtures of a format that has not been released")

const saveFixture, replayFixture = "testdata/v1/farm.sav", "testdata/v1/farm.rep"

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

func writeFixtures(t *testing.T) {
	app := world(t, framework.Options{Seed: 42, Set: []string{"farm.motto=hello"}, Record: true, Plugins: []framework.Plugin{visitor{}}})
	step(t, app, 0)
	must(t, app.SetInput(2, 1, framework.Controls{"feed": 1}))
	must(t, app.SetInput(4, 1, nil))
	must(t, app.SetInput(9, 1, framework.Controls{"feed": 1}))
	must(t, app.SetInput(11, 2, framework.Controls{"steer": -0.25}))
	step(t, app, 14)
	must(t, atomicfile.Write(saveFixture, app.Save))
	must(t, atomicfile.Write(replayFixture, app.SaveReplay))
	must(t, os.WriteFile("testdata/v1/farm.txt", []byte(dump(app)), 0o666))
}

func readFile(t tester, name string) []byte {
	data, err := os.ReadFile(name)
	must(t, err)
	return data
}

func TestTheFirstFormatsStillOpen(t *testing.T) {
	if *update {
		writeFixtures(t)
	}
	saved, err := framework.ReadSave(bytes.NewReader(readFile(t, saveFixture)), saveFixture)
	must(t, err)
	replay, err := framework.ReadReplay(bytes.NewReader(readFile(t, replayFixture)), replayFixture)
	must(t, err)
	loaded, played := world(t, framework.Options{Save: saved}), world(t, framework.Options{Replay: replay})
	must(t, play(played, replay))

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
