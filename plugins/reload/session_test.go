package reload_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/reload"
)

func TestEveryWayOfSavingIsSeenAgainAndAgain(t *testing.T) {
	for name, save := range map[string]func(d *desk, word string){
		"in place": func(d *desk, word string) { d.write("game/main.lua", "", "game/main.lua", saying(word)) },
		"rename": func(d *desk, word string) {
			d.write("game/main.lua.tmp", saying(word))
			d.rename("game/main.lua.tmp", "game/main.lua")
		},
		"backup": func(d *desk, word string) {
			d.rename("game/main.lua", "game/main.lua~")
			d.write("game/main.lua", saying(word))
		},
		"swapped folder": func(d *desk, word string) {
			d.write(".next/mod.toml", manifest, ".next/main.lua", saying(word))
			d.rename("game", "."+word)
			d.rename(".next", "game")
		},
		"folder that is gone for a while": func(d *desk, word string) {
			d.check(os.RemoveAll(d.path("game")))
			d.await(reload.Refused)
			d.write("game/mod.toml", manifest, "game/main.lua", saying(word))
		},
		"new subfolder": func(d *desk, word string) {
			d.write("game/lib/deep/words.lua", saying(word), "game/main.lua", `return require("lib/deep/words.lua")`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			d.hear("old")
			for _, word := range []string{"first", "second"} {
				save(d, word)
				d.hear(word)
			}
			d.write("game/main.lua", saying("last"))
			d.hear("last")
			if d.state("n").Number() != float64(d.App().Tick()) {
				t.Errorf("update ran %v times in %d ticks", d.state("n").Number(), d.App().Tick())
			}
		})
	}
}

func TestADependencyIsWatchedBeforeItExists(t *testing.T) {
	d := newDesk(t, "game/mod.toml", manifest+"depends = { base = '*' }", "game/main.lua", `return require("base:words")`)
	if d.App() != nil || d.Err() == nil {
		t.Fatalf("the events were %v", d.events)
	}
	d.write("base/mod.toml", "[mod]\nname = 'base'\nversion = '1.0.0'", "base/words.lua", saying("first"))
	d.hear("first")
	d.write("base/words.lua", saying("second"))
	d.hear("second")
}

func TestFilesThatChangeWhileLoadingAreReadAgain(t *testing.T) {
	d := newDesk(t)
	d.loading = func() {
		d.loading = nil
		d.write("game/main.lua", saying("whole"))
	}
	d.write("game/main.lua", saying("half"))
	d.await(reload.Reloaded)
	d.Step()
	if d.state("word").Text() != "whole" {
		t.Errorf("the script says %q", d.state("word").Text())
	}
}

func TestAReloadKeepsTheWorldAndHeldInput(t *testing.T) {
	const script = `return {
		on_start = function(self) self.beats, self.presses = 0, 0; self:every(1 / 64, "beat") end,
		beat = function(self) self.beats = self.beats + 1 end,
		update = function(self)
			self.down = tnx.input.down("jump")
			if tnx.input.pressed("jump") then self.presses = self.presses + 1 end
		end }`
	d := newDesk(t, "game/mod.toml", manifest+"[input.jump]\nkeys = ['space']", "game/main.lua", script)
	d.check(d.App().SetInput(1, 1, framework.Controls{"jump": 1}))
	d.check(d.Run(t.Context(), framework.Pace{Ticks: 3}))
	before := d.App().Checksum()
	d.write("game/main.lua", script+" -- edited")
	d.await(reload.Reloaded)
	if d.App().Checksum() != before {
		t.Error("the checksum has changed")
	}
	d.check(d.Run(t.Context(), framework.Pace{Ticks: 3}))
	if beats, presses, down := d.state("beats").Number(), d.state("presses").Number(), d.state("down").Bool(); beats != 3 || presses != 1 || !down {
		t.Errorf("beats %v, presses %v, down %v", beats, presses, down)
	}
}

func TestOnlyUntouchedFieldsFollowTheirDefaults(t *testing.T) {
	const definitions = manifest + `
		[component.Look.fields]
		Shade = { type = "f32", default = %v }
		Mood = { type = "enum", values = ["calm", "cross", "glad"], default = %q }
		Tag = "name"
		Luck = "i32"
		[entity.Ball]
		components = ["Look"]
		defaults.Look = { Tag = %q, Luck = %s }
		[[spawn]]
		entity = "Ball"
		[[spawn]]
		entity = "Ball"
		set.Look = { Shade = 3, Mood = "glad", Tag = "own" }`
	const script = `return { update = function(self)
		self.word = ""
		for e in tnx.each("Ball") do
			local l = e.Look
			self.word = self.word .. string.format("%.1f %s %s %s;", l.Shade, l.Mood, l.Tag, tostring(l.Luck < 3))
		end
	end }`
	d := newDesk(t, "game/mod.toml", fmt.Sprintf(definitions, 0.1, "calm", "old", "{ min = 1, max = 2 }"), "game/main.lua", script)
	d.hear("0.1 calm old true;3.0 glad own true;")
	d.write("game/mod.toml", fmt.Sprintf(definitions, 0.7, "cross", "new", "9"))
	d.await(reload.Reloaded)
	d.Step()
	if d.state("word").Text() != "0.7 cross new true;3.0 glad own true;" {
		t.Errorf("the balls are %q", d.state("word").Text())
	}
}

func TestANewFirstValueDoesNotChangeAnEnum(t *testing.T) {
	const definitions = manifest + `
		[component.Look.fields]
		Mood = { type = "enum", values = [%s] }
		[entity.Ball]
		components = ["Look"]
		[[spawn]]
		entity = "Ball"`
	d := newDesk(t, "game/mod.toml", fmt.Sprintf(definitions, `"calm"`),
		"game/main.lua", `return { update = function(self) self.word = tnx.first("Ball").Look.Mood end }`)
	d.hear("calm")
	d.write("game/mod.toml", fmt.Sprintf(definitions, `"cross", "calm"`))
	d.await(reload.Reloaded)
	d.Step()
	if d.state("word").Text() != "calm" {
		t.Errorf("the ball is %q", d.state("word").Text())
	}
}

func TestLossIsRefused(t *testing.T) {
	d := newDesk(t, "game/mod.toml", manifest+"[entity.Rock]\ncomponents = ['CTransform']\n[[spawn]]\nentity = 'Rock'")
	app := d.App()
	d.write("game/mod.toml", manifest)
	list, _ := errors.AsType[diag.List](d.await(reload.Refused).Err)
	if !slices.ContainsFunc(list, func(d *diag.Diagnostic) bool { return errors.Is(d, framework.ErrLoss) }) || d.App() != app {
		t.Errorf("the diagnostics are %v", list)
	}
	d.hear("old")
}

func TestAHaltOutlastsARefusedEdit(t *testing.T) {
	d := newDesk(t, "game/main.lua", `return { update = function() assert(tnx.tick < 3, "too late") end }`)
	for range 5 {
		d.Step()
	}
	d.write("game/main.lua", "return {")
	d.await(reload.Refused)
	if d.App().Tick() != 2 || !strings.Contains(fmt.Sprint(d.Err()), "too late") {
		t.Fatalf("at tick %d, the error is %v", d.App().Tick(), d.Err())
	}
	d.write("game/main.lua", saying("fixed"))
	d.check(d.Run(t.Context(), framework.Pace{Ticks: 4}))
	if d.App().Tick() != 6 {
		t.Errorf("the run ended at tick %d", d.App().Tick())
	}
}

func TestRunGoesOnThroughAnEditUntilTheGameQuits(t *testing.T) {
	d := newDesk(t)
	ticks := 0
	d.check(d.Run(t.Context(), framework.Pace{Ticks: -1, RealTime: true, AfterTick: func() {
		ticks++
		if ticks == 2 {
			d.write("game/main.lua", "return { update = function() tnx.quit() end }")
		}
	}}))
	if old := int(d.state("n").Number()); old != ticks-1 || int(d.App().Tick()) != ticks {
		t.Errorf("the old code ran %d of %d ticks, and the world is at %d", old, ticks, d.App().Tick())
	}
}

func TestRunReachesItsLastTickThroughARewindAndAHalt(t *testing.T) {
	d := newDesk(t)
	rewound := false
	d.check(d.Run(t.Context(), framework.Pace{Ticks: 9, BeforeTick: func() (bool, error) {
		if d.App().Tick() != 5 || rewound {
			return true, nil
		}
		rewound = true
		d.check(d.App().Rewind(2))
		d.write("game/main.lua", "return {}")
		return false, errors.New("halted")
	}}))
	if d.App().Tick() != 9 || d.state("n").Number() != 2 {
		t.Errorf("the world is at %d, and the old code ran %v ticks", d.App().Tick(), d.state("n"))
	}
}
