package inspector_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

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
