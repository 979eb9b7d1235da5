package inspector_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/inspector"
)

func TestScrubbingShowsThePastAndReturns(t *testing.T) {
	const manifest = `mod.name = "m"
engine.tick_rate = 4
entity.Car = { extends = "EPlayer", systems = ["integrate"], defaults.Velocity.VelX = 4 }
spawn = [{ entity = "Car" }]`
	app, err := framework.New(framework.Options{Mods: []string{"m"}, Bundled: fstest.MapFS{"m/mod.toml": {Data: []byte(manifest)}}})
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close() //nolint:errcheck // Nothing is written.
	reader, in := app.Store().Reader(), inspector.Inspector{Selected: 1}
	in.Attach(app)
	if err := app.Run(t.Context(), framework.Pace{Ticks: 20}); err != nil {
		t.Fatal(err)
	}
	present := app.Checksum()
	for _, step := range []struct {
		ticks, tick int
		title       string
	}{{-1, 19, "Held, 1 back"}, {-99, 14, "Held, 6 back"}, {-1, 14, "Held, 6 back"}, {2, 16, "Held, 4 back"}, {99, 20, "Held ["}} {
		if err := in.Scrub(step.ticks); err != nil {
			t.Fatal(err)
		}
		report := fmt.Sprint(in.Report())
		for _, want := range []string{step.title, fmt.Sprintf("{PosX %d 0}", step.tick), `{Mesh "cube" 0}`, "Car.integrate", "256 of 131072", "of 250.000"} {
			if !strings.Contains(report, want) || int(reader.Pin().Tick()) != step.tick {
				t.Fatalf("after %+d the reader has tick %d, and %q is wanted in %s", step.ticks, reader.Pin().Tick(), want, report)
			}
		}
	}
	if app.Checksum() != present {
		t.Error("scrubbing changed the present")
	}
}

func TestZonesAreTimedWhileReportsAreShown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		app, err := framework.New(framework.Options{
			Mods: []string{"m"}, Bundled: fstest.MapFS{"m/mod.toml": {Data: []byte("mod.name = 'm'\nengine.tick_rate = 2")}},
		})
		if err != nil {
			t.Fatal(err)
		}
		defer app.Close() //nolint:errcheck // Nothing is written.
		zone, in := app.NewZone("main:draw", "m"), inspector.Inspector{}
		in.Attach(app)
		if app.MeasuringZones() {
			t.Error("zones are timed before any report")
		}
		report := fmt.Sprint(in.Report())
		for range 2 {
			outer := zone.Enter()
			time.Sleep(50 * time.Millisecond) // The clock is synctest's.
			outer.Resume()
			if err := app.Step(); err != nil {
				t.Fatal(err)
			}
			report = fmt.Sprint(in.Report())
		}
		if !strings.Contains(report, "{main:draw 50.000 ms 0.1}") || !strings.Contains(report, "{m 50.000 ms 0.1}") {
			t.Errorf("the zone or its mod is missing from %s", report)
		}
		in.Hide()
		if app.MeasuringZones() {
			t.Error("zones are still timed")
		}
	})
}
