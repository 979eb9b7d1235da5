package mp3

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
	"testing"

	gomp3 "github.com/hajimehoshi/go-mp3"

	"github.com/tnxrun/tnx/plugins/audio/internal/pcm"
)

const (
	room          = 1 << 19
	fixtureFrames = 4000
)

// The commands that made these are in testdata/make.sh.
var fixtures = map[string]pcm.Format{
	"mpeg1":  {Rate: 44100, Channels: 2},
	"crc":    {Rate: 48000, Channels: 1},
	"mpeg2":  {Rate: 22050, Channels: 2},
	"mpeg25": {Rate: 11025, Channels: 2},
}

func load(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func mustDecode(t *testing.T, file []byte) pcm.Sound {
	t.Helper()
	s, err := Decode(file, room)
	if err != nil || s.Loss != nil {
		t.Fatal(err, s.Loss)
	}
	return s
}

func TestMatchesReference(t *testing.T) {
	const stride, tolerance = 7, 2
	for name, f := range fixtures {
		s, reference := mustDecode(t, load(t, name+".mp3")), load(t, name+".pcm")
		if s.Format != f || len(s.Samples) != fixtureFrames*f.Channels {
			t.Fatalf("%s: got %d samples as %v", name, len(s.Samples), s.Format)
		}
		for i := range len(reference) / 2 {
			at := i/f.Channels*stride*f.Channels + i%f.Channels
			got, want := int(s.Samples[at]), int(int16(binary.LittleEndian.Uint16(reference[2*i:])))
			if got < want-tolerance || got > want+tolerance {
				t.Errorf("%s: sample %d is %d, want %d", name, at, got, want)
				break
			}
		}
	}
}

func TestLimitIsExact(t *testing.T) {
	file := load(t, "mpeg1.mp3")
	if _, err := Decode(file, 2*fixtureFrames); err != nil {
		t.Errorf("with just enough room: %v", err)
	}
	for _, file := range [][]byte{file, bytes.Repeat(file, 100)} {
		if _, err := Decode(file, 2*fixtureFrames-1); !errors.Is(err, pcm.ErrTooLong) {
			t.Errorf("with too little room: got %v", err)
		}
	}
}

func TestUnstatedSilenceIsTrimmed(t *testing.T) {
	const want, tolerance = 16000, 160 // Coding smears the two edges.
	if got := len(mustDecode(t, load(t, "bare.mp3")).Samples); got < want || got > want+tolerance {
		t.Errorf("got %d samples, want %d", got, want)
	}
}

func TestTrimQuietStopsAtSoundAndAtItsLimits(t *testing.T) {
	for _, c := range []struct{ in, want []int16 }{
		{[]int16{0, 9, 160, 0, -10, 1}, []int16{160, 0, -10}},
		{[]int16{0, 0, 0, -32768, 0, 0, 0, 0}, []int16{0, -32768, 0}},
		{[]int16{0, 0}, []int16{0, 0}},
	} {
		if got := trimQuiet(pcm.Sound{Format: pcm.Format{Channels: 1}, Samples: c.in}, 2, 3).Samples; !slices.Equal(got, c.want) {
			t.Errorf("%v became %v, want %v", c.in, got, c.want)
		}
	}
}

func TestBatchesLeaveNoSeams(t *testing.T) {
	file := bytes.Repeat(load(t, "bare.mp3"), 20)
	tracks, _, err := scan(file, room)
	if err != nil || len(tracks[0].frames) <= 2*batchSize {
		t.Fatal("want a track of three batches:", err)
	}
	got := make([]int16, tracks[0].part().Frames)
	decoder, err := gomp3.NewDecoder(bytes.NewReader(file))
	if err := errors.Join(err, tracks[0].decode(got, 0)); err != nil {
		t.Fatal(err)
	}
	whole, err := io.ReadAll(decoder)
	if err != nil || len(whole) != 4*len(got) {
		t.Fatalf("go-mp3 gave %d bytes for %d samples, and %v", len(whole), len(got), err)
	}
	for i, v := range got {
		if want := int16(binary.LittleEndian.Uint16(whole[4*i:])); v != want {
			t.Fatalf("sample %d is %d, want %d", i, v, want)
		}
	}
}

func TestJoinedFilesHaveNoGap(t *testing.T) {
	file, other := load(t, "mpeg1.mp3"), load(t, "mpeg2.mp3")
	one := mustDecode(t, file).Samples
	s := mustDecode(t, slices.Concat(file, []byte(id3v1+id3v2), file, other))
	if s.Rate != 44100 || len(s.Samples) != 4*len(one) || !slices.Equal(s.Samples[:2*len(one)], slices.Concat(one, one)) {
		t.Errorf("got %d samples at %d Hz", len(s.Samples), s.Rate)
	}
}
