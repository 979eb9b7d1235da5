package particles_test

import (
	"bytes"
	"errors"
	"math"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/particles"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/scripting"
)

const manifest = `mod = { name = "game", api = 2, main = "main.lua" }
engine = { tick_rate = 100, temporal_frames = 16, max_renderable_entities = 512 }
entity.Torch = { components = ["CTransform", "CEmitter"], defaults.Emitter.Effect = "pop" }
entity.Rock = { components = ["CTransform", "CColor"] }
[particles.pop]
count = 10
rate = 30
lifetime = 2
speed = 4
spread = 0
direction = [1, 0]
gravity = [0, -2]
size = [1, 3]
color = ["#f00", "#0000ff00", "#fff"]
[particles.cone]
count = 200
flat = false
spread = 60
speed = { min = 1, max = 2 }
`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type game struct {
	*framework.App
	particles.Plugin
	t *testing.T
	// when is what scripts read as tnx.when(). Changing it before a redo changes the past.
	when float64
}

func (g *game) Build(r *framework.Registry) error {
	r.Function(framework.Function{Name: "when", Run: func(framework.Call) (state.Value, error) { return state.Number(g.when), nil }})
	return g.Plugin.Build(r)
}

func start(t *testing.T, o framework.Options, update string) *game {
	t.Helper()
	g := &game{t: t}
	o.Mods, o.Plugins, o.Bundled = []string{"game"}, []framework.Plugin{g, &scripting.Plugin{}}, fstest.MapFS{
		"game/mod.toml": {Data: []byte(manifest)},
		"game/main.lua": {Data: []byte("return { update = function() local tick, burst = tnx.tick, tnx.particles.burst; " + update + " end }")},
	}
	var err error
	g.App, err = framework.New(o)
	must(t, err)
	t.Cleanup(func() { must(t, g.Close()) })
	return g
}

func (g *game) expect(ticks, count int) {
	g.t.Helper()
	for range ticks {
		must(g.t, g.Step())
	}
	if g.Count() != count {
		g.t.Fatalf("in tick %d there are %d particles, want %d", g.Tick(), g.Count(), count)
	}
}

func each[T any](g *game, component string, check func(T) bool) {
	g.t.Helper()
	c, err := framework.BindComponent[T](g.App, component)
	must(g.t, err)
	for _, v := range c.All() {
		if !check(v) {
			g.t.Fatalf("a particle has %s %+v", component, v)
		}
	}
}

func near(a, b float64) bool { return math.Abs(a-b) < 0.02 }

func TestAParticlesLife(t *testing.T) {
	for _, numeric := range []string{"numeric=float", "numeric=fixed"} {
		g := start(t, framework.Options{Set: []string{numeric}}, `if tick == 1 then burst("pop", { x = 1, y = 2 }) end`)
		g.expect(52, 10)
		each(g, "VisualTransform", func(p struct{ PosX, PosY float64 }) bool { return near(p.PosX, 3) && near(p.PosY, 1.75) })
		each(g, "Scale", func(s struct{ ScaleY float64 }) bool { return near(s.ScaleY, 1.5) })
		each(g, "Color", func(c struct{ R, G, A float64 }) bool { return near(c.R, 0.5) && c.G == 0 && near(c.A, 0.5) })
		g.expect(149, 10)
		g.expect(2, 0)
	}
}

func TestASpreadTurnsWithItsEntity(t *testing.T) {
	g := start(t, framework.Options{}, `if tick == 1 then local e = tnx.spawn("Rock"); e:set_rotation(0, 0, math.pi / 2); burst("cone", e) end`)
	g.expect(2, 200)
	widest := 1.0
	each(g, "Particle", func(v struct{ VelX, VelY, VelZ float64 }) bool {
		speed := math.Hypot(v.VelX, math.Hypot(v.VelY, v.VelZ))
		widest = min(widest, -v.VelX/speed)
		return speed >= 1 && speed <= 2
	})
	if !near(widest, math.Cos(math.Pi/6)) {
		t.Errorf("the widest has a cosine of %v", widest)
	}
}

func TestAnEmitterKeepsItsRateThroughRollbacks(t *testing.T) {
	g := start(t, framework.Options{Online: true}, `if tick == 1 then tnx.spawn("Torch") end`)
	for i := range 10 {
		g.expect(10, 3*i+3)
		must(t, g.Redo(g.Tick()-5))
	}
}

func TestABurstAppearsOnce(t *testing.T) {
	for _, online := range []bool{false, true} {
		g := start(t, framework.Options{Online: online}, `if tick == tnx.when() then burst("pop", { x = tick }) end`)
		g.expect(10, 0)
		for _, when := range []float64{5, 5, 7, 14} {
			g.when = when
			must(t, g.Redo(2))
			g.expect(1, 10)
		}
		g.expect(30, 10)
	}
}

func TestParticlesLeaveTheArenaToTheGame(t *testing.T) {
	const update = `burst("pop", {}, { count = 40000 }); if tick == 4 then for i = 1, 512 do tnx.spawn("Rock") end end`
	g := start(t, framework.Options{}, update)
	g.expect(5, particles.Most)
	var data bytes.Buffer
	must(t, g.Save(&data))
	save, err := framework.ReadSave(&data, "save")
	must(t, err)
	if loaded := start(t, framework.Options{Save: save}, update); loaded.Game().Engine != g.Game().Engine {
		t.Errorf("a load has changed the engine to %+v", loaded.Game().Engine)
	}
	// A game that takes the particles' room only loses particles.
	start(t, framework.Options{}, `if tick == 1 then for i = 1, 2048 do tnx.spawn("Rock") end end; burst("pop", {}, { count = 65536 })`).expect(3, 62*1024)
}

func TestFaults(t *testing.T) {
	diagtest.RunText(t, `-- mod.toml --
mod = { name = "game", main = "main.lua" }
entity.A = { components = ["CTransform", "CEmitter"], defaults.Emitter.Effect = "smok" } # error: no \[particles.smok\] # hint: smoke
entity.B.components = ["CEmitter"] # error: no position
[particles.smoke]
texture = "gone.png" # error: gone.png
color = ["#fff", "red"] # error: must be a colour
lifetime = [1, 2] # error: a range # hint: min
direction = [0, 0] # error: must have a length
gravity = -9 # error: must be \[x, y\]
size = { min = 1, max = 2 } # error: not a range # hint: shrink
cuont = 3 # error: cuont # hint: count
-- main.lua --
return { update = function() tnx.particles.burst("smoek", {}) end } -- warning: smoek -- hint: smoke
`, func(dir string) diag.List {
		_, err := framework.New(framework.Options{Mods: []string{dir}, Plugins: []framework.Plugin{&render.Plugin{}, &particles.Plugin{}, &scripting.Plugin{}}})
		list, _ := errors.AsType[diag.List](err)
		return list
	})
}

func TestBurstsThatCannotBeShownAreNotKept(t *testing.T) {
	g := start(t, framework.Options{}, `for i = 1, 20000 do burst("cone", { x = i }) end`)
	must(t, g.Step())
	if kept, most := particles.Due(&g.Plugin), particles.Most/200+1; kept != most {
		t.Errorf("%d bursts wait, want %d", kept, most)
	}
}
