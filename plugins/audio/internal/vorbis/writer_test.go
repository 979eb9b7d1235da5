package vorbis

import (
	"bytes"
	"encoding/binary"
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
)

var update = flag.Bool("update", false, "rewrite testdata/handmade.ogg")

// pack takes pairs of a width in bits and a value.
func pack(fields ...int64) []byte {
	var out []byte
	at := 0
	for f := range slices.Chunk(fields, 2) {
		for bit := range f[0] {
			if at%8 == 0 {
				out = append(out, 0)
			}
			out[at/8] |= byte(f[1]>>bit&1) << (at % 8)
			at++
		}
	}
	return out
}

func header(kind byte, fields ...int64) packet {
	return packet{data: slices.Concat([]byte{kind}, []byte(signature), pack(fields...))}
}

// paginate starts a page for each packet, and gives every page a good checksum.
func paginate(serial uint32, packets []packet) (pages [][]byte) {
	for i, p := range packets {
		lacing := append(bytes.Repeat([]byte{255}, len(p.data)/255), byte(len(p.data)%255))
		for rest, flags := p.data, byte(0); len(lacing) > 0; flags = continuesPacket {
			n, size, granule := min(len(lacing), 255), min(len(rest), 255*255), int64(-1)
			if len(pages) == 0 {
				flags |= beginsStream
			}
			if n == len(lacing) {
				granule = p.granule
				if i == len(packets)-1 {
					flags |= endsStream
				}
			}
			head := pack(8, 0, 8, int64(flags), 64, granule, 32, int64(serial), 32, int64(len(pages)), 32, 0, 8, int64(n))
			page := slices.Concat([]byte(capture), head, lacing[:n], rest[:size])
			binary.LittleEndian.PutUint32(page[checksumAt:], checksum(page))
			pages, lacing, rest = append(pages, page), lacing[n:], rest[size:]
		}
	}
	return pages
}

func ogg(packets []packet) []byte { return slices.Concat(paginate(1, packets)...) }

// endless is ogg with no page flagged as the last.
func endless(packets []packet) []byte {
	pages := paginate(1, append(slices.Clone(packets), packet{}))
	return slices.Concat(pages[:len(pages)-1]...)
}

// handmade has what no encoder at hand writes: floor 0 of odd and even order, residue 0, both
// lookups with cumulative values, a book of one entry, and packets that end early. Its audio is noise.
func handmade() []packet {
	float := func(mantissa, exponent int64) int64 { return (exponent+788)<<21 | mantissa }
	packets := []packet{
		header(identificationHeader, 32, 0, 8, 2, 32, 8000, 32, 0, 32, 0, 32, 0, 4, 6, 4, 8, 1, 1),
		header(commentHeader, 32, 0, 32, 0, 1, 1),
		header(setupHeader, slices.Concat([][]int64{
			{8, 3},
			{24, codebookSync, 16, 2, 24, 4, 1, 1, 5, 1, 3, 4, 4, 0}, // Classes.
			{24, codebookSync, 16, 2, 24, 4, 1, 1, 5, 1, 3, 4},       // Angles.
			{4, 1, 32, float(7, -4), 32, float(1, -4), 4, 0, 1, 1, 1, 0, 1, 1},
			{24, codebookSync, 16, 4, 24, 2, 1, 0, 1, 0, 5, 0, 5, 0}, // Residue.
			{4, 2, 32, 1<<31 | float(3, -1), 32, float(1, 0), 4, 1, 1, 1, 8, 0x63, 8, 0x9c},
			{24, codebookSync, 16, 1, 24, 2, 1, 0, 1, 1, 1, 1, 5, 0, 1, 0}, // One entry.
			{4, 2, 32, float(1, -2), 32, 0, 4, 0, 1, 0, 2, 0},
			{6, 0, 16, 0},
			{6, 1}, // Floors.
			{16, 0, 8, 5, 16, 8000, 16, 32, 6, 2, 8, 50, 4, 0, 8, 1},
			{16, 0, 8, 6, 16, 8000, 16, 64, 6, 2, 8, 50, 4, 0, 8, 1},
			{6, 0, 16, strided, 24, 8, 24, 120, 24, 7, 6, 1, 8, 0, 4, 1, 4, 3, 8, 2, 8, 2, 8, 3},
			{6, 1}, // Mappings.
			{16, 0, 1, 0, 1, 0, 2, 0, 8, 0, 8, 0, 8, 0},
			{16, 0, 1, 0, 1, 1, 8, 0, 1, 0, 1, 1, 2, 0, 8, 0, 8, 1, 8, 0},
			{6, 1, 1, 0, 32, 0, 8, 0, 1, 1, 32, 0, 8, 1}, // Modes.
			{1, 1},
		}...)...),
	}
	random, sizes := rand.NewPCG(1, 2), [2]int64{64, 256}
	long, granule := []int64{0, 0, 1, 1, 0, 1, 0, 0, 1, 1, 1, 0, 1, 1, 1, 0, 0}, int64(0)
	for i := 1; i < len(long)-1; i++ {
		fields := []int64{1, 0, 1, long[i], long[i], long[i-1], long[i], long[i+1]}
		for range 2 {
			fields = append(fields, 2, 1, 1, 0, 6, int64(random.Uint64()))
		}
		for range 1 + i%5 {
			fields = append(fields, 64, int64(random.Uint64()))
		}
		if i > 1 {
			granule += (sizes[long[i-1]] + sizes[long[i]]) / 4
		}
		packets = append(packets, packet{pack(fields...), granule})
	}
	return packets
}

func TestHandmadeFixture(t *testing.T) {
	file := ogg(handmade())
	if *update {
		if err := os.WriteFile("testdata/handmade.ogg", file, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(file, load(t, "handmade.ogg")) {
		t.Error("handmade.ogg is stale: run testdata/make.sh")
	}
}
