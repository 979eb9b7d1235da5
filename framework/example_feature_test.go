package framework_test

import (
	"fmt"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
)

// The sea has gained a function whose name the older harbour has.
type (
	sea     struct{}
	harbour struct{}
)

func (sea) Name() string     { return "sea" }
func (harbour) Name() string { return "harbour" }

func (sea) Build(r *framework.Registry) error {
	tide := framework.Function{Name: "tide", Doc: "the sea's"}
	r.Feature(framework.Feature{Enable: func() { r.Function(tide) }})
	return nil
}

func (harbour) Build(r *framework.Registry) error {
	r.Function(framework.Function{Name: "tide", Doc: "the harbour's"})
	return nil
}

func ExampleFeature() {
	for _, plugins := range [][]framework.Plugin{{sea{}}, {sea{}, harbour{}}, {harbour{}, sea{}}} {
		app, err := framework.New(framework.Options{
			Mods: []string{"game"}, Plugins: plugins,
			Bundled: fstest.MapFS{"game/mod.toml": {Data: []byte(`mod.name = "game"`)}},
		})
		check(err)
		for _, f := range app.Functions() {
			fmt.Println("every mod has", f.Doc)
		}
		for _, f := range app.API2Functions() {
			fmt.Println("api 2 has", f.Doc)
		}
		check(app.Close())
	}
	// Output:
	// api 2 has the sea's
	// every mod has the harbour's
	// every mod has the harbour's
}
