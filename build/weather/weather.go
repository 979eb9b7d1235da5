package main

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// weather blows a gusty wind along X on whatever has a sail.
type weather struct {
	gust    float64 // the most that the wind changes in a second
	memory  *state.Table
	sailing *framework.Loop[sailing]
	turned  framework.Hook
}

func (*weather) Name() string { return "weather" }

func (w *weather) Build(r *framework.Registry) error {
	framework.Declare[sail](r, "Sail", storage.Temporal)
	r.System(framework.System{Name: "blow", Phase: framework.PrePhysics, Run: w.blow})
	r.Table("weather", w.readTable)
	r.Function(framework.Function{
		Name: "wind", Doc: "Returns the wind's speed along X.", Returns: "number",
		Run: func(framework.Call) (state.Value, error) {
			return state.Number(w.memory.Get(windKey).Number()), nil
		},
	})
	w.turned = framework.Hook{
		Name: "on_wind_turn", Main: true, Doc: "Runs when the wind changes direction.",
		Params: []framework.Param{{Name: "wind", Type: "number"}},
	}
	r.Hook(&w.turned)
	r.OnLoad(w.load)
	return nil
}

type sail struct {
	Area float64 `default:"1"`
}

type sailing struct {
	Area        framework.ReadOnly[float64] `tnx:"Sail"`
	VelX        []float64                   `tnx:"Velocity"`
	Wind, Delta float64
}

func (s *sailing) Run() {
	for i, speed := range s.VelX {
		// The conversion keeps the product from being fused with the sum, which only some CPUs would do.
		s.VelX[i] = speed + float64((s.Wind-speed)*s.Area.At(i)*s.Delta)
	}
}

func (w *weather) load(app *framework.App) (err error) {
	w.memory = app.State("weather", false)
	w.sailing, err = framework.BindLoop[sailing](app)
	return err
}

func (w *weather) readTable(_ *schema.Mod, table framework.Node) {
	if gust, ok := table.Fields("[weather]", "gust")["gust"].Number(0, 1000); ok {
		w.gust = gust
	}
}

var windKey = state.String("wind")

func (w *weather) blow(app *framework.App) error {
	before := w.memory.Get(windKey).Number()
	wind := before + float64((app.Random(false)-0.5)*2*w.gust*app.Delta())
	w.memory.Set(windKey, state.Number(wind))
	if before*wind < 0 {
		if err := w.turned.Call(storage.Entity{}, state.Number(wind)); err != nil {
			return err
		}
	}
	return w.sailing.Run(sailing{Wind: wind, Delta: app.Delta()})
}
