package physics_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// yard starts a world that has a floor, a ball on it, and a trigger above that.
func yard(p *physics.Plugin) *framework.App {
	app, err := framework.New(framework.Options{
		Mods: []string{"yard"}, Plugins: []framework.Plugin{p},
		Bundled: fstest.MapFS{"yard/mod.toml": {Data: []byte(`
			mod.name = "yard"
			spawn = [{ entity = "Floor" }, { entity = "Ball" }, { entity = "Zone" }]
			[entity.Floor]
			components = ["CTransform", "CJoltBody"]
			defaults.JoltBody = { Motion = "static", ShapeHalfExtentX = 50, ShapeHalfExtentZ = 50 }
			[entity.Ball]
			components = ["CTransform", "CJoltBody"]
			defaults = { Transform.PosY = 1, JoltBody = { Shape = "sphere", Layer = 2 } }
			[entity.Zone]
			components = ["CTransform", "CJoltBody"]
			defaults = { Transform.PosY = 4, JoltBody = { Motion = "static", Trigger = true } }
		`)}},
	})
	if err != nil {
		log.Fatal(err)
	}
	if err := app.Start(); err != nil {
		log.Fatal(err)
	}
	return app
}

func typeName(app *framework.App, h storage.Handle) string {
	e, _ := app.Store().Lookup(h)
	return app.Definition(e.Type()).Name
}

func ExamplePlugin_Raycast() {
	app := yard(&physics.Plugin{})
	defer app.Close() //nolint:errcheck // Nothing is written.

	bodies, _ := framework.PluginOf[*physics.Plugin](app)
	from, down := geom.Vec{Y: 10}, geom.Vec{Y: -1}
	for _, filter := range []physics.Filter{{}, {SkipTriggers: true}, {SkipTriggers: true, SkipLayers: 2}} {
		if hit, ok := bodies.Raycast(from, down, 20, filter); ok {
			fmt.Println(typeName(app, hit.Entity), hit.Distance, hit.Point.Y, hit.Normal.Y)
		}
	}
	// Output:
	// Zone 5.5 4.5 1
	// Ball 8.5 1.5 1
	// Floor 9.5 0.5 1
}

func ExamplePlugin_Overlap() {
	bodies := &physics.Plugin{}
	app := yard(bodies)
	defer app.Close() //nolint:errcheck // Nothing is written.

	for _, h := range bodies.Overlap(nil, geom.Vec{Y: 3}, 2, physics.Filter{}) {
		fmt.Println(typeName(app, h))
	}
	// Output:
	// Zone
	// Ball
}
