package input_test

import (
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/scripting"
)

func TestLoadingWarnsOfUnknownActions(t *testing.T) {
	diagtest.RunText(t, `-- mod.toml --
mod = { name = "game", main = "main.lua" }
input.jump.keys = ["space"]
-- main.lua --
local input = tnx.input
return { update = function()
  print(input.pressed("jump"), input.released("game:jump"))
  print(input.down("jmup"))      -- warning: unknown action "jmup" -- hint: "jump"
  print(tnx.input.axis("steer")) -- warning: unknown action "steer"
  print(input.dwon("jump"))      -- warning: tnx.input has no member "dwon" -- hint: "down"
end }
`, func(dir string) diag.List {
		app, err := framework.New(framework.Options{Mods: []string{dir}, Plugins: []framework.Plugin{&input.Plugin{}, &scripting.Plugin{}}})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = app.Close() })
		return app.Warnings()
	})
}
