package audio

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rs/zerolog"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/scripting"
)

const id3 = "ID3\x03\x00\x00\x00\x00\x00\x01x"

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// lossyOgg is a whole stream and the start of another.
func lossyOgg(t *testing.T) []byte {
	t.Helper()
	tone := readFile(t, "testdata/tone.ogg")
	return slices.Concat(tone, tone[:100])
}

func TestFormatIsFoundBehindATag(t *testing.T) {
	for path, frames := range map[string]int{
		"testdata/tone.ogg": 4410, "internal/wav/testdata/mu_rf64.wav": 1200, "internal/mp3/testdata/mpeg2.mp3": 4000,
	} {
		for _, before := range []string{"", id3} {
			c, _, err := decode(append([]byte(before), readFile(t, path)...))
			must(t, err)
			if c.frames != frames || c.loss != nil {
				t.Errorf("%s after %q: got %d frames and %v, want %d", path, before, c.frames, c.loss, frames)
			}
		}
	}
}

func TestMP3InsideWAV(t *testing.T) {
	file := append(wave(22050, 2, 0, nil), readFile(t, "internal/mp3/testdata/mpeg2.mp3")...)
	file[20] = 0x55
	c, _, err := decode(file)
	must(t, err)
	if c.frames != 4000 {
		t.Errorf("got %d frames", c.frames)
	}
}

func TestUnreadableFormatsAreNamed(t *testing.T) {
	for file, want := range map[string]string{
		"":                         "it is empty",
		id3:                        "an ID3 tag and nothing after it",
		id3 + "fLaC":               "FLAC",
		id3 + "\xff\xf1\x50\x80":   "AAC",
		"\x00\x00\x00\x1cftypM4A ": "MP4",
		"RIFF\x00\x00\x00\x00AVI ": "AVI",
		"version https://git-lfs.": "Git LFS pointer",
		"\n<!DOCTYPE html>":        "a web page",
		"la la la":                 "not a WAV, Ogg or MP3 file",
	} {
		if _, _, err := decode([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

func TestLossOfAComputedPathIsLoggedOnce(t *testing.T) {
	var log bytes.Buffer
	app, err := framework.New(framework.Options{
		Mods: []string{"game"}, Log: zerolog.New(&log), Plugins: []framework.Plugin{&scripting.Plugin{}, &Plugin{}},
		Bundled: fstest.MapFS{
			"game/mod.toml": {Data: []byte(`mod = { name = "game", main = "main.lua" }`)},
			"game/main.lua": {Data: []byte(`return { update = function() tnx.sound.play(("PART.OGG!"):lower():sub(1, -2)) end }`)},
			"game/part.ogg": {Data: lossyOgg(t)},
		},
	})
	must(t, err)
	defer func() { must(t, app.Close()) }()
	must(t, app.Step())
	must(t, app.Step())
	if strings.Count(log.String(), "in its stream 2") != 1 {
		t.Errorf("the log is %q", &log)
	}
}
