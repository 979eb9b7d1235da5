package scripting_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/scripting"
)

// A lookalike adds a function that is one letter from its name, and may reserve the name itself.
type lookalike struct {
	name    string
	reserve bool
}

func (lookalike) Name() string { return "lookalike" }

func (l lookalike) Build(r *framework.Registry) error {
	r.Function(framework.Function{Name: l.name + "s", Run: func(framework.Call) (state.Value, error) { return state.Value{}, nil }})
	if l.reserve {
		r.Reserve(l.name)
	}
	return nil
}

func TestAReservedNameIsNilAndAnyOtherIsMisspelt(t *testing.T) {
	wantNil := map[lookalike]bool{{"wind", true}: true, {"wind", false}: false}
	for _, name := range strings.Fields("input profile physics near nearest hud sound") {
		wantNil[lookalike{name: name}] = true
	}
	for plugin, isNil := range wantNil {
		app, err := framework.New(framework.Options{
			Mods: []string{"game"}, Plugins: []framework.Plugin{&scripting.Plugin{}, plugin},
			Bundled: fstest.MapFS{
				"game/mod.toml": {Data: []byte(`mod = { name = "game", main = "main.lua" }`)},
				"game/main.lua": {Data: fmt.Appendf(nil, "return { on_start = function() assert(tnx.%s == nil) end }", plugin.name)},
			},
		})
		if err != nil {
			t.Fatal(err)
		}
		warnings, err := app.Warnings(), app.Start()
		misspelt := err != nil && strings.Contains(err.Error(), "tnx has no member") && len(warnings) == 1
		if isNil && (err != nil || len(warnings) > 0) || !isNil && !misspelt {
			t.Errorf("%+v gives the warnings %v and the error %v", plugin, warnings, err)
		}
		if err := app.Close(); err != nil {
			t.Error(err)
		}
	}
}
