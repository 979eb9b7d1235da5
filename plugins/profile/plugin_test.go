package profile

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/scripting"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// load runs the mod "game" with a main script, beside a mod that sees only its own profile.
func load(p *Plugin, script string) (*framework.App, error) {
	return framework.New(framework.Options{
		Mods: []string{"game", "other"}, Set: []string{"workers=1"}, Plugins: []framework.Plugin{&scripting.Plugin{}, p},
		Bundled: fstest.MapFS{
			"game/mod.toml":  {Data: []byte(`mod = { name = "game", main = "main.lua" }`)},
			"game/main.lua":  {Data: []byte(script)},
			"other/mod.toml": {Data: []byte(`mod = { name = "other", main = "main.lua" }`)},
			"other/main.lua": {Data: []byte(`return { update = function() assert(tnx.profile.get("best") == nil) end }`)},
		},
	})
}

// counter adds 1 to best in every tick.
const counter = `return { update = function() tnx.profile.set("best", (tnx.profile.get("best") or 0) + 1) end }`

func play(t *testing.T, p *Plugin, script string, ticks int) *framework.App {
	t.Helper()
	app, err := load(p, script)
	must(t, err)
	for range ticks {
		must(t, app.Step())
	}
	return app
}

var best = state.String("best")

func live(app *framework.App) profile { return profile{app.State("profile.game", false)} }

// expect checks best in the world and on disk, where no file reads as 0.
func expect(t *testing.T, p *Plugin, inWorld, onDisk float64) {
	t.Helper()
	f, kept := &file{path: filepath.Join(p.Dir, "game.json")}, 0.0
	must(t, f.read())
	if f.initial != nil {
		kept = f.initial.table.Get(best).Number()
	}
	if got := live(p.app).table.Get(best).Number(); got != inWorld || kept != onDisk {
		t.Errorf("best is %v, and %v on disk; want %v and %v", got, kept, inWorld, onDisk)
	}
}

func TestAProfileLastsBetweenPlays(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		plugin          Plugin
		inWorld, onDisk float64
	}{
		{Plugin{}, 3, 0},
		{Plugin{Dir: "new/folder"}, 3, 3},
		{Plugin{Dir: "new/folder", ReadOnly: true}, 6, 3},
		{Plugin{Dir: "new/folder"}, 6, 6},
	} {
		must(t, play(t, &c.plugin, counter, 3).Close())
		expect(t, &c.plugin, c.inWorld, c.onDisk)
	}
	if files, _ := os.ReadDir("new/folder"); len(files) != 1 {
		t.Errorf("got the files %v", files)
	}
}

func TestScriptsGetCopiesFromTheirTopLevelOn(t *testing.T) {
	app := play(t, &Plugin{Dir: "testdata/v1", ReadOnly: true}, `
		assert(tnx.profile.get("best") == 0.30000000000000004)
		return { update = function()
			local times = tnx.profile.get("times")
			times[3] = 40
			assert(tnx.profile.get("times")[3] == 41.5)
			tnx.profile.set("times", times)
			tnx.profile.set("name", nil)
			assert(tnx.profile.get("times")[3] == 40 and tnx.profile.get("name") == nil)
		end }`, 1)
	must(t, app.Close())
}

func TestWritesAreSpacedAndNeverRepeated(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := &Plugin{Dir: t.TempDir()}
		app := play(t, p, counter, 3)
		expect(t, p, 3, 0)
		time.Sleep(interval)
		must(t, app.Step())
		expect(t, p, 4, 4)

		must(t, os.Remove(filepath.Join(p.Dir, "game.json")))
		sum := app.Checksum()
		must(t, app.Rewind(1))
		for range 3 {
			time.Sleep(interval)
			must(t, app.Step())
		}
		if app.Checksum() != sum {
			t.Error("redoing changed the checksum")
		}
		must(t, app.Close())
		expect(t, p, 4, 0)
	})
}

func TestAFailedWriteIsReportedByClose(t *testing.T) {
	p := &Plugin{Dir: filepath.Join(t.TempDir(), "folder")}
	app := play(t, p, counter, 0)
	must(t, os.WriteFile(p.Dir, nil, 0o666))
	must(t, app.Step())
	if err := app.Close(); err == nil || !strings.Contains(err.Error(), "game.json: error: cannot write the file") {
		t.Errorf("got %v", err)
	}
}

func TestRefreshPrefersTheFileToASavesCopy(t *testing.T) {
	p := &Plugin{Dir: t.TempDir()}
	app := play(t, p, counter, 2)
	must(t, p.Refresh(app))
	expect(t, p, 2, 0)

	must(t, play(t, &Plugin{Dir: p.Dir}, counter, 50).Close())
	must(t, p.Refresh(app))
	expect(t, p, 50, 50)
	must(t, app.Step())
	must(t, app.Redo(2))
	expect(t, p, 51, 50)

	must(t, app.Rewind(2))
	must(t, app.Close())
	expect(t, p, 2, 50)
}

func TestABadFileIsRefusedAndKept(t *testing.T) {
	const head = `{"format": "tnx-profile", "version": 1, "values": `
	for content, want := range map[string]string{
		"":              "not valid JSON",
		head + "\n\n{x": "game.json:3: error: cannot read the profile: it is not valid JSON",
		"[]":            `format is not "tnx-profile"`,
		"\xff":          "not UTF-8",
		`{"format": "tnx-profile", "version": 2}`:               "newer release",
		head + `{}, "more": 1}`:                                 "nothing else",
		head + `{"a": [null]}}`:                                 "null",
		head + `{"[1]": 1}}`:                                    "not a string",
		head + `{"a": {"[NaN]": 1}}}`:                           "starts with a bracket",
		head + `{"a": "` + strings.Repeat("x", maxSize) + `"}}`: "cannot exceed",
		strings.Repeat(" ", maxFileSize+1):                      "larger than 4 MiB",
	} {
		path := filepath.Join(t.TempDir(), "game.json")
		must(t, os.WriteFile(path, []byte(content), 0o666))
		_, err := load(&Plugin{Dir: filepath.Dir(path)}, counter)
		if err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %q", content, err, want)
		}
		if after, _ := os.ReadFile(path); string(after) != content {
			t.Errorf("%.80q was overwritten", content)
		}
	}
}

func TestSetRefusesWhatCannotBeKept(t *testing.T) {
	p, j := &Plugin{}, new(state.Journal)
	app := play(t, p, counter, 1)
	// nest returns tables that each hold the next twice.
	nest := func(depth int) state.Value {
		v := state.Bool(true)
		for range depth {
			outer := j.NewTable()
			outer.Set(state.Number(1), v)
			outer.Set(state.Number(2), v)
			v = outer.Value()
		}
		return v
	}
	cycle, keyed := j.NewTable(), j.NewTable()
	cycle.Set(best, cycle.Value())
	keyed.Set(state.Entity(1), best)
	sum := app.Checksum()
	for want, c := range map[string]framework.Call{
		"must be a string": {Args: []state.Value{state.Number(1), best}},
		"cosmetic":         {Args: []state.Value{best, best}, Cosmetic: true},
		"hold an entity":   {Args: []state.Value{best, keyed.Value()}},
		"contains itself":  {Args: []state.Value{best, cycle.Value()}},
		"finite":           {Args: []state.Value{best, state.Number(math.Inf(1))}},
		"UTF-8":            {Args: []state.Value{best, state.String("\xc3")}},
		"nested":           {Args: []state.Value{best, nest(maxDepth + 1)}},
		"cannot exceed":    {Args: []state.Value{best, nest(maxDepth)}},
	} {
		c.App, c.Mod = app, app.Game().Mods[0]
		if _, err := p.set(c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if app.Checksum() != sum {
		t.Error("a refused value changed the profile")
	}
	must(t, app.Close())
}
