package tag

import (
	"strings"
	"testing"
)

const sound = "\xff\xfbsound"

func ape(flags string) string {
	return "APETAGEX\xd0\x07\x00\x00\x24\x00\x00\x00\x01\x00\x00\x00\x00\x00\x00" + flags + strings.Repeat("\x00", 8)
}

var (
	id3v1 = "TAG" + strings.Repeat("x", 125)

	tags = map[string]struct {
		bytes          string
		before, behind bool // Where it can be recognised.
	}{
		"ID3v1":             {id3v1, true, true},
		"enhanced ID3v1":    {"TAG+" + strings.Repeat("x", 223) + id3v1, true, true},
		"ID3v2":             {"ID3\x03\x00\x00\x00\x00\x01\x01" + strings.Repeat("x", 129), true, false},
		"ID3v2 with footer": {"ID3\x04\x00\x10\x00\x00\x00\x01x3DI\x04\x00\x10\x00\x00\x00\x01", true, true},
		"APE":               {ape("\xa0") + "item" + ape("\x80"), true, true},
		"APE, no header":    {"item" + ape("\x00"), false, true},
		"Lyrics3":           {"LYRICSBEGINla000013LYRICS200" + id3v1, false, true},
		"padding":           {"\x00\x00\x00", true, false},
	}
)

func TestTagsAreFound(t *testing.T) {
	for name, c := range tags {
		if got := Skip([]byte(c.bytes+c.bytes+sound), 0); c.before && got != 2*len(c.bytes) {
			t.Errorf("%s: Skip gave %d, want %d", name, got, 2*len(c.bytes))
		}
		if got := Trailer([]byte(sound + c.bytes + c.bytes)); c.behind && got != len(sound) {
			t.Errorf("%s: Trailer gave %d, want %d", name, got, len(sound))
		}
	}
}

func FuzzOffsets(f *testing.F) {
	for _, c := range tags {
		f.Add([]byte(c.bytes))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if from, to := Skip(file, 0), Trailer(file); min(from, to) < 0 || max(from, to) > len(file) {
			t.Fatalf("got %d and %d in %d bytes", from, to, len(file))
		}
	})
}
