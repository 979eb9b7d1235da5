package roundtrip_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"testing"

	"pgregory.net/rapid"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

func drawControls(t *rapid.T) (framework.Player, framework.Controls) {
	return framework.Player(rapid.IntRange(1, 2).Draw(t, "player")), framework.Controls{
		"feed": float64(rapid.IntRange(0, 1).Draw(t, "feed")), "steer": rapid.Float64Range(-1, 1).Draw(t, "steer"),
	}
}

func TestLoadingEqualsNeverHavingStopped(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o := framework.Options{Seed: rapid.Uint64().Draw(t, "seed"), Set: []string{
			"numeric=" + rapid.SampledFrom([]string{"float", "fixed"}).Draw(t, "numeric"),
			fmt.Sprint("farm.hens=", rapid.IntRange(0, 40).Draw(t, "hens")),
			fmt.Sprint("physics_interval=", rapid.IntRange(1, 3).Draw(t, "interval")),
		}}
		steady, stopped := world(t, o), world(t, o)
		for range 3 {
			step(t, steady, 0)
			step(t, stopped, 0)
			for range rapid.IntRange(0, 25).Draw(t, "ticks") {
				if rapid.Bool().Draw(t, "input") {
					player, controls := drawControls(t)
					must(t, steady.SetInput(steady.Tick()+1, player, controls))
					must(t, stopped.SetInput(stopped.Tick()+1, player, controls))
				}
				step(t, steady, 1)
				step(t, stopped, 1)
			}
			machine := rapid.SampledFrom([]string{"width=scalar", "rollback=false", "temporal_frames=20"}).Draw(t, "machine")
			stopped = world(t, framework.Options{Save: saveOf(t, stopped), Set: []string{machine}})
			if steady.Checksum() != stopped.Checksum() || dump(steady) != dump(stopped) {
				t.Fatalf("at tick %d, the steady world has\n%s\nand the loaded one\n%s", steady.Tick(), dump(steady), dump(stopped))
			}
			if !bytes.Equal(saveBytes(t, steady), saveBytes(t, stopped)) {
				t.Fatalf("at tick %d, the saves differ", steady.Tick())
			}
		}
	})
}

func TestTheWindowBeginsAtTheSavedTick(t *testing.T) {
	steady := world(t, framework.Options{})
	step(t, steady, 20)
	loaded, saved := world(t, framework.Options{Save: saveOf(t, steady)}), steady.Checksum()
	step(t, loaded, 3)
	if _, ok := errors.AsType[*storage.WindowError](loaded.Rewind(19)); !ok {
		t.Error("it rewound to before the save")
	}
	must(t, loaded.Rewind(20))
	if loaded.Checksum() != saved {
		t.Error("rewinding to the saved tick gave another world")
	}
	step(t, steady, 5)
	step(t, loaded, 5)
	if loaded.Checksum() != steady.Checksum() {
		t.Error("running on after a rewind gave another world")
	}
}

func TestStateChangedBeforeStartSurvivesAFailedTick(t *testing.T) {
	o := game("", "update = function() error('no') end")
	o.Save = saveOf(t, world(t, o))
	app := world(t, o)
	best := app.State("profile.game", false)
	best.Set(state.String("best"), state.Number(9))
	if err := app.Step(); err == nil || best.Get(state.String("best")).Number() != 9 {
		t.Errorf("the error is %v, and the value %v", err, best.Get(state.String("best")))
	}
}

func TestSettingsAndTheSeedAreCarried(t *testing.T) {
	saved := saveOf(t, world(t, framework.Options{Seed: 5, Set: []string{
		"farm.hens=1", "farm.hens=9", "engine.tick_rate=64", "gravity=2", "simd=off", "max_renderable_entities=16", "max_cached_entities=500000",
	}}))
	again := saveOf(t, world(t, framework.Options{Save: saved, Set: []string{"tick_rate=32"}}))
	app := world(t, framework.Options{Save: again})
	e := app.Game().Engine
	got := fmt.Sprint(app.Seed(), app.Game().Mods[0].Settings["hens"], e.TickRate, e.Gravity, " ", e.SIMD, " ", e.MaxRenderableEntities, e.MaxCachedEntities)
	if want := "5 9 32 [0 -2 0] auto 131072 631056"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if other := world(t, framework.Options{Save: again, Seed: 6}); other.Seed() != 6 || other.Random(false) == app.Random(false) {
		t.Error("a seed that was asked for lost to the saved one")
	}
	_, err := tryWorld(t, framework.Options{Save: saved, Set: []string{"max_renderable_entities=8"}})
	requireText(t, err, "x.sav: error: the saved world does not fit", "raise max_renderable_entities")
}

func TestASettingThatIsGoneIsDropped(t *testing.T) {
	before, after := game("settings = { a = 1, b = 1, c = 1 }", ""), game("settings = { b = true, c = 1 }", "")
	before.Set = []string{"game.a=2", "game.b=2", "game.c=2"}
	after.Save = saveOf(t, world(t, before))
	app := world(t, after)
	requireText(t, app.Warnings(), `x.sav: warning: its setting "game.a=2" is dropped`, `"game.b=2" is dropped`)
	if got := fmt.Sprint(app.Game().Mods[0].Settings); got != "map[b:true c:2]" {
		t.Errorf("the settings are %s", got)
	}
	after.Save = saveOf(t, app)
	if len(world(t, after).Warnings()) > 0 {
		t.Error("the next save still has them")
	}
}

func BenchmarkHundredThousandEntities(b *testing.B) {
	o := game(`entity.E.components = ["Transform", "Velocity", "Color"]
		[[spawn]]
		entity = "E"
		count = 100000
		set.Transform = { PosX = { min = 0, max = 9 }, PosY = { min = 0, max = 9 }, PosZ = { min = 0, max = 9 } }
		set.Velocity = { VelX = { min = 0, max = 9 }, VelY = { min = 0, max = 9 }, VelZ = { min = 0, max = 9 } }`, "")
	app := world(b, o)
	file := saveBytes(b, app)
	b.Run("save", func(b *testing.B) {
		for b.Loop() {
			must(b, app.Save(io.Discard))
		}
		b.ReportMetric(float64(len(file)), "bytes")
	})
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			var err error
			o.Save, err = framework.ReadSave(bytes.NewReader(file), "x.sav")
			must(b, err)
			loaded, err := framework.New(o)
			must(b, err)
			must(b, loaded.Close())
		}
	})
	b.Run("checksum", func(b *testing.B) {
		for b.Loop() {
			app.Checksum()
		}
	})
}
