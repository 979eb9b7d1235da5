package scene

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/systems/geom"
)

const definitions = `mod.name = "game"
entity.Box.components = ["CTransform", "CMeshRef", "CColor"]
entity.Mover = { components = ["CTransform", "CVelocity", "CColor"], systems = ["integrate"] }
entity.Ghost = { optional = ["CTransform", "CMeshRef", "CColor"], defaults.Color.G = 0 }
entity.Eye.components = ["CTransform", "CCameraLayer"]
`

// A world is the least plugin that has a Scene.
type world struct {
	*Scene
	app     *framework.App
	lookups int
}

func (*world) Name() string { return "world" }

func (w *world) Build(r *framework.Registry) error {
	box := &Mesh{Bounds: geom.Around(geom.Vec{}, geom.Splat(0.5)), Parts: make([]Part, 1), SingleLayer: true}
	r.OnLoad(func(app *framework.App) error {
		w.Scene = New(r, app, Options{Aspect: 1, Watched: true, Assets: func(_ *schema.Entity, mesh, _ string) (*Mesh, *Image) {
			w.lookups++
			return map[string]*Mesh{"cube": box}[mesh], nil
		}})
		return nil
	})
	return nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, spawns string) *world {
	t.Helper()
	w := &world{}
	var err error
	w.app, err = framework.New(framework.Options{
		Mods: []string{"game"}, Plugins: []framework.Plugin{w},
		Bundled: fstest.MapFS{"game/mod.toml": {Data: []byte(definitions + "spawn = [" + spawns + "]")}},
	})
	must(t, err)
	t.Cleanup(func() { must(t, w.app.Close()) })
	if w.Sync() {
		t.Error("there is a frame before the game starts")
	}
	must(t, w.app.Start())
	w.Sync()
	return w
}

const row = `{ entity = "Eye", set.Transform.PosZ = 20 },
{ entity = "Box", set = { Transform.PosZ = 3, Color.A = 0.5 } },
{ entity = "Box", set = { Transform.PosZ = 2 } },
{ entity = "Box", set = { Transform.PosZ = 1, Color.A = 0.5 } },
{ entity = "Box", set = { Transform.PosZ = 4 } },
{ entity = "Box", set = { Transform.PosZ = 5, Color.A = 0 } },
{ entity = "Box", set = { Transform.PosZ = 6, MeshRef.Mesh = "" } }`

func TestOpaqueComesFirstAndBlendedFromTheBack(t *testing.T) {
	w := start(t, row)
	var depths []float32
	for _, b := range w.Batches {
		w.Each(b, func(_ int, i *Instance) { depths = append(depths, i.Position[2]) })
	}
	if want := []float32{2, 4, 1, 3}; !slices.Equal(depths, want) || len(w.Batches) != 2 || w.lookups != 3 {
		t.Errorf("%d batches draw %v after %d lookups; want 2, %v and 3", len(w.Batches), depths, w.lookups, want)
	}
}

func TestPickFindsTheNearestThatIsDrawn(t *testing.T) {
	w := start(t, row)
	e, ok := w.app.Store().Lookup(w.Pick(w.Camera(1).Ray(0.5, 0.5)))
	if !ok || e.Get(w.app.Position(w.app.Definition(e.Type()))[2]) != 4 {
		t.Error("the ray through the middle does not pick the box at 4")
	}
	if picked := w.Pick(w.Camera(1).Ray(0, 0)); picked != 0 {
		t.Errorf("a ray that misses picks %v", picked)
	}
}

func TestOnlyWhatMovesIsChangedAndStamped(t *testing.T) {
	w := start(t, `{ entity = "Mover" }, { entity = "Mover", set.Velocity.VelX = 1 }`)
	must(t, w.app.Step())
	w.Sync()
	if len(w.Changed) != 1 || w.Changed[0].End-w.Changed[0].First != 1 {
		t.Fatalf("%v has changed", w.Changed)
	}
	if i := w.Instances[w.Changed[0].First]; i.Position[0] == 0 || i.Stamp != w.Stamp {
		t.Errorf("%+v has changed, in the frame stamped %d", i, w.Stamp)
	}
	if !w.Sync() || len(w.Changed) > 0 {
		t.Errorf("%v has changed with no tick", w.Changed)
	}
}

func TestTheFirstCameraOfHighestPriorityIsUsedAndClamped(t *testing.T) {
	w := start(t, `{ entity = "Eye", set = { Transform.PosX = 1 } },
{ entity = "Eye", set = { Transform.PosX = 2, CameraLayer = { Priority = 1, Near = -1, Far = -5, Fov = 0 } } },
{ entity = "Eye", set = { Transform.PosX = 3, CameraLayer.Priority = 1 } }`)
	if c := w.Camera(1); c != w.CameraNow() || c.Position.X != 2 || c.Near <= 0 || c.Far <= c.Near || c.Height <= 0 {
		t.Errorf("the camera is %+v", c)
	}
}
