package render

import (
	"image/color"
	"math"
	"strconv"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
)

func TestHexColors(t *testing.T) {
	for text, want := range map[string]color.NRGBA{
		"#1aF": {0x11, 0xaa, 0xff, 0xff}, "#1aF0": {0x11, 0xaa, 0xff, 0},
		"#09afAF": {0x09, 0xaf, 0xaf, 0xff}, "#09afAF80": {0x09, 0xaf, 0xaf, 0x80},
	} {
		if got, ok := hexColor(text); !ok || got != want {
			t.Errorf("%s is %v, %v; want %v", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "#", "#12", "123", "1234", "#12345", "#1234567", "#123456789", "#12g", "#1/3", "#12:", "#@23", "#12é"} {
		if got, ok := hexColor(text); ok {
			t.Errorf("%q is %v", text, got)
		}
	}
}

func TestNumbersAreWrittenWithFourteenDigits(t *testing.T) {
	for _, n := range []float64{0, -7, 1e5, 0.5, 1e14 - 1, 1e14, -1e14, 1e300, math.Inf(1), math.NaN()} {
		if got, want := numberText(n), strconv.FormatFloat(n, 'g', 14, 64); got != want {
			t.Errorf("%v is written as %s, want %s", n, got, want)
		}
	}
}

// BenchmarkHUD calls the script functions as a draw hook with a thousand health bars would.
func BenchmarkHUD(b *testing.B) {
	p := &Plugin{}
	app, err := framework.New(framework.Options{
		Mods: []string{"game"}, Plugins: []framework.Plugin{p},
		Bundled: fstest.MapFS{"game/mod.toml": {Data: []byte(`mod.name = "game"`)}},
	})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() {
		if err := app.Close(); err != nil {
			b.Error(err)
		}
	})
	var journal state.Journal
	table := func(pairs ...state.Value) state.Value {
		t := journal.NewTable()
		for i := 0; i < len(pairs); i += 2 {
			t.Set(pairs[i], pairs[i+1])
		}
		return t.Value()
	}
	s, n := state.String, state.Number
	for _, c := range []struct {
		name, function string
		args           []state.Value
	}{
		{"rect", "hud.rect", []state.Value{n(1), n(2), n(30), n(4), table(s("color"), s("#ff4040"))}},
		{"rect with channels", "hud.rect", []state.Value{n(1), n(2), n(30), n(4), table(s("color"), table(n(1), n(1), n(2), n(0.5), n(3), n(0)))}},
		{"text", "hud.text", []state.Value{s("Creep 57/60"), n(1), n(2), table(s("color"), s("#fff"), s("size"), n(12), s("anchor"), s("center"))}},
		{"number", "hud.text", []state.Value{n(57), n(1), n(2)}},
		{"project", "hud.project", []state.Value{n(0), n(0), n(0)}},
	} {
		b.Run(c.name, func(b *testing.B) {
			const items = 1000
			var run func(framework.Call) (state.Value, error)
			for _, f := range app.Functions() {
				if f.Name == c.function {
					run = f.Run
				}
			}
			b.ReportAllocs()
			for b.Loop() {
				p.beginHUD()
				for range items {
					if _, err := run(framework.Call{App: app, Args: c.args, ReadOnly: true, Scratch: &journal}); err != nil {
						b.Fatal(err)
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*items), "ns/call")
		})
	}
}
