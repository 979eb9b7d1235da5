package input_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/scripting"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string, p *input.Plugin, set ...string) (*framework.App, error) {
	mods, _ := filepath.Glob(filepath.Join(dir, "*"))
	app, err := framework.New(framework.Options{Mods: mods, Set: set, Plugins: []framework.Plugin{&scripting.Plugin{}, p}})
	if err == nil {
		t.Cleanup(func() { must(t, app.Close()) })
	}
	return app, err
}

func firstTick(t *testing.T) diagtest.Check {
	return func(dir string) diag.List {
		app, err := open(t, dir, &input.Plugin{})
		if list, failed := errors.AsType[diag.List](err); failed {
			return list
		}
		if err := app.Step(); err != nil {
			return diag.List{diag.From(err)}
		}
		return app.Warnings()
	}
}

func TestFaultyBindings(t *testing.T) { diagtest.Run(t, "testdata/*.txtar", firstTick(t)) }

const mods = `
-- base/mod.toml --
mod.name = "base"
input.jump.keys = ["w"]
input.look.gamepad = ["right_x"]
-- game/mod.toml --
mod = { name = "game", main = "main.lua", depends.base = "*" }
[input.jump]
keys = ["space", "space"]
mouse = ["left"]
gamepad = ["south"]
[input.steer]
negative.keys = ["a", "left"]
positive.gamepad = ["dpad_right"]
gamepad = ["left_x"]
-- other/mod.toml --
mod.name = "other"
input.honk = {}
-- game/main.lua --
`

func TestActions(t *testing.T) {
	p := &input.Plugin{}
	app, err := open(t, diagtest.Write(t, mods+"return {}"), p)
	must(t, err)
	var got []string
	for _, a := range p.Actions() {
		got = append(got, fmt.Sprint(a.Control, " ", a.IsAxis, a.Negative, a.Positive, a.GamepadAxes))
	}
	if want := []string{
		"base:jump false {[] [] []} {[w] [] []} []",
		"base:look true {[] [] []} {[] [] []} [right_x]",
		"game:jump false {[] [] []} {[space] [left] [south]} []",
		"game:steer true {[a left] [] []} {[] [] [dpad_right]} [left_x]",
		"other:honk false {[] [] []} {[] [] []} []",
	}; !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
	for _, bad := range []framework.Controls{{"honk": 0.5}, {"honk": -1}, {"steer": 1.5}} {
		if app.SetInput(1, 1, bad) == nil {
			t.Errorf("%v was accepted", bad)
		}
	}
}

func TestScriptsReadInput(t *testing.T) {
	dir := diagtest.Write(t, mods+`
local input, Main = tnx.input, {}
local function phase(action, player)
  return (input.pressed(action, player) and "P" or "") .. (input.down(action, player) and "d" or "-")
    .. (input.released(action, player) and "R" or "")
end
local function ray(p)
  return table.concat({ p.x, p.y, p.origin.x, p.origin.y, p.origin.z, p.dir.x, p.dir.y, p.dir.z }, " ")
end
local expected = {
  "- - - 0 / 0 0 0 0 0 0 0 -1",
  "Pd - - 0.25 / 0 0 0 0 0 0 0 -1",
  "d Pd - 0.25 / 10 32768 1 2 3 0 -0.6 0.8",
  "-R d Pd -1 / 10 32768 1 2 3 0 -0.6 0.8",
  "- d d -1 / 10 32768 1 2 3 0 -0.6 0.8",
}
function Main:update()
  local got = table.concat({ phase("jump"), phase("base:jump", 2), phase("look"), input.axis("look"), "/", ray(input.pointer(2)) }, " ")
  assert(got == expected[tnx.tick], got)
  assert(not input.down("jump", 64))
end
return Main`)
	for _, setting := range []string{"rollback=true", "rollback=false"} {
		app, err := open(t, dir, &input.Plugin{}, setting)
		must(t, err)
		second := framework.Controls{"base:jump": 1}
		input.Pointer{X: 10, Y: 1e9, Origin: [3]float64{1, 2, 3}, Dir: [3]float64{0, -3, 4}}.AddTo(second)
		must(t, app.SetInput(2, 1, framework.Controls{"game:jump": 1, "look": 0.25}))
		must(t, app.SetInput(3, 2, second))
		must(t, app.SetInput(4, 1, framework.Controls{"look": -1}))
		for app.Tick() < 5 {
			must(t, app.Step())
		}
	}
}

func TestFaultyCalls(t *testing.T) {
	for _, line := range []string{
		`tnx.input.down("jmup")        -- error: unknown action "jmup" -- hint: "jump"`,
		`tnx.input.down("honk")        -- error: unknown action "honk" -- hint: add other to depends`,
		`tnx.input.axis("base:steer")  -- error: mod base has no action "steer"`,
		`tnx.input.pressed()           -- error: the action must be a string, got nil`,
		`tnx.input.released("jump", 0) -- error: from 1 to 64, got 0`,
		`tnx.input.down("jump", 1.5)   -- error: from 1 to 64, got 1.5`,
		`tnx.input.pointer("jump")     -- error: from 1 to 64, got string`,
	} {
		diagtest.RunText(t, mods+"return { update = function()\n"+line+"\nend }", firstTick(t))
	}
}

func TestEveryNameIsDocumented(t *testing.T) {
	manual, err := os.ReadFile("../../docs/toml.md")
	must(t, err)
	buttons, axes := input.Names()
	for _, name := range slices.Concat(buttons.Keys, buttons.Mouse, buttons.Gamepad, axes) {
		if !strings.Contains(string(manual), "`"+name+"`") {
			t.Errorf("docs/toml.md lacks %q", name)
		}
	}
}
