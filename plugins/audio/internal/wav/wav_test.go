package wav

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/plugins/audio/internal/pcm"
)

// exports has the channels of each file that sox wrote.
var exports = []struct {
	name     string
	channels int
}{{"u8", 1}, {"s16", 2}, {"s24", 1}, {"s32", 2}, {"f32", 1}, {"f64", 2}, {"surround", 6}, {"piped", 1}}

func read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name + ".wav")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestExportsOfSox(t *testing.T) {
	for _, c := range exports {
		s, err := Decode(read(t, c.name), 40*c.channels)
		if err != nil || s.Rate != 8000 || s.Channels != c.channels || len(s.Samples) != 40*c.channels {
			t.Fatalf("%s: got %d samples in %d channels at %d Hz, and %v", c.name, len(s.Samples), s.Channels, s.Rate, err)
		}
		tolerance := 1.5
		if c.name == "u8" {
			tolerance = 128
		}
		for i, got := range s.Samples {
			if want := 16384 * math.Sin(float64(i/c.channels)*math.Pi/4); math.Abs(float64(got)-want) > tolerance {
				t.Fatalf("%s: sample %d is %d, want %.0f", c.name, i, got, want)
			}
		}
		if _, err := Decode(read(t, c.name), 40*c.channels-1); !errors.Is(err, pcm.ErrTooLong) {
			t.Errorf("%s: got %v with one sample too many", c.name, err)
		}
	}
}

const (
	riff    = "RIFF\x00\x00\x00\x00WAVE"
	mono16  = "fmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x80\x3e\x00\x00\x02\x00\x10\x00"
	pair    = "data\x04\x00\x00\x00\x01\x00\xff\xff"
	unsized = "data\xff\xff\xff\xff\x01\x00\xff\xff"
)

// rf64 returns the start of a file, given the one byte of its data's length.
func rf64(length string) string {
	return "RF64\xff\xff\xff\xffWAVEds64\x1c\x00\x00\x00" + strings.Repeat("\x00", 8) + length + strings.Repeat("\x00", 19)
}

// altered returns a file of two samples, with bytes replaced from an offset in the fmt chunk's content.
func altered(at int, with string) string {
	return riff + mono16[:8+at] + with + mono16[8+at+len(with):] + pair
}

func TestUnusualLayouts(t *testing.T) {
	for name, file := range map[string]string{
		"odd chunk":        riff + "JUNK\x03\x00\x00\x00abc\x00" + mono16 + pair,
		"data first":       riff + pair + mono16,
		"trailing chunk":   riff + mono16 + pair + "LIST\xff\x00\x00\x00cut",
		"length 0":         riff + mono16 + "data\x00\x00\x00\x00\x01\x00\xff\xff",
		"length -1":        riff + mono16 + "data\xff\xff\xff\xff\x01\x00\xff\xff\x07",
		"unpadded chunk":   riff + "JUNK\x03\x00\x00\x00abc" + mono16 + pair,
		"RF64":             rf64("\x04") + mono16 + unsized + "LIST\x00\x00\x00\x00",
		"piped RF64":       rf64("\x00") + mono16 + unsized,
		"a large tag":      riff + mono16 + pair + "ID3\x03\x00\x00\x00\x00\x20\x00" + strings.Repeat("x", 4096),
		"a tag in a chunk": riff + mono16 + pair + "ID3 \x00\x80\x00\x00ID3" + strings.Repeat("x", 0x8000-3),
		"12 bits":          altered(14, "\x0c"),
	} {
		if s, err := Decode([]byte(file), 10); err != nil || s.Loss != nil || !slices.Equal(s.Samples, []int16{1, -1}) {
			t.Errorf("%s: got %v and %v", name, s, err)
		}
	}
}

func TestSoundAfterTheDataIsReported(t *testing.T) {
	samples := strings.Repeat("\x12\x34", 2000)
	for name, more := range map[string]string{
		"an understated length": samples,
		"a second file":         "RIFF\xa0\x0f\x00\x00" + samples,
		"a second data chunk":   "data\xa0\x0f\x00\x00" + samples,
	} {
		s, err := Decode([]byte(riff+mono16+pair+more), 10)
		if err != nil || len(s.Samples) != 2 || s.Loss == nil || !strings.HasSuffix(s.Loss.Error(), "something else at byte 48") {
			t.Errorf("%s: got %v and %v", name, s, err)
		}
	}
}

func TestFloatsOutOfRange(t *testing.T) {
	for v, want := range map[float64]int16{1: 32767, -7: -32768, math.Inf(1): 32767, math.NaN(): 0} {
		if got := quantise(v); got != want {
			t.Errorf("%v became %d, want %d", v, got, want)
		}
	}
}

func TestFaults(t *testing.T) {
	for want, file := range map[string]string{
		"does not start":       "RIFF\x00\x00\x00\x00AVI ",
		"no fmt chunk":         riff + pair,
		"no data chunk":        riff + mono16,
		"cut short":            riff + mono16 + pair[:10],
		"has only 16 bytes":    altered(0, "\xfe\xff"),
		"encoding 0x99":        altered(0, "\x99"),
		"samples have 16 bits": altered(0, "\x03"),
		"0 channels":           altered(2, "\x00"),
		"at 0 Hz":              altered(4, "\x00\x00"),
		"frames have 3 bytes":  altered(12, "\x03"),
		"compressed as GSM":    altered(0, "\x31"),
		"8 in mu-law":          altered(0, "\x07"),
		"4 in ADPCM":           altered(0, "\x11"),
		"no MP3 frames":        altered(0, "\x55"),
	} {
		if _, err := Decode([]byte(file), 10); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDamagedFilesGiveAnErrorOrWholeFrames(t *testing.T) {
	const tries, limit = 5000, 300
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range exports {
		whole, refused := read(t, c.name), 0
		for range tries {
			data := slices.Clone(whole)
			for range 1 + random.IntN(3) {
				data[random.IntN(80)] = []byte{0, 0xFF, byte(random.Uint32())}[random.IntN(3)]
			}
			if random.IntN(4) == 0 {
				data = slices.Clip(data[:random.IntN(len(data))])
			}
			if s, err := Decode(data, limit); err != nil {
				refused++
			} else if s.Rate < 1 || s.Channels < 1 || len(s.Samples) > limit || len(s.Samples)%s.Channels != 0 {
				t.Fatalf("%x gave %d samples in %d channels at %d Hz", data, len(s.Samples), s.Channels, s.Rate)
			}
		}
		if refused == 0 || refused == tries {
			t.Errorf("%s: %d of %d were refused", c.name, refused, tries)
		}
	}
}
