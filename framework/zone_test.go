package framework_test

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tnxrun/tnx/framework"
)

// These tests run on synctest's clock, which moves only in a sleep.

func spend(z *framework.Zone, d time.Duration, inside func()) {
	defer z.Enter().Resume()
	time.Sleep(d)
	if inside != nil {
		inside()
	}
}

func TestAZoneTakesItsTimeFromWhatEnteredIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var outer, inner *framework.Zone
		app := start(t, "", func(r *framework.Registry) {
			r.OnLoad(func(app *framework.App) error {
				app.MeasureZones()
				outer, inner = app.NewZone("outer", "a"), app.NewZone("inner", "b")
				app.NewZone("never entered", "a")
				return nil
			})
			r.OnStart(func(*framework.App) error { spend(outer, time.Hour, nil); return nil })
			r.System(framework.System{Name: "work", Run: func(*framework.App) error {
				spend(outer, 10, func() {
					spend(inner, 100, func() { spend(inner, 100, nil) })
					time.Sleep(10 * time.Nanosecond)
				})
				time.Sleep(time.Nanosecond)
				return nil
			}})
			r.OnPublish(func(*framework.App) error {
				spend(outer, 1000, nil)
				time.Sleep(5000 * time.Nanosecond) // This belongs to no row.
				return nil
			})
		})
		must(t, app.Run(t.Context(), framework.Pace{Ticks: 2}))
		spend(inner, 7, func() {
			must(t, app.Step())
			must(t, app.Redo(1))
			time.Sleep(7 * time.Nanosecond)
		})
		stats := app.Stats()
		want := []framework.ZoneTime{
			{Name: "outer", Owner: "a", Calls: 6, Total: 3 * 1020},
			{Name: "inner", Owner: "b", Calls: 6, Total: 3 * 200},
			{Name: "inner", Owner: "b", BetweenTicks: true, Calls: 1, Total: 14},
		}
		if !slices.Equal(stats.Zones, want) || stats.Systems[0].Total != 3 || stats.Total != 3*6221 {
			t.Errorf("got %+v", stats)
		}
	})
}

func TestZonesAreTimedOnlyWhileSomeoneAsks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var zone *framework.Zone
		app := start(t, "", func(r *framework.Registry) {
			r.System(framework.System{Name: "work", Run: func(*framework.App) error { spend(zone, 1, nil); return nil }})
		})
		zone = app.NewZone("zone", "test")
		must(t, app.Step())
		first, second := app.MeasureZones(), app.MeasureZones()
		first()
		first()
		must(t, app.Step())
		second()
		must(t, app.Step())
		stats := app.Stats()
		if want := []framework.ZoneTime{{Name: "zone", Owner: "test", Calls: 1, Total: 1}}; !slices.Equal(stats.Zones, want) || stats.Systems[0].Total != 2 {
			t.Errorf("got %+v", stats)
		}
	})
}

func TestAFailedTickIsNotCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var zone *framework.Zone
		app := start(t, "", func(r *framework.Registry) {
			r.System(framework.System{Name: "work", Run: func(app *framework.App) error {
				spend(zone, 10, nil)
				time.Sleep(time.Nanosecond)
				if app.Tick() == 2 {
					return errors.New("broken")
				}
				return nil
			}})
		})
		zone = app.NewZone("zone", "test")
		app.MeasureZones()
		if app.Run(t.Context(), framework.Pace{Ticks: 2}) == nil {
			t.Fatal("no tick failed")
		}
		if stats := app.Stats(); stats.Zones[0].Total != 10 || stats.Systems[0].Total != 1 {
			t.Errorf("got %+v", stats)
		}
	})
}
