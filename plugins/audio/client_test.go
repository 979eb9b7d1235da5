package audio

import (
	"maps"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/scripting"
)

func TestAClientsLoopIsNotDoubledByALoad(t *testing.T) {
	mods := maps.Clone(files)
	mods["game/mod.toml"] = &fstest.MapFile{Data: []byte(`mod = { name = "game", api = 2, client = "client.lua" }`)}
	mods["game/client.lua"] = &fstest.MapFile{Data: []byte(`return {
		on_start = function(self) self.music = tnx.sound.play("flat.wav", { loop = true }) end,
		update = function(self) if tnx.tick == 5 then tnx.sound.stop(self.music) end end,
	}`)}
	mixer := new(Mixer)
	start := func(from *framework.Save) *game {
		app, err := framework.New(framework.Options{
			Mods: []string{"game"}, Bundled: mods, Save: from, Plugins: []framework.Plugin{&scripting.Plugin{}, &Plugin{Mixer: mixer}},
		})
		must(t, err)
		t.Cleanup(func() { must(t, app.Close()) })
		return &game{App: app, t: t, mixer: mixer}
	}
	first := start(nil).step(2)
	first.expect("at first", flat)
	second := start(first.save()).step(2)
	second.expect("loaded", flat)
	second.step(1).expect("stopped", 0)
}
