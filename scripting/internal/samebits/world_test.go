package samebits

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/rs/zerolog"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/scripting"
)

// A mod is its files, by name.
type mod map[string]string

// manifest defines Thing, which has every type of field in every tier.
func manifest(tier string, perChunk int) string {
	text := `
[mod]
name = "m"
main = "main.lua"
[engine]
max_renderable_entities = 16384
max_cached_entities = 32768
[settings]
gain = 1.25
on = true
`
	for _, c := range [][2]string{{"Main", tier}, {"Look", "volatile"}, {"Config", "cold"}, {"Fixed", "static"}} {
		text += fmt.Sprintf(`
[component.%s]
tier = %q
[component.%[1]s.fields]
X = "simfloat"
Y = "simfloat"
Z = "simfloat"
F = "f32"
G = "f32"
I = "i32"
U = "u32"
B = "bool"
E = { type = "enum", values = ["red", "green", "blue"] }
N = "name"
T = "entity"
`, c[0], c[1])
	}
	transform := `"Transform", `
	if tier != "temporal" {
		transform = ""
	}
	return text + fmt.Sprintf(`
[entity.Base]
abstract = true
components = [%s"Main", "Look", "Config", "Fixed"]
script = "base.lua"
[entity.Thing]
extends = "Base"
script = "thing.lua"
entities_per_chunk = %d
[system.rule]
with = ["Main"]
script = "rule.lua"
`, transform, perChunk)
}

// modWith returns a mod whose only hook is Thing:update, and whose body starts on line 2.
func modWith(top, body string) mod {
	return mod{
		"mod.toml": manifest("temporal", 8), "base.lua": "return {}", "rule.lua": "return {}", "main.lua": "return {}",
		"thing.lua": "local S = {} " + top + " function S:update(dt)\n" + body + "\nend return S",
	}
}

type world struct {
	*framework.App
	scripts scripting.Plugin
	log     bytes.Buffer
}

func (m mod) load(t *testing.T, set []string, plugins ...framework.Plugin) *world {
	t.Helper()
	files := fstest.MapFS{}
	for name, text := range m {
		files[path.Join("m", name)] = &fstest.MapFile{Data: []byte(text)}
	}
	mods := []string{"m"}
	if m[addOnFolder+"mod.toml"] != "" {
		mods = append(mods, "addon")
	}
	w := &world{}
	w.scripts.ScalarOnly = slices.Contains(set, scalarOnly)
	set = slices.DeleteFunc(slices.Clone(set), func(s string) bool { return s == scalarOnly })
	app, err := framework.New(framework.Options{
		Bundled: files, Mods: mods, Set: set, Seed: 7, HashTicks: true, Log: zerolog.New(&w.log).Hook(printsOnly),
		Plugins: append([]framework.Plugin{&w.scripts}, plugins...),
	})
	if err != nil {
		t.Fatalf("%v\n%s", err, m)
	}
	w.App = app
	t.Cleanup(func() {
		if err := app.Close(); err != nil {
			t.Error(err)
		}
	})
	return w
}

func (m mod) String() string {
	return fmt.Sprintf("-- base.lua\n%s\n-- thing.lua\n%s\n-- rule.lua\n%s", m["base.lua"], m["thing.lua"], m["rule.lua"])
}

// printsOnly drops the warning about a slow hook, which depends on the clock.
var printsOnly = zerolog.HookFunc(func(e *zerolog.Event, level zerolog.Level, _ string) {
	if level != zerolog.InfoLevel {
		e.Discard()
	}
})
