package wav

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// The commands that made these are in testdata/generate.sh.
var compressed = []struct {
	name             string
	channels, frames int
}{
	{"mu", 1, 1200}, {"a", 1, 1200}, {"ima1", 1, 1200}, {"ima2", 2, 1200}, {"ms1", 1, 1200}, {"ms2", 2, 1200}, {"mu_rf64", 1, 1200},
	{"ms_piped", 2, 1220}, // Nothing says how much of the last block is padding.
}

func TestCompressedMatchesReference(t *testing.T) {
	const stride = 7
	for _, c := range compressed {
		s, err := Decode(read(t, c.name), c.frames*c.channels)
		if err != nil || s.Loss != nil || s.Channels != c.channels || len(s.Samples) != c.frames*c.channels {
			t.Fatalf("%s: got %d samples in %d channels, %v and %v", c.name, len(s.Samples), s.Channels, err, s.Loss)
		}
		reference, err := os.ReadFile("testdata/" + c.name + ".pcm")
		if err != nil {
			t.Fatal(err)
		}
		for i := range c.frames / stride * c.channels {
			at := i/c.channels*stride*c.channels + i%c.channels
			if got, want := s.Samples[at], int16(little.Uint16(reference[2*i:])); got != want {
				t.Fatalf("%s: sample %d is %d, want %d", c.name, at, got, want)
			}
		}
	}
}

func TestDamagedBlocks(t *testing.T) {
	const blockSize = 256
	for name, want := range map[string]string{"ima1": "its block 1 starts at step 99", "ms1": "its block 1 uses predictor 99"} {
		file := read(t, name)
		block := strings.Index(string(file), "data") + 8 + blockSize
		file[block], file[block+2] = 99, 99
		if _, err := Decode(file, 2000); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	const limit = 5000
	for _, c := range compressed {
		f.Add(read(f, c.name))
	}
	for _, c := range exports {
		f.Add(read(f, c.name))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		s, err := Decode(slices.Clip(file), limit)
		if err == nil && (s.Rate < 1 || s.Channels < 1 || len(s.Samples) > limit || len(s.Samples)%s.Channels != 0) {
			t.Fatalf("got %d samples in %d channels at %d Hz", len(s.Samples), s.Channels, s.Rate)
		}
	})
}
