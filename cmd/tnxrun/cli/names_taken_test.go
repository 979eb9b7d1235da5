package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// A squatter is a runner and a game from before some built-in names, which use those for things of their own.
type squatter struct {
	plugins, mods, tables, components, entities, functions, hooks, systems []string
	// fields has those of each component. They are the built-in one's, so that a mix-up would show.
	fields [][]string
	// inMod has the game define the components and entity types, and not a plugin.
	inMod bool
	api   int
}

// newSquatter takes every new name, with a suffix. Functions are of the sort "function" or "member".
func newSquatter(t *testing.T, s *survey, functions, suffix string) squatter {
	t.Helper()
	take := func(sort string) (names []string) {
		for _, name := range s.newer(t, sort) {
			names = append(names, name+suffix)
		}
		return names
	}
	q := squatter{
		plugins: take("plugin"), mods: take("mod"), tables: take("table"), components: take("component"),
		entities: take("entity"), functions: take(functions), hooks: take("hook"), systems: take("system"),
	}
	for _, c := range s.newer(t, "component") {
		q.fields = append(q.fields, s.fields[c])
	}
	return q
}

func (q squatter) definitions() string {
	var toml strings.Builder
	all := "'CTransform', 'CJoltBody', 'CMeshRef', 'CColor', 'CScale'"
	for i, c := range q.components {
		fmt.Fprintf(&toml, "[component.C%s]\n", c)
		for _, f := range q.fields[i] {
			fmt.Fprintf(&toml, "fields.%s = { type = 'f32', default = 0.5 }\n", f)
		}
		all += ", 'C" + c + "'"
	}
	for _, e := range q.entities {
		fmt.Fprintf(&toml, "[entity.%s]\ncomponents = [%s]\n", e, all)
	}
	return toml.String()
}

type pluginFunc struct {
	name  string
	build func(*framework.Registry)
}

func (p pluginFunc) Name() string { return p.name }

func (p pluginFunc) Build(r *framework.Registry) error {
	p.build(r)
	return nil
}

// runner has a plugin for each table, of the table's name, and one for all else that is named after physics.
func (q squatter) runner() []framework.Plugin {
	plugins := []framework.Plugin{pluginFunc{"physics", q.build}}
	for _, name := range q.plugins {
		plugins = append(plugins, pluginFunc{name, func(*framework.Registry) {}})
	}
	for _, name := range q.tables {
		plugins = append(plugins, pluginFunc{name, func(r *framework.Registry) {
			var read any
			r.Table(name, func(_ *schema.Mod, table framework.Node) { read = table.Value() })
			r.DescribeTable(name, map[string]any{"description": "its own"})
			r.OnLoad(func(app *framework.App) error {
				manifest, _ := app.JSONSchemas(app.Game().Mods[0])
				app.Log().Info().Msgf("%s: %v, %v", name, read, manifest["properties"].(map[string]any)[name])
				return nil
			})
		}})
	}
	return plugins
}

func (q squatter) build(r *framework.Registry) {
	if !q.inMod {
		r.Define(q.definitions())
	}
	for _, name := range q.functions {
		r.Function(framework.Function{Name: name, Run: func(framework.Call) (state.Value, error) { return state.String(name), nil }})
	}
	for _, name := range q.hooks {
		main, ofEntity := &framework.Hook{Name: name, Main: true}, &framework.Hook{Name: name}
		r.Hook(main)
		r.Hook(ofEntity)
		r.OnStart(func(*framework.App) error { return main.Call(storage.Entity{}) })
		r.OnSpawn(func(e storage.Entity) error { return ofEntity.Call(e) })
	}
	for _, name := range q.systems {
		r.System(framework.System{Name: name, Phase: framework.Physics, Run: func(app *framework.App) error {
			app.State(name, false).Set(state.String("ran"), state.Number(float64(app.Tick())))
			return nil
		}})
		r.System(framework.System{Name: "before " + name, Phase: framework.Physics, Before: []string{name}, Run: func(app *framework.App) error {
			app.Log().Info().Msgf("%s ran in tick %v", name, app.State(name, false).Get(state.String("ran")).Number())
			return nil
		}})
	}
}

// game drops a body of each type on another, in view of a camera.
func (q squatter) game() files {
	game := files{}
	toml := fmt.Sprintf("[mod]\nname = 'game'\napi = %d\nmain = 'main.lua'\n", q.api)
	for _, m := range q.mods {
		toml += "depends." + m + " = '=9.0.0'\n"
		game[m+"/mod.toml"] = "mod = { name = '" + m + "', version = '9.0.0' }"
	}
	toml += "[window]\nwidth = 160\nheight = 120\n[entity.Eye]\ncomponents = ['CTransform', 'CCameraLayer']\n[[spawn]]\nentity = 'Eye'\nset.Transform.PosZ = 6\n"
	for _, table := range q.tables {
		toml += "[" + table + "]\nown = 1\n"
	}
	if q.inMod {
		toml += q.definitions()
	}
	for i, e := range q.entities {
		toml += fmt.Sprintf("[entity.Own%d]\nextends = '%s'\nscript = 'body.lua'\n[[spawn]]\nentity = 'Own%[1]d'\nset.Transform.PosY = %[1]d\n", i, e)
		toml += fmt.Sprintf("[[spawn]]\nentity = '%s'\nset.Transform.PosY = %d\nset.JoltBody.Motion = 'static'\n", e, -1-i)
	}
	methods, calls := "local M = {}\n", ""
	for _, h := range q.hooks {
		methods += fmt.Sprintf("function M:%s() print('%[1]s') end\n", h)
	}
	for _, f := range q.functions {
		calls += fmt.Sprintf("assert(tnx.%s('its own', 'words') == '%[1]s')\n", f)
	}
	game["game/mod.toml"], game["game/body.lua"] = toml, methods+"return M"
	game["game/main.lua"] = methods + "function M:on_start()\n" + calls + "end\nreturn M"
	return game
}

// varying matches the time in the log, and the checksum, which covers names.
var varying = regexp.MustCompile(`\d\d:\d\d:\d\d|checksum \w+`)

// play returns the output, the dump and the picture of a few ticks.
func (q squatter) play(t *testing.T) (results [3]string) {
	t.Helper()
	dump, picture := filepath.Join(t.TempDir(), "dump"), filepath.Join(t.TempDir(), "picture.png")
	output, ok := q.game().run(t, q.runner, "run", "--headless", "--ticks=16", "--dump", dump, "--screenshot", picture)
	if !ok {
		t.Fatal(output)
	}
	results[0] = varying.ReplaceAllString(output, "")
	for i, path := range []string{dump, picture} {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		results[1+i] = string(data)
	}
	return results
}

func TestNewNamesGiveWay(t *testing.T) {
	if testing.Short() {
		t.Skip("it loads a game for each new table and component")
	}
	s, newGames := surveyAll(t)
	for _, line := range []string{"component Particle", "entity ETileMap", "function ui.button", "function player", "hook on_bump", "hook on_joint_break", "hook on_join", "system character"} {
		if !s.names[line] {
			t.Errorf("the survey has missed the %s", line)
		}
	}

	// The same game with names that nothing else has is the model.
	const suffix = "Mine"
	for _, c := range []struct {
		functions string
		inMod     bool
		api       int
	}{{"function", false, 1}, {"member", true, 1}, {"function", true, 2}, {"member", false, 2}} {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			taken, free := newSquatter(t, s, c.functions, ""), newSquatter(t, s, c.functions, suffix)
			taken.inMod, taken.api, free.inMod, free.api = c.inMod, c.api, c.inMod, c.api
			got, want := taken.play(t), free.play(t)
			for i, what := range []string{"output", "dump"} {
				if want := strings.ReplaceAll(want[i], suffix, ""); got[i] != want {
					t.Errorf("the %s is\n%s\nand with other names\n%s", what, got[i], want)
				}
			}
			if got[2] != want[2] {
				t.Error("the picture differs")
			}
		})
	}

	t.Run("a new game does without a function or a hook", func(t *testing.T) {
		q := newSquatter(t, s, "function", "")
		q.tables, q.inMod = nil, true
		for _, game := range newGames {
			if output, ok := game.run(t, q.runner, "check"); !ok {
				t.Errorf("%s\n%s", game["game/mod.toml"], output)
			}
		}
	})

	t.Run("a new game is told of a definition that it needs", func(t *testing.T) {
		q := newSquatter(t, s, "function", "")
		q.tables = nil
		for _, toml := range []string{"[[spawn]]\nmap = 'level.tmj'", "[particles]"} {
			output, ok := newGame(toml).run(t, q.runner, "check")
			if ok || !regexp.MustCompile(`mod.toml:2:.*needs the built-in component \w+, but plugin physics has taken`).MatchString(output) {
				t.Errorf("%s\n%s", toml, output)
			}
		}
	})
}
