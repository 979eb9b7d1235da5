package roundtrip_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
)

// loadChanged returns the world, having accepted the losses if any are expected.
func loadChanged(t *testing.T, before, after framework.Options, losses ...string) *framework.App {
	t.Helper()
	after.Save = saveOf(t, world(t, before))
	after.AcceptLoss = false
	if len(losses) == 0 {
		return world(t, after)
	}
	_, err := tryWorld(t, after)
	requireText(t, err, append(losses, "x.sav: error: loading the save would lose data")...)
	list, _ := errors.AsType[diag.List](err)
	// The scripts may have warnings for what has gone, too.
	if last := list[len(list)-1]; !errors.Is(last, framework.ErrLoss) || len(last.Notes) != len(losses) {
		t.Fatalf("wanted %d losses in:\n%s", len(losses), render(err))
	}
	after.AcceptLoss = true
	app := world(t, after)
	requireText(t, app.Warnings(), losses...)
	return app
}

func TestAFieldChangesKind(t *testing.T) {
	const enum = `"enum", values = `
	for _, c := range []struct{ from, value, to, want, loss string }{
		{`"f32"`, "0.1", `"simfloat"`, "0.1000061035", ""},
		{`"f32"`, "40000", `"simfloat"`, "0", "has become fixed32, which cannot hold its f32 value"},
		{`"simfloat"`, "-2.5", `"f32"`, "-2.5", ""},
		{`"simfloat"`, "3", `"u32"`, "3", ""},
		{`"simfloat"`, "2.5", `"i32", default = 4`, "4", "has become i32"},
		{`"i32"`, "-1", `"u32"`, "0", "has become u32"},
		{`"u32"`, "16777217", `"f32"`, "0", "has become f32"},
		{`"bool"`, "true", `"i32"`, "1", ""},
		{`"i32"`, "2", `"bool"`, "0", "has become bool"},
		{enum + `["a", "b", "c"]`, `"b"`, enum + `["b", "z"]`, "b", ""},
		{enum + `["a", "b"]`, `"b"`, enum + `["z", "a"]`, "z", `no longer has the value "b"`},
		{enum + `["a", "b"]`, `"b"`, `"name"`, `"b"`, ""},
		{`"name"`, `"b"`, enum + `["a", "b"]`, "b", ""},
		{`"name"`, `"b"`, `"i32"`, "0", "has become i32"},
		{`"u32"`, "1", `"entity"`, "0", "has become entity"},
	} {
		t.Run(c.from+c.value+c.to, func(t *testing.T) {
			mod := func(kind string) framework.Options {
				return game("engine.numeric = 'fixed'\nentity.E.components = ['K']\ncomponent.K.fields.V = { type = "+kind+" }",
					"on_start = function() tnx.spawn('E').K.V = "+c.value+" end")
			}
			var losses []string
			if c.loss != "" {
				losses = []string{"field game:K.V of game:E " + c.loss}
			}
			if got := dump(loadChanged(t, mod(c.from), mod(c.to), losses...)); got != "E@0 #1 V="+c.want+"\n" {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestDefinitionsChange(t *testing.T) {
	const original = `
		component.K.fields = { A = "simfloat", B = "i32" }
		component.L.fields = { C = "i32" }
		component.Tag = {}
		entity.E = { components = ["K", "L", "Tag"], entities_per_chunk = 8 }
		entity.F = { components = ["K"] }
		entity.Unused = { components = ["L"] }`
	const script = `on_start = function()
		for _ = 1, 9 do tnx.spawn("E"):destroy() end
		tnx.spawn("E", { K = { A = 0.5, B = 2 }, L = { C = 3 } })
		tnx.spawn("F").state.x = 1
	end`
	const same = "E@9 #10 A=0.5 B=2 C=3\nF@0 #11 A=0 B=0\n"
	for name, c := range map[string]struct {
		edits  []string
		want   string
		losses []string
	}{
		"chunk size":   {[]string{"= 8", "= 64"}, same, nil},
		"tier":         {[]string{"component.Tag", "component.L.tier = 'static'\ncomponent.Tag"}, same, nil},
		"numeric":      {[]string{"component.Tag", "engine.numeric = 'fixed'\ncomponent.Tag"}, same, nil},
		"no data":      {[]string{"entity.Unused", "entity.New", `, "Tag"`, ""}, same, nil},
		"order":        {[]string{`"K", "L"`, `"L", "K"`}, "E@9 #10 C=3 A=0.5 B=2\nF@0 #11 A=0 B=0\n", nil},
		"gained field": {[]string{`C = "i32"`, `N = { type = "i32", default = 7 }, C = "i32"`}, "E@9 #10 A=0.5 B=2 N=7 C=3\nF@0 #11 A=0 B=0\n", nil},
		"gained range": {
			[]string{`["K"]`, `["K", "L"], defaults = { L.C = { min = 100, max = 900 }, K.B = { min = 1, max = 9 } }`},
			"E@9 #10 A=0.5 B=2 C=3\nF@0 #11 A=0 B=0 C=278\n", nil,
		},
		"lost": {
			[]string{"B =", "Z =", `"L", "Tag"`, `"Tag"`, "entity.F", "entity.G"}, "E@9 #10 A=0.5 Z=0\n",
			[]string{"field game:K.B is gone from game:E: 1 entity", "component game:L is gone from game:E", "type game:F is gone: 1 entity"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			app := loadChanged(t, game(original, script), game(strings.NewReplacer(c.edits...).Replace(original), ""), c.losses...)
			if got := dump(app); got != c.want || len(c.losses) == 0 && len(app.Warnings()) > 0 {
				t.Errorf("got\n%s%s", got, render(app.Warnings()))
			}
			if got, want := app.State("scripting.entities", false).Size(), strings.Count(c.want, "F@"); got != want {
				t.Errorf("%d entities have state, want %d", got, want)
			}
		})
	}
}

func TestATypeChangesSides(t *testing.T) {
	mod := func(tier, script string) framework.Options {
		return game(fmt.Sprintf("component.K = { tier = %q, fields.V = 'i32' }\nentity.E.components = ['K']", tier), script)
	}
	const spawn = "on_start = function(self) local e = tnx.spawn('E', { K = { V = 4 } }); "
	promoted := loadChanged(t, mod("volatile", spawn+"end"), mod("temporal", "update = function() tnx.spawn('E') end"))
	step(t, promoted, 1)
	if dump(promoted) != "E@0 #1 V=4\nE@1 #2 V=0\n" {
		t.Errorf("got %s", dump(promoted))
	}
	demoted := loadChanged(t, mod("temporal", spawn+"e.state.me = e end"), mod("volatile", ""))
	owner, kept := demoted.State("scripting.entities", true).Next(stateOf(demoted, "game", "absent"))
	if _, me := kept.Table().Next(stateOf(demoted, "game", "absent")); me != owner || dump(demoted) != fmt.Sprintf("E@0 #%d V=4\n", me.Entity()) {
		t.Errorf("its state did not follow it: %v has %v, in %s", owner, me, dump(demoted))
	}
	loadChanged(t, mod("temporal", spawn+"self.held = e end"), mod("volatile", ""), "cannot name entities that are now cosmetic")
}

func TestModsComeAndGo(t *testing.T) {
	named := func(names ...string) framework.Options {
		return framework.Options{Mods: names, Bundled: fstest.MapFS{
			"idle/mod.toml":  {Data: []byte("mod.name = 'idle'")},
			"other/mod.toml": {Data: []byte("mod.name = 'other'")},
			"busy/mod.toml":  {Data: []byte("mod = { name = 'busy', main = 'm.lua' }\nentity.E = {}\nspawn = [{ entity = 'E', count = 2 }]")},
			"busy/m.lua":     {Data: []byte("tnx.state.n = 1; return {}")},
		}}
	}
	loadChanged(t, named("idle", "busy"), named("idle"), "mod busy is gone, with its type busy:E: 2 entities", "mod busy is gone, with its state")
	requireText(t, loadChanged(t, named("idle", "other"), named("other")).Warnings(), "warning: it was saved with mod idle")
	if app := loadChanged(t, named("idle"), named("idle", "busy")); stateOf(app, "busy", "n").Number() != 1 || app.Store().Len() != 0 {
		t.Error("a new mod should keep what its top level stored, and spawn nothing")
	}
}

func TestAGainedVisualTransformStartsInPlace(t *testing.T) {
	const script = "on_start = function() tnx.spawn('E').Translation.PosY = 3 end"
	app := loadChanged(t, game("entity.E.components = ['Translation']", script), game("entity.E.components = ['Translation', 'VisualTransform']", ""))
	if got := dump(app); got != "E@0 #1 PosX=0 PosY=3 PosZ=0 PosX=0 PosY=3 PosZ=0\n" {
		t.Errorf("got %s", got)
	}
}
