package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/scripting"
	"github.com/tnxrun/tnx/storage"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wave returns a 16-bit WAV file, given each sample from -1 to 1 by its index.
func wave(rate, channels, frames int, sample func(i int) float64) []byte {
	data, _ := binary.Append([]byte("RIFF\x00\x00\x00\x00WAVEfmt "), binary.LittleEndian,
		[]uint32{16, uint32(channels)<<16 | 1, uint32(rate), uint32(2 * rate * channels), 16<<16 | uint32(2*channels)})
	data = append(data, "data\xff\xff\xff\xff"...)
	for i := range frames * channels {
		data = binary.LittleEndian.AppendUint16(data, uint16(int16(sample(i)*(1<<15))))
	}
	return data
}

// The level of flat.wav counts its voices, and that of ramp.wav is its position.
const flat = 1.0 / 64

func ramp(frame int) float64 { return float64(frame) / (1 << 15) }

var files = fstest.MapFS{
	"game/flat.wav": {Data: wave(SampleRate, 1, 9600, func(int) float64 { return flat })},
	"game/ramp.wav": {Data: wave(SampleRate, 1, 9600, ramp)},
	"game/tone.wav": {Data: wave(11025, 1, 11025, func(i int) float64 { return math.Sin(float64(i)*2*math.Pi*441/11025) / 2 })},
	"game/left.wav": {Data: wave(SampleRate, 6, 9600, func(i int) float64 { return []float64{0.5, 0, 0.25, 0, 0, 0}[i%6] })},
	"game/mod.toml": {Data: []byte(`
		mod = { name = "game", main = "main.lua" }
		spawn = [{ entity = "EPoint", scene = "next" }]
		entity.Spark = { components = ["CColor"], script = "spark.lua" }`)},
	"game/spark.lua": {Data: []byte(`return { on_spawn = function()
		tnx.sound.play("flat.wav", { loop = true })
		tnx.sound.stop(tnx.sound.play("flat.wav"))
	end }`)},
}

// A game runs a main script, which can read an input with pressed() and fail with broken().
type game struct {
	*framework.App
	t      *testing.T
	mixer  *Mixer
	broken bool
}

func (*game) Name() string { return "test" }

func (g *game) Build(r *framework.Registry) error {
	r.Control(framework.Control{Name: "test:key", Max: 1})
	r.Function(framework.Function{Name: "pressed", Run: func(c framework.Call) (state.Value, error) {
		return state.Bool(c.App.Input(c.App.Tick(), 1)["test:key"] == 1), nil
	}})
	r.Function(framework.Function{Name: "broken", Run: func(framework.Call) (state.Value, error) {
		if g.broken {
			return state.Value{}, errors.New("broken")
		}
		return state.Value{}, nil
	}})
	return nil
}

// start takes the body of update.
func start(t *testing.T, m *Mixer, update string, from *framework.Save) *game {
	t.Helper()
	return startWith(t, m, update, framework.Options{Save: from})
}

func startWith(t *testing.T, m *Mixer, update string, o framework.Options) *game {
	t.Helper()
	mods := maps.Clone(files)
	mods["game/main.lua"] = &fstest.MapFile{Data: []byte(`local play, stop = tnx.sound.play, tnx.sound.stop
		return { update = function(self) local tick = tnx.tick; ` + update + ` end }`)}
	g := &game{t: t, mixer: m}
	var err error
	g.App, err = framework.New(framework.Options{
		Mods: []string{"game"}, Bundled: mods, Set: []string{"workers=1"}, Save: o.Save, Online: o.Online,
		Plugins: []framework.Plugin{&scripting.Plugin{}, &Plugin{Mixer: m}, g},
	})
	must(t, err)
	t.Cleanup(func() { must(t, g.Close()) })
	must(t, g.Start())
	return g
}

func (g *game) step(ticks int) *game {
	g.t.Helper()
	for range ticks {
		must(g.t, g.Step())
	}
	return g
}

// press holds the key for one tick, and resimulates.
func (g *game) press(tick storage.Tick) {
	g.t.Helper()
	must(g.t, g.SetInput(tick, 1, framework.Controls{"test:key": 1}))
	must(g.t, g.SetInput(tick+1, 1, nil))
	must(g.t, g.Resimulate())
}

func (g *game) save() *framework.Save {
	g.t.Helper()
	var data bytes.Buffer
	must(g.t, g.Save(&data))
	save, err := framework.ReadSave(&data, "save")
	must(g.t, err)
	return save
}

func (g *game) listen(frames int) [][2]float32 {
	g.t.Helper()
	out := make([][2]float32, frames)
	must(g.t, binary.Read(g.mixer, binary.LittleEndian, out))
	return out
}

// span is whole blocks, and outlasts a fade.
const span = 4 * blockFrames

// expect listens for a span, and checks the level on the left at its end.
func (g *game) expect(when string, want float64) {
	g.t.Helper()
	if got := float64(g.listen(span)[span-1][0]); math.Abs(got-want) > 1e-6 {
		g.t.Errorf("%s: the level is %v, want %v", when, got, want)
	}
}
