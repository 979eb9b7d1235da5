package vorbis

import (
	"encoding/binary"
	"errors"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/plugins/audio/internal/pcm"
)

const room = 1 << 18

// The commands that made these are in testdata/make.sh.
var fixtures = []struct {
	name                   string
	rate, channels, frames int
}{
	{"mono", 8000, 1, 2001},
	{"stereo", 44100, 2, 5001},
	{"surround", 48000, 6, 1501},
	{"cut", 8000, 1, 9999},
	{"handmade", 8000, 2, 1312},
}

func load(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func loadPackets(t testing.TB, name string) []packet {
	t.Helper()
	packets, err := newChain(load(t, name+".ogg")).next()
	if err != nil {
		t.Fatal(err)
	}
	return packets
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
	const stride = 7
	for _, f := range fixtures {
		t.Run(f.name, func(t *testing.T) {
			s, reference := mustDecode(t, load(t, f.name+".ogg")), load(t, f.name+".pcm")
			if s.Rate != f.rate || s.Channels != f.channels || len(s.Samples) != f.frames*f.channels {
				t.Fatalf("got %d Hz, %d channels and %d samples, want %v", s.Rate, s.Channels, len(s.Samples), f)
			}
			for i := range (f.frames + stride - 1) / stride * f.channels {
				at := i/f.channels*stride*f.channels + i%f.channels
				got, want := int(s.Samples[at]), int(int16(binary.LittleEndian.Uint16(reference[2*i:])))
				if got < want-1 || got > want+1 {
					t.Fatalf("sample %d is %d, want %d", at, got, want)
				}
			}
		})
	}
}

func TestLimitIsExact(t *testing.T) {
	for _, f := range fixtures {
		file, n := load(t, f.name+".ogg"), f.frames*f.channels
		if _, err := Decode(file, n); err != nil {
			t.Errorf("%s with just enough room: %v", f.name, err)
		}
		if _, err := Decode(file, n-1); !errors.Is(err, pcm.ErrTooLong) {
			t.Errorf("%s with too little room: got %v", f.name, err)
		}
	}
}

func TestGranulesTrim(t *testing.T) {
	whole := mustDecode(t, ogg(handmade())).Samples
	frames := int64(len(whole) / 2)
	for name, c := range map[string]struct{ shift, last, from, to int64 }{
		"the end":            {0, frames - 5, 0, frames - 5},
		"many blocks":        {0, 400, 0, 400},
		"both ends":          {-300, frames - 305, 300, frames - 5},
		"a late start":       {9000, frames + 8995, 0, frames - 5},
		"an end before it":   {9000, 1, 0, 0},
		"an overstated end":  {0, math.MaxInt64, 0, frames},
		"an end that is not": {0, -1, 0, frames},
	} {
		packets := handmade()
		for i := range packets {
			packets[i].granule += c.shift
			if i < 9 {
				packets[i].granule = -1
			}
		}
		packets[len(packets)-1].granule = c.last
		if got := mustDecode(t, ogg(packets)).Samples; !slices.Equal(got, whole[2*c.from:2*c.to]) {
			t.Errorf("%s: got %d frames, want those from %d to %d", name, len(got)/2, c.from, c.to)
		}
	}
}

func TestSurroundingsAreIgnored(t *testing.T) {
	file, packets := load(t, "mono.ogg"), loadPackets(t, "mono")
	ours, video := paginate(1, packets), paginate(2, []packet{{data: []byte("\x80theora")}, {}})
	skeleton := paginate(3, []packet{{data: []byte("fishead\x00")}, {}})
	art := slices.Clone(packets)
	art[1].data = slices.Concat(art[1].data, make([]byte, 300_000))
	want := mustDecode(t, file).Samples
	for name, data := range map[string][]byte{
		"a leading tag":          slices.Concat([]byte("ID3\x03\x00\x00\x00\x00\x00\x04OggS"), file),
		"a line ending":          slices.Concat(file, []byte("\r\n")),
		"a skeleton":             slices.Concat(skeleton[0], ours[0], ours[1], ours[2], skeleton[1], slices.Concat(ours[3:]...)),
		"video that outlasts it": slices.Concat(video[0], slices.Concat(ours...), video[1]),
		"no end flag":            endless(packets),
		"no end flag and a tag":  slices.Concat(endless(packets), []byte("TAG"), make([]byte, 125)),
		"a trailing tag":         slices.Concat(file, []byte("TAG")),
		"video":                  slices.Concat(video[0], ours[0], video[1], slices.Concat(ours[1:]...)),
		"cover art":              ogg(art),
		"an empty packet":        ogg(slices.Insert(packets, 5, packet{granule: -1})),
	} {
		if !slices.Equal(mustDecode(t, data).Samples, want) {
			t.Errorf("%s changes the sound", name)
		}
	}
}
