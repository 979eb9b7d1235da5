package scripting_test

import (
	"fmt"
	"log"
	"slices"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/scripting"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// An addition is a plugin that is only its Build method.
type addition func(*framework.Registry)

func (addition) Name() string { return "example" }

func (a addition) Build(r *framework.Registry) error {
	a(r)
	return nil
}

// playLamp starts a game of one lamp, which has the given script.
func playLamp(script string, plugin addition) *framework.App {
	app, err := framework.New(framework.Options{
		Mods: []string{"game"}, Plugins: []framework.Plugin{plugin, &scripting.Plugin{}},
		Bundled: fstest.MapFS{
			"game/lamp.lua": {Data: []byte(script)},
			"game/mod.toml": {Data: []byte(`
				mod = { name = "game", api = 2 }
				component.Glow.fields.Level = "simfloat"
				entity.Lamp = { components = ["Glow"], script = "lamp.lua" }
				spawn = [{ entity = "Lamp" }]
			`)},
		},
	})
	check(err)
	check(app.Start())
	return app
}

type glow struct{ Level float64 }

// A script calls a Go function, and Go reads the field that the script writes.
func ExamplePlugin() {
	app := playLamp(`
		local Lamp = {}
		function Lamp:update() self.Glow.Level = self.Glow.Level + tnx.power() end
		return Lamp
	`, func(r *framework.Registry) {
		r.Function(framework.Function{
			Name: "power", Purity: framework.Steady,
			Run: func(framework.Call) (state.Value, error) { return state.Number(1.5), nil },
		})
	})
	check(app.Step())
	check(app.Step())
	glows, err := framework.BindComponent[glow](app, "game:Glow")
	check(err)
	for _, g := range glows.All() {
		fmt.Println(g.Level)
	}
	check(app.Close())
	// Output: 3
}

// Go calls a hook that an entity's script defines.
func ExamplePlugin_hook() {
	dusk := &framework.Hook{Name: "on_dusk"}
	app := playLamp(`
		local Lamp = {}
		function Lamp:on_dusk(darkness) self.Glow.Level = darkness * 100 end
		return Lamp
	`, func(r *framework.Registry) {
		r.Hook(dusk)
		r.OnLoad(func(app *framework.App) error {
			glows, err := framework.BindComponent[glow](app, "game:Glow")
			r.System(framework.System{Name: "dusk", Phase: framework.Update, Run: func(*framework.App) error {
				for lamp := range glows.All() {
					if err := dusk.Call(lamp, state.Number(0.75)); err != nil {
						return err
					}
					fmt.Println(glows.Get(lamp).Level)
				}
				return nil
			}})
			return err
		})
	})
	check(app.Step())
	check(app.Close())
	// Output: 75
}

// A misspelt argument is found at load, before the line has run.
func ExamplePlugin_literals() {
	regions := []string{"north", "south"}
	app := playLamp(`
		local Lamp = {}
		function Lamp:update() self.Glow.Level = tnx.forecast("nroth") end
		return Lamp
	`, func(r *framework.Registry) {
		r.Function(framework.Function{
			Name: "forecast",
			Run:  func(framework.Call) (state.Value, error) { return state.Number(0), nil },
		})
		r.OnLiteral(func(l framework.Literal) error {
			if l.Function == "forecast" && l.Arg == 0 && !slices.Contains(regions, l.Text) {
				return diag.Warnf(l.Pos, "there is no region %q", l.Text).WithHint(diag.Suggest(l.Text, regions))
			}
			return nil
		})
	})
	for _, warning := range app.Warnings() {
		fmt.Printf("line %d: %s; %s\n", warning.Line, warning.Message, warning.Hint)
	}
	check(app.Close())
	// Output: line 3: there is no region "nroth"; did you mean "north"?
}
