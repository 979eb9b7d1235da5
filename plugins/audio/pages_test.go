package audio

import (
	"bytes"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/audio/internal/pcm"
	"github.com/tnxrun/tnx/scripting"
)

// Files that are joined end to end make a long one, any stretch of which must be that of the short one.
func TestAnyStretchOfAStreamIsThatOfTheWhole(t *testing.T) {
	for _, name := range []string{"vorbis/testdata/stereo.ogg", "vorbis/testdata/cut.ogg", "mp3/testdata/mpeg1.mp3", "mp3/testdata/mpeg2.mp3"} {
		file, err := os.ReadFile("internal/" + name)
		must(t, err)
		whole, err := decodeByContent(file)
		must(t, err)
		long, err := decodeByContent(bytes.Repeat(file, pcm.MaxWhole/len(whole.Samples)+1))
		must(t, err)
		random, frames := rand.New(rand.NewPCG(1, 2)), len(whole.Samples)/whole.Channels
		for range 10 {
			from, n := random.IntN(10*frames), random.IntN(frames)
			got, err := long.Stream.Read(int64(from), n)
			if want := slices.Repeat(whole.Samples, 2)[from%frames*whole.Channels:][:n*whole.Channels]; err != nil || !slices.Equal(got.Samples, want) {
				t.Fatalf("%s: %d frames from %d differ (%v)", name, n, from, err)
			}
		}
	}
}

func TestOnlyAThoroughLoadFindsLateDamage(t *testing.T) {
	const blockSize, blocks = 1024, 600
	file := wave(SampleRate, 1, blockSize*blocks/2, func(int) float64 { return 0 })
	file[20], file[32], file[33], file[34] = 0x11, 0, blockSize>>8, 4 // It becomes IMA ADPCM.
	load := func(thorough bool) error {
		app, err := framework.New(framework.Options{
			Mods: []string{"game"}, Plugins: []framework.Plugin{&Plugin{Thorough: thorough}, &scripting.Plugin{}},
			Bundled: fstest.MapFS{
				"game/mod.toml": {Data: []byte(`mod = { name = "game", main = "main.lua" }`)},
				"game/main.lua": {Data: []byte(`return { on_start = function() tnx.sound.play("long.wav") end }`)},
				"game/long.wav": {Data: file},
			},
		})
		if err != nil {
			return err
		}
		return app.Close()
	}
	must(t, load(true))
	file[len(file)-blockSize+2] = 200
	must(t, load(false))
	if err := load(true); err == nil || !strings.Contains(err.Error(), "its block 599") {
		t.Errorf("got %v", err)
	}
}
