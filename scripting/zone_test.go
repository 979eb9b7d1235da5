package scripting_test

import (
	"maps"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/scripting"
)

// sleeper adds tnx.sleep(nanoseconds), which is all that moves synctest's clock.
type sleeper struct{}

func (sleeper) Name() string { return "sleeper" }

func (sleeper) Build(r *framework.Registry) error {
	r.Function(framework.Function{Name: "sleep", Run: func(c framework.Call) (state.Value, error) {
		time.Sleep(time.Duration(c.Arg(0).Number()))
		return state.Value{}, nil
	}})
	return nil
}

func TestEachCallIsChargedToItsOwnRow(t *testing.T) {
	mods := fstest.MapFS{
		"m/mod.toml": {Data: []byte(`
			mod = { name = "m", main = "main.lua" }
			entity.Apple = { components = ["CTransform"], script = "apple.lua" }
			spawn = [{ entity = "Apple", count = 2 }]`)},
		"m/apple.lua": {Data: []byte(`return {
			update = function(self) tnx.sleep(1); self:defer("drop"); self:defer("drop"); self:defer("rot") end,
			drop = function() tnx.sleep(5); tnx.emit("dropped"); tnx.sleep(5) end,
			rot = function(self) tnx.sleep(100); self:destroy() end,
			on_destroy = function() tnx.sleep(1000) end,
		}`)},
		"m/main.lua": {Data: []byte(`return {
			on_start = function(self) tnx.sleep(1); self:after(0, "wave") end,
			wave = function() tnx.sleep(7) end,
			on_dropped = function() tnx.sleep(10000) end,
			update = function() tnx.sleep(3) end,
		}`)},
	}
	synctest.Test(t, func(t *testing.T) {
		app, err := framework.New(framework.Options{Mods: []string{"m"}, Bundled: mods, Plugins: []framework.Plugin{sleeper{}, &scripting.Plugin{}}})
		if err != nil {
			t.Fatal(err)
		}
		defer app.Close() //nolint:errcheck // Nothing is written.
		app.MeasureZones()
		if err := app.Step(); err != nil {
			t.Fatal(err)
		}
		got := map[string]time.Duration{}
		for _, s := range app.Stats().Systems {
			got[s.Name] = s.Total
		}
		for _, z := range app.Stats().Zones {
			got[z.Owner+" "+z.Name] = z.Total
		}
		want := map[string]time.Duration{
			"timers": 0, "Apple:update": 2, "main:update": 3,
			"m main:wave": 7, "m Apple:drop": 40, "m Apple:rot": 200, "m Apple:on_destroy": 2000, "m main:on_dropped": 40000,
		}
		if !maps.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
