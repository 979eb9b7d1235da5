package vorbis

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestErrorsNameTheCause(t *testing.T) {
	pages := paginate(1, handmade())
	flipped := slices.Concat(pages...)
	flipped[70] ^= 1
	with := func(i int, p packet) []byte { return ogg(slices.Replace(handmade(), i, i+1, p)) }
	identity := func(channels, sizes int64) []byte {
		return with(0, header(identificationHeader, 32, 0, 8, channels, 32, 8000, 96, 0, 8, sizes, 1, 1))
	}
	book := func(dimensions, entries int64, rest ...int64) []byte {
		fields := slices.Concat([]int64{8, 0, 24, codebookSync, 16, dimensions, 24, entries}, rest, []int64{64, 0})
		return with(2, header(setupHeader, fields...))
	}
	for _, c := range []struct {
		file []byte
		want string
	}{
		{[]byte("RIFF"), "it is not an Ogg file"},
		{ogg([]packet{{data: []byte("OpusHead")}, {}}), "it is Opus, not Vorbis"},
		{ogg([]packet{{}}), "it has no Vorbis stream"},
		{flipped, "it is damaged: the page at byte 58 fails its checksum"},
		{slices.Concat(pages[0], pages[2]), "it is damaged: a page is missing before byte 58"},
		{slices.Concat(pages[0], []byte("junk")), "it is damaged: no page starts at byte 58"},
		{ogg(handmade()[:2]), "it lacks one of its three headers"},
		{identity(0, 0x86), "it has no channels"},
		{identity(2, 0xf6), "it has impossible block sizes, 64 and 32768"},
		{identity(1, 0x86), "its mapping 1 couples impossible channels"},
		{with(2, header(setupHeader)), "its setup header is cut short"},
		{book(1, 1<<23, 1, 1, 5, 22, 24, 1<<23), "its codebook 0 is too large"},
		{book(256, 1<<16, 1, 1, 5, 15, 17, 1<<16, 4, 1), "its codebook 0 is too large"},
		{book(1, 3, 1, 1, 5, 0, 2, 3), "its codebook 0 has more codewords than fit"},
		{book(1, 3, 1, 1, 5, 1, 2, 3), "its codebook 0 has gaps between its codewords"},
		{book(0, 2, 1, 1, 5, 0, 2, 2, 4, 1), "its codebook 0 has vectors of no length"},
		{with(4, header(commentHeader)), "its packet 4 is not audio"},
	} {
		if _, err := Decode(c.file, room); err == nil || err.Error() != c.want {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// A file that stops between two pages of audio cannot be told from one that lacks its end flag.
func TestEveryTruncationInsideAPageIsNoticed(t *testing.T) {
	var file []byte
	for i, page := range paginate(1, handmade()) {
		for n := range page {
			_, err := Decode(slices.Concat(file, page[:n]), room)
			if whole := n == 0 && i > headerCount; whole && err != nil || !whole && !errors.Is(err, errCutShort) {
				t.Fatalf("%d bytes of page %d: got %v", n, i, err)
			}
		}
		file = append(file, page...)
	}
}

// survive reports whether the file decodes. It is there to panic if the decoder does.
func survive(t *testing.T, file []byte) bool {
	t.Helper()
	s, err := Decode(file, room)
	if err == nil && (s.Rate <= 0 || len(s.Samples) > room || len(s.Samples)%s.Channels != 0) {
		t.Fatalf("got %d Hz, %d channels and %d samples", s.Rate, s.Channels, len(s.Samples))
	}
	return err == nil
}

// Packets are damaged before they are paged, so that checksums do not shield the decoder.
func TestMutations(t *testing.T) {
	const rounds = 300
	random := rand.New(rand.NewPCG(3, 4))
	for _, f := range fixtures {
		decoded := 0
		for range rounds {
			packets := loadPackets(t, f.name)
			for range 1 + random.IntN(3) {
				p := &packets[random.IntN(len(packets))]
				switch kind := random.IntN(8); {
				case kind == 0 || len(p.data) == 0:
					p.granule = random.Int64() >> random.IntN(64)
				case kind == 1:
					p.data = p.data[:random.IntN(len(p.data))]
				case kind == 2 && len(packets[2].data) > 0:
					// Floors, residues and mappings are a small part of the setup, at its end.
					setup := packets[2].data
					setup[len(setup)-1-random.IntN(min(len(setup), 200))] ^= 1 << random.IntN(8)
				default:
					p.data[random.IntN(len(p.data))] ^= 1 << random.IntN(8)
				}
			}
			if survive(t, ogg(packets)) {
				decoded++
			}
		}
		if decoded < rounds/10 || decoded == rounds {
			t.Errorf("%s: %d of %d mutants decode, so they test little", f.name, decoded, rounds)
		}
	}
}

func FuzzPackets(f *testing.F) {
	for _, fixture := range fixtures {
		p := loadPackets(f, fixture.name)
		f.Add(p[0].data, p[2].data, p[3].data, p[4].data, int64(-1), int64(1000))
	}
	f.Fuzz(func(t *testing.T, identity, setup, a, b []byte, first, last int64) {
		survive(t, ogg([]packet{{identity, 0}, header(commentHeader), {setup, 0}, {a, -1}, {b, first}, {a, last}}))
	})
}
