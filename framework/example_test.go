package framework_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// cooling adds a component, and a system that sweeps it eight entities at a time.
type cooling struct{ heat storage.Field[float64] }

func (*cooling) Name() string { return "cooling" }

func (c *cooling) Build(r *framework.Registry) error {
	r.Define(`component.CHeat.fields.Degrees = { type = "simfloat", default = 100 }`)
	r.OnLoad(func(app *framework.App) (err error) {
		c.heat, err = framework.Bind[float64](app, "Heat", "Degrees")
		if err != nil {
			return err
		}
		component, err := app.Game().Builtin.Component("Heat")
		if err != nil {
			return err
		}
		hot := app.Query([]*schema.Component{component}, nil)
		r.System(framework.System{Name: "cool", Phase: framework.Update, Run: func(*framework.App) error {
			for batch := range hot.Batches() {
				degrees := c.heat.Load(batch)
				for i := range degrees {
					degrees[i] /= 2
				}
				if err := c.heat.Store(batch, degrees); err != nil {
					return err
				}
			}
			return nil
		}})
		return nil
	})
	return nil
}

// A system that is written once runs under either numeric setting.
func Example() {
	mods := fstest.MapFS{"forge/mod.toml": {Data: []byte(`
		mod.name = "forge"
		entity.Ingot.components = ["CHeat"]
		spawn = [{ entity = "Ingot" }]
	`)}}
	for _, numeric := range []string{"numeric=float", "numeric=fixed"} {
		plugin := &cooling{}
		app, err := framework.New(framework.Options{
			Mods: []string{"forge"}, Bundled: mods, Set: []string{numeric}, Plugins: []framework.Plugin{plugin},
		})
		if err != nil {
			log.Fatal(err)
		}
		for range 3 {
			if err := app.Step(); err != nil {
				log.Fatal(err)
			}
		}
		for ingot := range app.Store().Query(nil, nil).Entities() {
			fmt.Println(numeric, plugin.heat.Get(ingot))
		}
		if err := app.Close(); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// numeric=float 12.5
	// numeric=fixed 12.5
}

// A plugin gives a row of the statistics to work that is not a system of its own.
func ExampleZone() {
	app, err := framework.New(framework.Options{
		Mods: []string{"forge"}, Bundled: fstest.MapFS{"forge/mod.toml": {Data: []byte(`mod.name = "forge"`)}},
	})
	if err != nil {
		log.Fatal(err)
	}
	defer app.Close() //nolint:errcheck // Nothing is written.

	// Whatever shows the statistics asks for zones to be timed.
	stop := app.MeasureZones()
	defer stop()

	zone := app.NewZone("find_path", "navigation")
	for range 3 {
		outer := zone.Enter()
		// The work goes here.
		outer.Resume()
	}
	for _, row := range app.Stats().Zones {
		fmt.Println(row.Name, row.Owner, row.Calls)
	}
	// Output: find_path navigation 3
}
