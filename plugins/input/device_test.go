package input_test

import (
	"maps"
	"math/rand/v2"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/input"
)

// held is a device, by the names of what is held.
type held map[string]float64

func (h held) Key(name string) bool      { return h["key "+name] != 0 }
func (h held) Mouse(name string) bool    { return h["mouse "+name] != 0 }
func (h held) Button(name string) bool   { return h["pad "+name] != 0 }
func (h held) Stick(name string) float64 { return h[name] }

func deviceGame(t *testing.T) (*framework.App, *input.Plugin) {
	const manifest = `mod.name = "m"
input.fire = { keys = ["z"], mouse = ["left"], gamepad = ["south"] }
input.steer = { negative.keys = ["a"], positive.keys = ["d"], gamepad = ["left_x"] }`
	plugin := &input.Plugin{}
	app, err := framework.New(framework.Options{Mods: []string{"m"}, Bundled: fstest.MapFS{"m/mod.toml": {Data: []byte(manifest)}}, Plugins: []framework.Plugin{plugin}})
	if err != nil || app.Start() != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = app.Close() })
	return app, plugin
}

func TestReadingADevice(t *testing.T) {
	_, plugin := deviceGame(t)
	for _, c := range []struct {
		held
		want framework.Controls
	}{
		{held{"key left": 1, "left_x": 0.1}, nil},
		{held{"key z": 1, "pad south": 1, "key a": 1, "key d": 1}, framework.Controls{"m:fire": 1}},
		{held{"mouse left": 1, "left_x": -0.575}, framework.Controls{"m:fire": 1, "m:steer": -0.5}},
		{held{"pad south": 1, "key d": 1, "left_x": 1}, framework.Controls{"m:fire": 1, "m:steer": 1}},
	} {
		if got := plugin.Read(c.held); !maps.Equal(got, c.want) {
			t.Errorf("%v gives %v, want %v", c.held, got, c.want)
		}
	}
}

func TestEveryTapGetsItsTick(t *testing.T) {
	app, plugin := deviceGame(t)
	r := rand.New(rand.NewPCG(1, 1))
	var feed input.Feed
	device, taps, presses := held{}, 0, 0
	tick := func() {
		if feed.Give(app, 1) != nil || app.Step() != nil {
			t.Fatal("the tick failed")
		}
		if app.Input(app.Tick(), 1)["m:fire"] > app.Input(app.Tick()-1, 1)["m:fire"] {
			presses++
		}
	}
	for range 500 {
		for range r.IntN(9) {
			device["left_x"] = r.Float64() / 2
			if r.IntN(4) == 0 {
				device["key z"] = 1 - device["key z"]
				taps += int(device["key z"])
			}
			feed.Offer(plugin.Read(device))
		}
		for range r.IntN(5) {
			tick()
		}
	}
	for range 16 {
		tick()
	}
	if presses != taps || taps < 100 || !maps.Equal(app.Input(app.Tick(), 1), plugin.Read(device)) {
		t.Errorf("%d taps gave %d presses, and the input ended as %v", taps, presses, app.Input(app.Tick(), 1))
	}
}

func TestATickThatIsTriedAgainKeepsItsTap(t *testing.T) {
	app, plugin := deviceGame(t)
	var feed input.Feed
	feed.Offer(plugin.Read(held{"key z": 1}))
	feed.Offer(plugin.Read(held{}))
	must(t, feed.Give(app, 1))
	feed.Skip()
	for _, want := range []float64{1, 0} {
		must(t, feed.Give(app, 1))
		must(t, app.Step())
		if got := app.Input(app.Tick(), 1)["m:fire"]; got != want {
			t.Errorf("fire is %v at tick %d", got, app.Tick())
		}
	}
}
