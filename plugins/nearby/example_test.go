package nearby_test

import (
	"fmt"
	"log"
	"math"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/nearby"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// quarry starts a world that has rocks at X = 1, 4 and 9.
func quarry(p *nearby.Plugin) *framework.App {
	app, err := framework.New(framework.Options{
		Mods: []string{"quarry"}, Plugins: []framework.Plugin{p},
		Bundled: fstest.MapFS{"quarry/mod.toml": {Data: []byte(`
			mod.name = "quarry"
			entity.Rock.components = ["CTranslation"]
			spawn = [
				{ entity = "Rock", set.Translation.PosX = 1 },
				{ entity = "Rock", set.Translation.PosX = 4 },
				{ entity = "Rock", set.Translation.PosX = 9 },
			]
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

func posX(app *framework.App, h storage.Handle) float64 {
	e, _ := app.Store().Lookup(h)
	return e.Get(app.Position(app.Definition(e.Type()))[0])
}

func ExamplePlugin_Near() {
	index := &nearby.Plugin{}
	app := quarry(index)
	defer app.Close() //nolint:errcheck // Nothing is written.

	for _, h := range index.Near(nil, nearby.Query{Types: app.Store().Types(), Centre: geom.Vec{X: 3}, Radius: 2}) {
		fmt.Println(posX(app, h))
	}
	// Output:
	// 4
	// 1
}

func ExampleMatch() {
	index := &nearby.Plugin{}
	app := quarry(index)
	defer app.Close() //nolint:errcheck // Nothing is written.

	translation, err := app.Game().Builtin.Component("Translation")
	if err != nil {
		panic(err)
	}
	x, err := translation.Field("PosX")
	if err != nil {
		panic(err)
	}
	q := nearby.Query{
		Types: app.Store().Types(), Radius: math.Inf(1), Limit: 1,
		Where: []nearby.Match{{Field: x, Value: schema.Value{Number: 1}, Not: true}},
	}
	for _, h := range index.Near(nil, q) {
		fmt.Println(posX(app, h))
	}
	// Output: 4
}

func ExamplePlugin_Nearest() {
	index := &nearby.Plugin{}
	app := quarry(index)
	defer app.Close() //nolint:errcheck // Nothing is written.

	// Each rock looks for another within 4 units.
	all := app.Query(nil, nil)
	for rock := range all.Entities() {
		x := posX(app, rock.Handle())
		if other, ok := index.Nearest(nearby.Query{Among: all, Centre: geom.Vec{X: x}, Radius: 4, Except: rock.Handle()}); ok {
			fmt.Println(x, "finds", posX(app, other))
		} else {
			fmt.Println(x, "is alone")
		}
	}
	// Output:
	// 1 finds 4
	// 4 finds 1
	// 9 is alone
}
