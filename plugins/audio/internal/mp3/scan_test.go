package mp3

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

// The tags hold what looks like the header of a frame.
var (
	id3v2 = "ID3\x03\x00\x00\x00\x00\x00\x04\xff\xfb\x90\x00"
	id3v1 = "TAG" + strings.Repeat("\xff\xfb\x90\x00x", 25)
	ape   = "\xff\xfb\x90\x00APETAGEX\xd0\x07\x00\x00\x24" + strings.Repeat("\x00", 19)
)

// bareFrame is the size of each frame of bare.mp3, which has 15.
const bareFrame = 144

func TestSurroundingsAreIgnored(t *testing.T) {
	file := string(load(t, "mpeg1.mp3"))
	want := mustDecode(t, []byte(file)).Samples
	for name, data := range map[string]string{
		"two tags in front": id3v2 + id3v2 + file,
		"padding":           id3v2 + strings.Repeat("\x00", 5000) + file,
		"a piece of frame":  "\x12\xff\xfb\x90\x00\x34" + file,
		"tags behind":       file + ape + id3v1,
		"a line ending":     file + "\r\n",
	} {
		if !slices.Equal(mustDecode(t, []byte(data)).Samples, want) {
			t.Errorf("%s changes the sound", name)
		}
	}
}

func TestLossesAreReported(t *testing.T) {
	file, bare, junk := load(t, "mpeg1.mp3"), load(t, "bare.mp3"), bytes.Repeat([]byte("x"), 3000)
	for want, data := range map[string][]byte{
		"it is cut short: it should have 5 frames, and has 2":      file[:1000],
		"it is damaged: no frame starts between bytes 720 and 730": slices.Concat(bare[:5*bareFrame], junk[:10], bare[5*bareFrame:]),
		"it has 3000 bytes of something else at byte 0":            slices.Concat(junk, bare),
		"it has 3000 bytes of something else at byte 2160":         slices.Concat(bare, junk),
	} {
		if s, err := Decode(data, room); err != nil || len(s.Samples) == 0 || s.Loss == nil || s.Loss.Error() != want {
			t.Errorf("got %d samples, %v and the loss %v, want %q", len(s.Samples), err, s.Loss, want)
		}
	}
}

// repeated returns three frames that are zeros after their first bytes.
func repeated(start string, size int) []byte {
	return bytes.Repeat(append([]byte(start), make([]byte, size-len(start))...), 3)
}

func TestErrorsNameTheCause(t *testing.T) {
	for want, file := range map[string][]byte{
		"no MP3 frames":                  []byte("la la la"),
		"cut short in its first frame":   load(t, "mpeg1.mp3")[:100],
		"layer I or II":                  repeated("\xff\xfd\x90\x00", 522),
		"free bit rate":                  repeated("\xff\xfb\x00\x00", 500),
		"at 8000 Hz":                     repeated("\xff\xe3\x18\xc0", 72),
		"160 kbit/s":                     repeated("\xff\xe3\xe4\xc0", 960),
		"intensity stereo":               repeated("\xff\xfb\x90\x50", 417),
		"byte 0 claims more data":        repeated("\xff\xfb\x14\xc0\x00\x00\x3f\xfc", 96),
		"the frame at byte 0 is damaged": repeated("\xff\xfb\x14\xc0\x00\x00\x00\x07\xfe", 96), // It has too many lines.
	} {
		if _, err := Decode(file, room); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// go-mp3 indexes past the scale factors of a mixed block in MPEG 2.
func TestPanicOfTheLibraryIsAnError(t *testing.T) {
	side := sideInfo{header: 0xFFF314C0}
	for p := range side.spectra {
		side.set(p.switched, 1)
		side.set(p.window, 2)
		side.set(field{p.window.at + p.window.width, 1}, 1)
	}
	_, err := Decode(repeated("\xff\xf3\x14\xc0"+string(side.bytes[:9]), 24), room)
	if want := "the frame at byte 0 is damaged, or coded in a way that cannot be read"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %q", err, want)
	}
}

func FuzzDecode(f *testing.F) {
	const limit = 20_000
	for name := range fixtures {
		f.Add(load(f, name+".mp3"))
	}
	f.Add(slices.Concat([]byte(id3v2), load(f, "bare.mp3")[:4*bareFrame], []byte(ape+id3v1)))
	f.Add(slices.Concat(repeated("\xff\xf3\x14\xc0", 24), repeated("\xff\xf3\x14\x60", 24)))
	f.Fuzz(func(t *testing.T, file []byte) {
		s, err := Decode(slices.Clip(file), limit)
		if err == nil && (s.Rate < 1 || len(s.Samples) > limit || len(s.Samples)%s.Channels != 0) {
			t.Fatalf("got %d samples in %d channels at %d Hz", len(s.Samples), s.Channels, s.Rate)
		}
	})
}
