package audio

import (
	"math"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/preferences"
	"github.com/tnxrun/tnx/scripting"
)

// startOrdinary takes the bodies of the main and the client script's update, in a mod with api 2.
func startOrdinary(t *testing.T, store *preferences.Store, update, client string) *game {
	t.Helper()
	script := func(body string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(`local sound = tnx.sound; return { update = function(self) local tick = tnx.tick; ` + body + ` end }`)}
	}
	g := &game{t: t, mixer: &Mixer{}}
	var err error
	g.App, err = framework.New(framework.Options{Mods: []string{"game"}, Bundled: fstest.MapFS{
		"game/mod.toml": {Data: []byte(`mod = { name = "game", api = 2, main = "main.lua", client = "client.lua" }`)},
		"game/flat.wav": files["game/flat.wav"], "game/ramp.wav": files["game/ramp.wav"], "game/main.lua": script(update), "game/client.lua": script(client),
	}, Plugins: []framework.Plugin{&Plugin{Mixer: g.mixer}, &preferences.Plugin{Store: store}, g, &scripting.Plugin{}}})
	must(t, err)
	t.Cleanup(func() { must(t, g.Close()) })
	return g
}

// spans is the length of a span in Lua, for a fade to be a multiple of.
const spans = " * 512 / 48000"

func TestFadesAndChanges(t *testing.T) {
	for _, loop := range []string{"true", "false"} {
		g := startOrdinary(t, nil, `
			if tick == 1 then self.s = sound.play("flat.wav", { loop = `+loop+`, fade = 2`+spans+` }) end
			if tick == 2 then sound.set(self.s, { volume = 3, fade = 2`+spans+` }); sound.set(self.s, { pitch = 1.1 }) end
			if tick == 3 then sound.set(self.s, { volume = 3, pan = 0.5 }) end
			if tick == 4 then sound.stop(self.s, { fade = 3`+spans+` }) end`, "")
		g.step(1).expect("fading in", flat/2)
		g.expect("faded in", flat)
		g.step(1).expect("turning up", 2*flat)
		g.step(1).expect("turned up and panned", 1.5*flat)
		g.step(1).expect("fading out", flat)
		must(t, g.Redo(0))
		g.expect("redone", flat/2)
		g.expect("faded out", 0)
	}
}

func TestAChangeInTheTickOfItsPlayStartsFromThere(t *testing.T) {
	for _, loop := range []string{"true", "false"} {
		g := startOrdinary(t, nil, `if tick == 1 then sound.set(sound.play("flat.wav", { loop = `+loop+`, volume = 3 }), { volume = 1, fade = 2`+spans+` }) end`, "")
		g.step(1).expect("on its way", 2*flat)
		g.expect("there", flat)
	}
}

func TestALoopGoesOnWhenItsChangesAreRolledBack(t *testing.T) {
	g := startOrdinary(t, nil, `
		if tick == 1 then self.s = sound.play("ramp.wav", { loop = true }) end
		if tnx.pressed() then self.spared = true end
		if tick == 4 and not self.spared then sound.set(self.s, { volume = 0.5 }) end
		if tick == 5 and not self.spared then sound.stop(self.s, { fade = 4`+spans+` }) end`, "")
	g.step(4).expect("turned down", ramp(span-1)/2)
	g.step(1).expect("fading out", ramp(2*span-1)/2*0.75)
	g.press(2)
	g.expect("taken back", ramp(3*span-1))
}

func TestBusVolumesAreKeptAndNotSimulated(t *testing.T) {
	const update = `if tick == 1 then sound.play("flat.wav", { bus = "music" }); sound.play("flat.wav") end`
	store := &preferences.Store{Dir: t.TempDir()}
	g := startOrdinary(t, store, update, `sound.set_volume("music", 0.5); sound.set_volume("master", 0.25); sound.set_volume("effects", 7)`)
	g.step(1).expect("chosen", 1.5*flat/4)
	next := startOrdinary(t, store, update, `assert(sound.volume("music") == 0.5 and not pcall(sound.volume, "musi" .. "k"))`)
	next.step(1).expect("kept", 1.5*flat/4)
	if loud := startOrdinary(t, nil, update, "").step(1); loud.Checksum() != g.Checksum() {
		t.Error("the volumes are in the checksum")
	}
}

func TestEffectsDoNotCrowdOutMusic(t *testing.T) {
	g := startOrdinary(t, nil, `if tick == 1 then sound.play("flat.wav", { bus = "music" }) end; sound.play("flat.wav", { volume = 0 })`, "")
	g.step(2*maxShots).expect("among many", flat)
}

func TestALongSoundLoopsWithoutAGap(t *testing.T) {
	const frames = 1<<19 + 1000
	sample := func(i int) float64 { return float64(i%9973) / (1 << 15) }
	c, size, err := decode(wave(SampleRate, 2, frames, sample))
	must(t, err)
	if c.stream == nil || size > 4*frames+5*pageFrames {
		t.Fatalf("it takes %d bytes, and is not streamed", size)
	}
	g := &game{t: t, mixer: &Mixer{}}
	g.mixer.setLoops([]sound{{cue: cue{knobs: [knobCount]float64{1, 2.5}, loop: true}, clip: c}}, nil, false)
	for i, got := range g.listen(frames / 2) {
		at := i * 5 / 2
		want := sample(at % frames * 2)
		if i%2 == 1 {
			want = (want + sample((at+1)%frames*2)) / 2
		}
		if math.Abs(float64(got[0])-want) > 1e-6 {
			t.Fatalf("frame %d is %v, want %v", i, got[0], want)
		}
	}
}
