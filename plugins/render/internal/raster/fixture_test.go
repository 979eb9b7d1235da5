package raster

import (
	"image"
	"image/color"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/systems/geom"
)

// In this game, one unit is ten pixels, and the origin is at 40, 40.
const manifest = `mod.name = "game"
entity.Thing.components = ["CTransform", "CMeshRef", "CColor", "CScale"]
entity.Eye = { components = ["CTransform", "CCameraLayer"], defaults = { Transform.PosZ = 9, CameraLayer = { Projection = "orthographic", Size = 8 } } }
`

var empty = color.RGBA{B: 255, A: 255}

// A world draws every entity with one mesh.
type world struct {
	*scene.Scene
	mesh *scene.Mesh
}

func (*world) Name() string { return "world" }

func (w *world) Build(r *framework.Registry) error {
	r.OnLoad(func(app *framework.App) error {
		w.Scene = scene.New(r, app, scene.Options{Aspect: 1, Watched: true, Assets: func(*schema.Entity, string, string) (*scene.Mesh, *scene.Image) { return w.mesh, nil }})
		return nil
	})
	return nil
}

// start takes what the spawn of a Thing has besides its type.
func start(t *testing.T, mesh *scene.Mesh, spawn string) *world {
	t.Helper()
	w := &world{mesh: mesh}
	app, err := framework.New(framework.Options{
		Mods: []string{"game"}, Plugins: []framework.Plugin{w},
		Bundled: fstest.MapFS{"game/mod.toml": {Data: []byte(manifest + `spawn = [{ entity = "Eye" }, { entity = "Thing", ` + spawn + ` }]`)}},
	})
	if err == nil {
		t.Cleanup(func() { _ = app.Close() })
		err = app.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// picture returns a function that gives the colour at a point of the world.
func (w *world) picture() func(x, y float64) color.RGBA {
	w.Sync()
	c := New(image.Pt(80, 80), color.NRGBA(empty))
	c.Smooth = true
	c.Scene(w.Scene)
	return func(x, y float64) color.RGBA { return c.RGBAAt(int(40+10*x), int(40-10*y)) }
}

// panel faces +Z, and reaches from 0 to 3 along X and from -0.5 to 0.5 along Y. Its U runs from -1 to 2.
func panel(surface scene.Surface) *scene.Mesh {
	m := &scene.Mesh{
		Indices: []uint32{0, 1, 2, 2, 1, 3}, Parts: []scene.Part{{Span: scene.Span{End: 6}, Surface: surface}},
		Bounds: geom.Bounds{Lo: geom.Vec{Y: -0.5}, Hi: geom.Vec{X: 3, Y: 0.5}},
	}
	for i := range 4 {
		x := float32(i % 2 * 3)
		m.Vertices = append(m.Vertices, scene.Vertex{Position: scene.Float3{x, float32(i/2) - 0.5}, Normal: scene.Normal{2: 32767}, U: x - 1, OneSided: true})
	}
	return m
}
