package framework_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// build is a plugin that is only its Build method.
type build func(*framework.Registry)

func (build) Name() string { return "test" }

func (b build) Build(r *framework.Registry) error {
	b(r)
	return nil
}

func load(toml string, plugin build, set ...string) (*framework.App, error) {
	return framework.New(framework.Options{
		Mods: []string{"game"}, Set: set, Plugins: []framework.Plugin{plugin},
		Bundled: fstest.MapFS{"game/mod.toml": {Data: []byte("mod.name = 'game'\n" + toml)}},
	})
}

func start(t testing.TB, toml string, plugin build, set ...string) *framework.App {
	t.Helper()
	app, err := load(toml, plugin, set...)
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	must(t, app.Start())
	return app
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func first(app *framework.App) storage.Entity {
	e, _ := storage.NewCursor(app.Store().Types()).Next()
	return e
}

func TestSystemsRunByPhaseStageAndConstraint(t *testing.T) {
	var ran []string
	app := start(t, "engine.physics_interval = 2", func(r *framework.Registry) {
		for _, s := range []framework.System{
			{Name: "main", Phase: framework.Update, Stage: framework.MainHooks},
			{Name: "b", Phase: framework.Update, After: []string{"c"}},
			{Name: "c", Phase: framework.Update},
			{Name: "a", Phase: framework.Update, Stage: framework.EntityHooks, Before: []string{"c"}},
			{Name: "physics", Phase: framework.Physics},
			{Name: "input", Phase: framework.Input},
		} {
			s.Run = func(*framework.App) error { ran = append(ran, s.Name); return nil }
			r.System(s)
		}
	})
	must(t, app.Run(t.Context(), framework.Pace{Ticks: 2}))
	if got, want := strings.Join(ran, " "), "input a c b main input physics a c b main"; got != want {
		t.Errorf("ran %s, want %s", got, want)
	}
}

func TestImpossibleOrdersAreRefused(t *testing.T) {
	for other, want := range map[string]string{"a": "cycle", "nobody": "nobody, which is not in phase input"} {
		_, err := load("", func(r *framework.Registry) { r.System(framework.System{Name: "a", After: []string{other}}) })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("after %s: got %v, want an error about %q", other, err, want)
		}
	}
}

func TestAFailedTickLeavesNoTrace(t *testing.T) {
	const toml = `
		entity.Ball = { components = ["CTransform", "CVelocity"], systems = ["gravity", "integrate"] }
		spawn = [{ entity = "Ball", count = 3 }]`
	errPlanned, failAt := errors.New("planned"), storage.Tick(3)
	busy := func(r *framework.Registry) {
		r.System(framework.System{Name: "busy", Phase: framework.Update, Run: func(app *framework.App) error {
			app.State("test", false).Set(state.Number(float64(app.Tick())), state.Number(app.Random(false)))
			app.Store().Destroy(first(app))
			if _, err := app.Spawn(app.Definition(first(app).Type()), nil); err != nil || app.Tick() != failAt {
				return err
			}
			return errPlanned
		}})
	}
	app := start(t, toml, busy)
	must(t, app.Run(t.Context(), framework.Pace{Ticks: 2}))
	before := app.Checksum()
	if err := app.Step(); !errors.Is(err, errPlanned) || app.Tick() != 2 || app.Checksum() != before {
		t.Fatalf("after %v the tick is %d and the checksum %x, want 2 and %x", err, app.Tick(), app.Checksum(), before)
	}
	failAt = -1
	unbroken := start(t, toml, busy)
	must(t, errors.Join(app.Run(t.Context(), framework.Pace{Ticks: 3}), unbroken.Run(t.Context(), framework.Pace{Ticks: 5})))
	if app.Checksum() != unbroken.Checksum() || app.Checksum() == before {
		t.Error("carrying on after a failure differs from never failing")
	}
}

func TestBuiltinSystemsFollowMechanics(t *testing.T) {
	const toml = `
		[entity.Top]
		components = ["CTranslation", "CRotation", "CRigidBody", "CVisualTransform"]
		systems = ["gravity", "integrate", "spin", "smooth"]
		defaults.RigidBody = { VelX = 2, AngVelY = 3.14159265 }
		[[spawn]]
		entity = "Top"`
	for _, numeric := range []string{"float", "fixed"} {
		app := start(t, toml, func(*framework.Registry) {}, "numeric="+numeric, "tick_rate=100", "gravity=10", "smooth_rate=10")
		must(t, app.Run(t.Context(), framework.Pace{Ticks: 100}))
		for name, want := range map[string]float64{
			"Translation.PosX": 2, "Translation.PosY": -5.05, "RigidBody.VelY": -10, "Rotation.RotQy": 1, "Rotation.RotQw": 0,
			// It trails by about speed / rate.
			"VisualTransform.PosX": 2 - 0.02/(math.Exp(0.1)-1),
		} {
			component, field, _ := strings.Cut(name, ".")
			proxy, err := framework.Bind[float64](app, component, field)
			must(t, err)
			if got := proxy.Get(first(app)); math.Abs(got-want) > 0.002 {
				t.Errorf("%s: %s is %v, want %v", numeric, name, got, want)
			}
		}
	}
}

// The clock in a synctest bubble is not real, so this times nothing.
func TestRealTimeKeepsItsRateAndGivesUpAStall(t *testing.T) {
	for stall, want := range map[time.Duration]storage.Tick{0: 120, 200 * time.Millisecond: 120, time.Second: 61} {
		synctest.Test(t, func(t *testing.T) {
			app := start(t, "engine.tick_rate = 60", func(*framework.Registry) {})
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second+time.Millisecond)
			defer cancel()
			must(t, app.Run(ctx, framework.Pace{Ticks: -1, RealTime: true, AfterTick: func() {
				if app.Tick() == 30 {
					time.Sleep(stall)
				}
			}}))
			if app.Tick() != want {
				t.Errorf("with a stall of %v, two seconds ran %d ticks, want %d", stall, app.Tick(), want)
			}
		})
	}
}

func TestStatsDescribeWholeTicks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		app := start(t, "", func(r *framework.Registry) {
			r.System(framework.System{Name: "slow", Run: func(app *framework.App) error {
				time.Sleep(time.Duration(app.Tick()) * time.Millisecond)
				return nil
			}})
		})
		must(t, app.Run(t.Context(), framework.Pace{Ticks: 200}))
		s := app.Stats()
		near := func(got time.Duration, ms float64) bool { return math.Abs(got.Seconds()*1000/ms-1) < 0.01 }
		if !near(s.Mean, 100.5) || !near(s.P50, 100) || !near(s.P99, 198) || !near(s.Max, 200) ||
			len(s.Systems) != 1 || s.Systems[0].Total != s.Total || s.Systems[0].Owner != "test" {
			t.Errorf("got %+v", s)
		}
	})
}

func TestEveryPartOfAJoinedErrorIsReported(t *testing.T) {
	_, err := load("", func(r *framework.Registry) {
		r.OnLoad(func(*framework.App) error {
			return errors.Join(diag.List{diag.Warnf(diag.Pos{}, "first")}, diag.Warnf(diag.Pos{}, "second"), errors.New("third"))
		})
	})
	if list, _ := errors.AsType[diag.List](err); len(list) != 3 {
		t.Errorf("got %v", err)
	}
}

func TestAnOnLoadFunctionCanAddAnother(t *testing.T) {
	ran := false
	start(t, "", func(r *framework.Registry) {
		r.OnLoad(func(*framework.App) error {
			r.OnLoad(func(*framework.App) error {
				ran = true
				return nil
			})
			return nil
		})
	})
	if !ran {
		t.Error("it did not run")
	}
}

func TestMisuseOfTheRegistrySaysWhatToDo(t *testing.T) {
	type tag struct{}
	late := func(use build) build {
		return func(r *framework.Registry) { r.OnLoad(func(*framework.App) error { return use.Build(r) }) }
	}
	for want, plugin := range map[string]build{
		"plugin test defines a component": late(func(r *framework.Registry) { framework.Declare[tag](r, "Tag", storage.Temporal) }),
		"plugin test claims a TOML table": late(func(r *framework.Registry) { r.Table("late", nil) }),
		"tag is used too early": func(r *framework.Registry) {
			for range framework.Declare[tag](r, "Tag", storage.Temporal).All() {
				t.Error("there is an entity")
			}
		},
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got the panic %s", got)
				}
			}()
			start(t, "", plugin)
		})
	}
}
