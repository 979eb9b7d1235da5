package main

import (
	"errors"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// weather blows a gusty wind along X on whatever has a sail.
type weather struct {
	gust float64 // the most that the wind changes in a second
	// memory holds the wind, so that it is rolled back and saved with the game.
	memory      *state.Table
	area, speed storage.Field[float64]
	sailing     *storage.Query
}

var windKey = state.String("wind")

func (*weather) Name() string { return "weather" }

func (w *weather) Build(r *framework.Registry) error {
	r.Define(`component.CSail.fields.Area = { type = "simfloat", default = 1 }`)
	r.Table("weather", func(_ *schema.Mod, table framework.Node) {
		if gust, ok := table.Fields("[weather]", "gust")["gust"].Number(0, 1000); ok {
			w.gust = gust
		}
	})
	r.Function(framework.Function{
		Name: "wind", Doc: "Returns the wind's speed along X.", Returns: "number",
		Run: func(call framework.Call) (state.Value, error) {
			return state.Number(call.App.State("weather", false).Get(windKey).Number()), nil
		},
	})
	r.OnLoad(w.bind)
	r.System(framework.System{Name: "blow", Phase: framework.PrePhysics, Run: w.blow})
	return nil
}

func (w *weather) bind(app *framework.App) error {
	sail, sailErr := app.Game().Builtin.Component("Sail")
	velocity, velocityErr := app.Game().Builtin.Component("Velocity")
	area, areaErr := framework.Bind[float64](app, "Sail", "Area")
	speed, speedErr := framework.Bind[float64](app, "Velocity", "VelX")
	if err := errors.Join(sailErr, velocityErr, areaErr, speedErr); err != nil {
		return err
	}
	w.area, w.speed, w.memory = area, speed, app.State("weather", false)
	w.sailing = app.Query([]*schema.Component{sail, velocity}, nil)
	return nil
}

// The conversions keep products from being fused with sums, which only some CPUs would do.
func (w *weather) blow(app *framework.App) error {
	dt := app.Delta()
	wind := w.memory.Get(windKey).Number() + float64((app.Random(false)-0.5)*2*w.gust*dt)
	w.memory.Set(windKey, state.Number(wind))
	for batch := range w.sailing.Batches() {
		area, speed := w.area.Load(batch), w.speed.Load(batch)
		for i := range speed {
			speed[i] += float64((wind - speed[i]) * area[i] * dt)
		}
		if err := w.speed.Store(batch, speed); err != nil {
			return err
		}
	}
	return nil
}
