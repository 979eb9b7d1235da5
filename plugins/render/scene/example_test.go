package scene_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/plugins/render/scene"
)

const crates = `mod.name = "crates"
window = { width = 200, height = 100 }
entity.Crate.components = ["CTransform", "CColor"]
entity.Eye = { components = ["CTransform", "CCameraLayer"], defaults.CameraLayer.Projection = "orthographic" }
spawn = [
  { entity = "Eye", set.Transform.PosZ = 10 },
  { entity = "Crate", set.Color.A = 0.5 },
  { entity = "Crate", set.Transform.PosX = 5 },
]`

// A window does this for each picture, on a goroutine of its own.
func ExampleScene() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	plugin := &render.Plugin{Watched: true}
	app, err := framework.New(framework.Options{
		Mods: []string{"crates"}, Bundled: fstest.MapFS{"crates/mod.toml": {Data: []byte(crates)}}, Plugins: []framework.Plugin{plugin},
	})
	check(err)
	check(app.Start())

	s := plugin.Scene()
	s.Sync() // A window with a GPU would now upload s.Changed.
	projection := s.Camera(1).Projection()
	for _, batch := range s.Batches {
		material := s.Materials[batch.Material]
		s.Each(batch, func(_ int, i *scene.Instance) {
			x, y, _ := projection.Project(i.Position.Vec())
			fmt.Printf("%d triangles at %.0f, %.0f; blended: %v\n", len(material.Mesh.Indices)/3, 200*x, 100*y, batch.Blended)
		})
	}
	check(app.Close())
	// Output:
	// 12 triangles at 150, 50; blended: false
	// 12 triangles at 100, 50; blended: true
}
