package animation_test

import (
	"image/color"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/animation"
	"github.com/tnxrun/tnx/plugins/render"
)

// The quad fills the picture, and the frame is a black pixel at the top right of its canvas.
func TestATrimmedFrameIsDrawnInItsPlace(t *testing.T) {
	drawing := &render.Plugin{Watched: true}
	app, err := framework.New(framework.Options{Mods: []string{"game"}, Plugins: []framework.Plugin{&animation.Plugin{}, drawing}, Bundled: fstest.MapFS{
		"game/mod.toml": {Data: []byte(`mod = { name = "game", api = 2 }
			window = { width = 16, height = 16, smooth = false, background = "#ffffff" }
			camera = { follow = "Hero", size = 1 }
			animation.hero.file = "hero.json"
			entity.Hero = { components = ["CTransform", "CMeshRef", "CAnimation"], defaults = { MeshRef.Mesh = "quad", Animation = { Source = "hero", Clip = "default" } } }
			spawn = [{ entity = "Hero" }]`)},
		"game/hero.json": {Data: []byte(`{ "frames": [{ "frame": { "x": 1, "y": 1, "w": 1, "h": 1 }, "duration": 100,
			"spriteSourceSize": { "x": 1, "y": 0, "w": 1, "h": 1 }, "sourceSize": { "w": 2, "h": 2 } }] }`)},
		"game/hero.png": {Data: []byte(picture(t))},
	}})
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	must(t, app.Start())
	must(t, app.Step())
	shot, err := drawing.Screenshot()
	must(t, err)
	for at, want := range map[[2]int]uint8{{12, 4}: 0, {4, 4}: 255, {4, 12}: 255, {12, 12}: 255} {
		if got := shot.RGBAAt(at[0], at[1]); got != (color.RGBA{want, want, want, 255}) {
			t.Errorf("the pixel at %v is %v, want a grey of %d", at, got, want)
		}
	}
}
