package framework_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// play starts a mod named game, with a plugin that is only its Build method.
func play(toml string, plugin build) *framework.App {
	app, err := framework.New(framework.Options{
		Mods: []string{"game"}, Plugins: []framework.Plugin{plugin},
		Bundled: fstest.MapFS{"game/mod.toml": {Data: []byte("mod.name = 'game'\n" + toml)}},
	})
	check(err)
	check(app.Start())
	return app
}

// A plugin's component follows from a struct, and mods use it as they do any other.
func ExampleDeclare() {
	type engine struct {
		Fuel    float64 `default:"40"`
		Gear    uint32  `values:"park,drive" default:"drive"`
		Running bool
	}
	var engines *framework.Component[engine]
	app := play(`
		entity.Car.components = ["Engine"]
		spawn = [{ entity = "Car" }, { entity = "Car", set.Engine = { Fuel = 2.5, Gear = "park" } }]
	`, func(r *framework.Registry) { engines = framework.Declare[engine](r, "Engine", storage.Temporal) })
	for _, e := range engines.All() {
		fmt.Printf("%+v\n", e)
	}
	check(app.Close())
	// Output:
	// {Fuel:40 Gear:1 Running:false}
	// {Fuel:2.5 Gear:0 Running:false}
}

// Go code heals entities whose component a mod has defined.
func ExampleBindComponent() {
	app := play(`
		component.Health.fields = { Points = "i32", Most = { type = "i32", default = 100 } }
		entity.Knight.components = ["Health"]
		spawn = [{ entity = "Knight", set.Health.Points = 90 }]
	`, func(*framework.Registry) {})

	type health struct{ Points, Most int32 }
	healths, err := framework.BindComponent[health](app, "game:Health")
	check(err)
	for e, h := range healths.All() {
		h.Points = min(h.Points+25, h.Most)
		check(healths.Set(e, h))
	}
	for _, h := range healths.All() {
		fmt.Println(h.Points)
	}

	type mistaken struct{ Points float64 }
	_, err = framework.BindComponent[mistaken](app, "game:Health")
	fmt.Println(err)
	check(app.Close())
	// Output:
	// 100
	// <bundled>/game/mod.toml:3:13: error: framework_test.mistaken.Points: Health.Points is stored as i32, and cannot be bound as float64
}

type drifting struct {
	PosX  []float32                   `tnx:"Transform"`
	VelX  framework.ReadOnly[float32] `tnx:"Velocity"`
	Delta float64
	_     struct{} `without:"game:Anchor"`
}

func (d *drifting) Run() {
	for i := range d.PosX {
		d.PosX[i] += float32(d.VelX.At(i) * float32(d.Delta))
	}
}

// A system moves the boats that have no anchor.
func ExampleLoop() {
	app := play(`
		engine.tick_rate = 4
		component.Anchor = {}
		entity.Boat = { components = ["Transform", "Velocity"], defaults.Velocity.VelX = 10 }
		entity.Moored = { extends = "Boat", components = ["Anchor"] }
		spawn = [{ entity = "Boat" }, { entity = "Moored" }]
	`, func(r *framework.Registry) {
		var drift *framework.Loop[drifting]
		r.OnLoad(func(app *framework.App) (err error) {
			drift, err = framework.BindLoop[drifting](app)
			return err
		})
		r.System(framework.System{Name: "drift", Phase: framework.Update, Run: func(app *framework.App) error {
			return drift.Run(drifting{Delta: app.Delta()})
		}})
	})
	check(app.Step())
	places, err := framework.BindComponent[struct{ PosX float64 }](app, "Transform")
	check(err)
	for e, place := range places.All() {
		fmt.Println(app.Definition(e.Type()).Name, place.PosX)
	}
	check(app.Close())
	// Output:
	// Boat 2.5
	// Moored 0
}

// What a plugin keeps in its state goes back with the world.
func ExampleApp_State() {
	var scores *state.Table
	key := state.String("score")
	app := play("", func(r *framework.Registry) {
		r.System(framework.System{Name: "score", Phase: framework.Update, Run: func(*framework.App) error {
			scores.Set(key, state.Number(scores.Get(key).Number()+10))
			return nil
		}})
		r.OnLoad(func(app *framework.App) error {
			scores = app.State("scores", false)
			return nil
		})
	})
	for range 5 {
		check(app.Step())
	}
	fmt.Println(scores.Get(key).Number())
	check(app.Rewind(2))
	fmt.Println(scores.Get(key).Number())
	check(app.Close())
	// Output:
	// 50
	// 20
}

// A server's word on the past is applied, and the ticks since are redone.
func ExampleApp_Correct() {
	app := play(`
		engine.tick_rate = 1
		entity.Ball = { components = ["Transform", "Velocity"], systems = ["integrate"] }
		spawn = [{ entity = "Ball", set.Velocity.VelX = 1 }]
	`, func(*framework.Registry) {})
	for range 5 {
		check(app.Step())
	}
	places, err := framework.BindComponent[struct{ PosX float64 }](app, "Transform")
	check(err)
	velocity, err := app.Game().Builtin.Component("Velocity")
	check(err)
	velX, err := velocity.Field("VelX")
	check(err)
	for ball, place := range places.All() {
		fmt.Println("predicted:", place.PosX)
		check(app.Correct(2, ball.Handle(), velX, schema.Value{Number: 10}))
	}
	check(app.Resimulate())
	for _, place := range places.All() {
		fmt.Println("corrected:", place.PosX)
	}
	check(app.Close())
	// Output:
	// predicted: 5
	// corrected: 32
}

// A plugin reads a table of its own from each mod that has one.
func ExampleRegistry_Table() {
	app := play("tides.height = 2.5", func(r *framework.Registry) {
		r.Table("tides", func(mod *schema.Mod, table framework.Node) {
			if height, ok := table.Fields("[tides]", "height")["height"].Number(0, 20); ok {
				fmt.Println(mod.Name, height)
			}
		})
	})
	check(app.Close())
	// Output: game 2.5
}
