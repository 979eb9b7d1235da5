package nearby_test

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/plugins/nearby"
	"github.com/tnxrun/tnx/scripting"
	"github.com/tnxrun/tnx/storage"
)

type vector = [3]float64

func distance(a, b vector) float64 { return math.Hypot(a[0]-b[0], math.Hypot(a[1]-b[1], a[2]-b[2])) }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func options(dir string, set ...string) framework.Options {
	return framework.Options{
		Mods: []string{filepath.Join(dir, "game")}, Set: set,
		Plugins: []framework.Plugin{&scripting.Plugin{}, &nearby.Plugin{}},
	}
}

// A watcher is a plugin that is called late in every tick.
type watcher func()

func (watcher) Name() string { return "watcher" }

func (w watcher) Build(r *framework.Registry) error {
	r.System(framework.System{Name: "watcher", Phase: framework.Update, Run: func(*framework.App) error {
		w()
		return nil
	}})
	return nil
}

type world struct {
	*framework.App
	t testing.TB
}

func open(t testing.TB, o framework.Options) world {
	t.Helper()
	app, err := framework.New(o)
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	must(t, app.Start())
	return world{app, t}
}

func start(t testing.TB, archive string, set ...string) world {
	t.Helper()
	return open(t, options(diagtest.Write(t, archive), set...))
}

func (w world) step(ticks int) {
	w.t.Helper()
	for range ticks {
		must(w.t, w.Step())
	}
}

func (w world) entities(name string) (all []storage.Entity) {
	w.t.Helper()
	definition, err := w.Game().Mods[0].Entity(name)
	must(w.t, err)
	cursor := storage.NewCursor([]*storage.Type{w.Type(definition)})
	for e, ok := cursor.Next(); ok; e, ok = cursor.Next() {
		all = append(all, e)
	}
	return all
}

func (w world) positions(name string) (all []vector) {
	for _, e := range w.entities(name) {
		rows := w.Position(w.Definition(e.Type()))
		all = append(all, vector{e.Get(rows[0]), e.Get(rows[1]), e.Get(rows[2])})
	}
	return all
}

// gaps returns each point's distance from the nearest other.
func gaps(points []vector) []float64 {
	all := make([]float64, len(points))
	for i, a := range points {
		least := math.Inf(1)
		for j, b := range points {
			if x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]; i != j {
				least = min(least, x*x+y*y+z*z)
			}
		}
		all[i] = math.Sqrt(least)
	}
	return all
}

// horde is a crowd that walks at the origin for ever.
const horde = `
-- game/mod.toml --
mod = { name = "game", main = "main.lua" }
engine.tick_rate = 60
settings = { count = 400, speed = 3 }
[entity.Imp]
components = ["CTranslation", "CVelocity", "CSeparation"]
systems = ["integrate", "separate"]
script = "imp.lua"
-- game/imp.lua --
return { pre_physics = function(self)
  local p, v = self.Translation, self.Velocity
  local scale = -tnx.settings.speed / math.max(math.sqrt(p.PosX * p.PosX + p.PosZ * p.PosZ), 0.5)
  v.VelX, v.VelZ = p.PosX * scale, p.PosZ * scale
end }
-- game/main.lua --
return { on_start = function()
  local half = math.sqrt(tnx.settings.count) * 0.55
  local span = { min = -half, max = half }
  tnx.spawn_many("Imp", tnx.settings.count, { Translation = { PosX = span, PosY = 2, PosZ = span } })
end }
`
