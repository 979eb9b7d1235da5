package scripting_test

import (
	"bytes"
	"maps"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/google/pprof/profile"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/scripting"
)

func TestAProfileHasTheTimeOfScriptsAndNoOther(t *testing.T) {
	mods := fstest.MapFS{
		"m/mod.toml": {Data: []byte(`mod = { name = "m", main = "main.lua" }`)},
		"m/main.lua": {Data: []byte(`
			local function slow() tnx.sleep(1e6); for i = 1, 1000 do tnx.sleep(0) end end
			local Main = {}
			function Main:pre_physics() slow() end
			function Main:update() tnx.sleep(5e6) end
			return Main`)},
	}
	synctest.Test(t, func(t *testing.T) {
		scripts := &scripting.Plugin{Profile: &scripting.Profile{}}
		app, err := framework.New(framework.Options{Mods: []string{"m"}, Bundled: mods, Plugins: []framework.Plugin{sleeper{}, scripts}})
		if err != nil {
			t.Fatal(err)
		}
		defer app.Close() //nolint:errcheck // Nothing is written.
		if err := app.Run(t.Context(), framework.Pace{Ticks: 2, AfterTick: func() { time.Sleep(time.Hour) }}); err != nil {
			t.Fatal(err)
		}
		var file bytes.Buffer
		if err := scripts.Profile.Write(&file); err != nil {
			t.Fatal(err)
		}
		read, err := profile.Parse(&file)
		if err != nil {
			t.Fatal(err)
		}
		got := map[string]time.Duration{}
		for _, sample := range read.Sample {
			stack := ""
			for _, location := range sample.Location {
				stack += location.Line[0].Function.Name + " "
			}
			got[stack] += time.Duration(sample.Value[1])
		}
		want := map[string]time.Duration{"slow Main:pre_physics ": 2 * time.Millisecond, "Main:update ": 10 * time.Millisecond}
		if !maps.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
