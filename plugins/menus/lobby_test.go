package menus

import (
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/plugins/preferences"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/plugins/ui"
	"github.com/tnxrun/tnx/scripting"
)

// choose runs a mod's test with the lobby open, and returns what it has chosen there.
func choose(t *testing.T, store *preferences.Store, test string) *Choice {
	t.Helper()
	p, widgets, scripts := &Plugin{Lobby: &Lobby{Port: "7777", MaxPlayers: 16}}, &ui.Plugin{}, &scripting.Plugin{}
	drawing := &render.Plugin{}
	app, err := framework.New(framework.Options{
		Mods: []string{"m"}, Set: []string{"workers=1"},
		Plugins: []framework.Plugin{&input.Plugin{}, drawing, widgets, &preferences.Plugin{Store: store}, p, scripts},
		Bundled: fstest.MapFS{
			"m/mod.toml":    {Data: []byte(`mod = { name = "m", api = 2, client = "client.lua" }`)},
			"m/client.lua":  {Data: []byte(`return { on_start = function() tnx.menus.lobby() end }`)},
			"m/tests/a.lua": {Data: []byte(`return { a = function(t) t.step() ` + test + ` end }`)},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close() //nolint:errcheck // It keeps nothing.
	err = app.Start()
	if err == nil {
		err = scripts.RunTest(scripting.Test{Mod: "m", File: "tests/a.lua", Name: "a"}, scripting.TestOptions{Driver: append(widgets.Driver(), drawing.Driver()...), Ticks: ui.DriverTicks()})
	}
	if err != nil {
		t.Fatal(err)
	}
	return p.Lobby.Choice
}

func TestTheLobbyPassesOnWhatIsTyped(t *testing.T) {
	store := &preferences.Store{}
	for _, c := range []struct {
		test string
		want Choice
	}{
		{`t.click("Host a game") t.click("Host")`, Choice{Address: ":7777", Players: 2}},
		{
			`t.click("Join a game") t.key("enter") t.type(" example.invalid:9 ") t.click("Password") t.type("fish")
			assert(t.hud():find("••••") and not t.hud():find("fish"))
			t.key("south") assert(t.hud():find("••••_")) t.key("east") t.key("enter")`,
			Choice{Join: true, Address: "example.invalid:9", Password: "fish"},
		},
		// The address is remembered, and the password is not.
		{`t.click("Join a game") t.click("Join")`, Choice{Join: true, Address: "example.invalid:9"}},
	} {
		if got := choose(t, store, c.test); got == nil || *got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.test, got, c.want)
		}
	}
}
