package vorbis

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/plugins/audio/internal/pcm"
)

func TestLinksPlayInTurn(t *testing.T) {
	a, b := load(t, "mono.ogg"), load(t, "cut.ogg")
	want := slices.Concat(mustDecode(t, a).Samples, mustDecode(t, b).Samples, mustDecode(t, a).Samples)
	for name, first := range map[string][]byte{
		"plain":          a,
		"no end flag":    endless(loadPackets(t, "mono")),
		"a tag between":  slices.Concat(a, []byte("TAG"), bytes.Repeat([]byte("x"), 125)),
		"a line between": slices.Concat(a, []byte("\n")),
	} {
		file := slices.Concat(first, b, a)
		if got := mustDecode(t, file).Samples; !slices.Equal(got, want) {
			t.Errorf("%s: got %d samples that are not the %d wanted", name, len(got), len(want))
		}
		if _, err := Decode(file, len(want)-1); !errors.Is(err, pcm.ErrTooLong) {
			t.Errorf("%s with too little room: got %v", name, err)
		}
	}
}

func TestLinksOfDifferentFormats(t *testing.T) {
	mono, stereo := load(t, "mono.ogg"), load(t, "stereo.ogg")
	s, second := mustDecode(t, slices.Concat(mono, stereo)), mustDecode(t, stereo)
	const stretched = 2001 * 44100 / 8000
	if s.Format != second.Format || !slices.Equal(s.Samples[2*stretched:], second.Samples) {
		t.Errorf("got %d samples as %v", len(s.Samples), s.Format)
	}
}

func TestFaultsAfterAWholeStreamAreLosses(t *testing.T) {
	file := load(t, "mono.ogg")
	want, pages := mustDecode(t, file).Samples, paginate(2, handmade())
	for loss, more := range map[string][]byte{
		"in its stream 2, from byte 2660 on, it is Opus, not Vorbis": ogg([]packet{{data: []byte("OpusHead")}, {}}),
		"in its stream 2, from byte 2660 on, it is cut short":        file[:2000],
		"the page at byte 2660 is of a stream that has no start":     slices.Concat(pages[1:]...),
		"it has 3000 bytes of something else at byte 2660":           bytes.Repeat([]byte("x"), 3000),
	} {
		s, err := Decode(slices.Concat(file, more), room)
		if err != nil || !slices.Equal(s.Samples, want) || s.Loss == nil || !strings.HasSuffix(s.Loss.Error(), loss) {
			t.Errorf("got %d samples, %v and the loss %v, want %q", len(s.Samples), err, s.Loss, loss)
		}
	}
}

func TestChainOfCostlyLinksIsCutOff(t *testing.T) {
	var file []byte
	for i := range int64(300) {
		packets := handmade()
		packets[0] = header(identificationHeader, 32, 0, 8, 2, 32, 8000, 32, i, 64, 0, 4, 6, 4, 8, 1, 1)
		file = append(file, ogg(packets)...)
	}
	s, err := Decode(file, 1<<20)
	if err != nil || s.Loss == nil || !strings.Contains(s.Loss.Error(), "more chained streams than can be read") {
		t.Errorf("got %v and the loss %v", err, s.Loss)
	}
}

// FuzzPages mends the checksums, which would shield all else.
func FuzzPages(f *testing.F) {
	short := handmade()[:6]
	f.Add(slices.Concat(ogg(short), []byte("junk"), endless(short), ogg([]packet{{data: []byte("OpusHead")}})))
	f.Add(slices.Concat([]byte("ID3\x04\x00\x00\x00\x00\x00\x00"), ogg(short), load(f, "mono.ogg")))
	f.Fuzz(func(t *testing.T, file []byte) {
		file = slices.Clone(file)
		for rest := file; len(rest) >= pageHeader; rest = rest[1:] {
			body := pageHeader + int(rest[pageHeader-1])
			if !bytes.HasPrefix(rest, []byte(capture)) || body > len(rest) {
				continue
			}
			end := body
			for _, n := range rest[pageHeader:body] {
				end += int(n)
			}
			binary.LittleEndian.PutUint32(rest[checksumAt:], checksum(rest[:min(end, len(rest))]))
		}
		survive(t, file)
	})
}
