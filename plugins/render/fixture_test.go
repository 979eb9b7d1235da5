package render_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/scripting"
)

// In this game, one unit of the orthographic camera is ten pixels, and the origin is at 50, 40.
const manifest = `mod = { name = "game", main = "main.lua" }
window = { width = 100, height = 80, background = [0, 0, 1], smooth = false }
entity.Thing = { components = ["CTransform", "CMeshRef", "CColor", "CScale"], entities_per_chunk = 8 }
entity.Prop = { extends = "Thing" }
entity.Spark = { components = ["CVisualTransform", "CColor"], entities_per_chunk = 16 }
entity.Eye = { components = ["CTransform", "CCameraLayer"], defaults = { Transform.PosZ = 9, CameraLayer = { Projection = "orthographic", Size = 8 } } }
`

type game struct {
	*framework.App
	*render.Plugin
}

func (g game) Scene() *scene.Scene { return g.Plugin.Scene() }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start takes the members of the main script.
func start(t *testing.T, settings, members string) game {
	t.Helper()
	return startWith(t, nil, settings, members)
}

// startWith also takes more files for the mod.
func startWith(t *testing.T, files map[string]string, settings, members string) game {
	t.Helper()
	bundled := fstest.MapFS{"game/mod.toml": {Data: []byte(manifest)}, "game/main.lua": {Data: []byte("return {" + members + "}")}}
	for name, data := range files {
		bundled["game/"+name] = &fstest.MapFile{Data: []byte(data)}
	}
	g := game{Plugin: &render.Plugin{Watched: true}}
	var err error
	g.App, err = framework.New(framework.Options{
		Mods: []string{"game"}, Set: strings.Fields(settings), Plugins: []framework.Plugin{g.Plugin, &scripting.Plugin{}},
		Bundled: bundled,
	})
	must(t, err)
	t.Cleanup(func() { must(t, g.Close()) })
	must(t, g.Start())
	return g
}
