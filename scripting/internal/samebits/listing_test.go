package samebits

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/scripting"
)

var update = flag.Bool("update", false, "rewrite the listings in testdata")

func golden(t *testing.T, name string, hook scripting.Hook) {
	t.Helper()
	path := filepath.Join("testdata", name+".txt")
	if *update {
		if err := os.WriteFile(path, []byte(hook.Listing), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if !hook.Wide || hook.Listing != string(want) {
		t.Errorf("%s differs (-update rewrites it): %s\n%s", path, hook.Reason, hook.Listing)
	}
}

func TestListingsOfTheBenchmarks(t *testing.T) {
	for _, name := range []string{"bench_swarm", "bench_steer"} {
		var scripts scripting.Plugin
		app, err := framework.New(framework.Options{Mods: []string{"../../../build/bench/mods/" + name}, Plugins: []framework.Plugin{&scripts}})
		if err != nil {
			t.Fatal(err)
		}
		golden(t, name, scripts.Hooks()[0])
		if err := app.Close(); err != nil {
			t.Error(err)
		}
	}
}

func TestListingsOfOrdinaryHooks(t *testing.T) {
	for name, body := range map[string]string{
		"lifetime": `m.X = m.X - dt if m.X <= 0 then self:destroy() return end self.Look.F = m.X / 3`,
		"clamp":    `if m.X > 10 then m.X = 10 elseif m.X < -10 then m.X = -10 end m.Y = math.min(math.max(m.Y, 0), 1)`,
		"machine": `if m.E == "red" then m.I = m.I + 1 if m.I > 30 then m.E, m.I = "green", 0 end
			elseif m.E == "green" then m.E = m.B and "blue" or "red" else m.B = not m.B end`,
	} {
		golden(t, name, onlyHook(t, modWith("", "local m = self.Main; "+body)))
	}
}
