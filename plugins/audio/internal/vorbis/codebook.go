package vorbis

import (
	"errors"
	"math"
)

// A few bytes can describe a codebook of gigabytes, so all those of a stream share these limits.
const (
	maxEntries    = 1 << 19
	maxValues     = 1 << 22
	maxDimensions = 256

	codebookSync = 0x564342
)

var errHugeCodebook = errors.New("is too large")

// A budget is what is left of the limits.
type budget struct{ entries, values int }

// A codebook turns codewords into entries and, if it has values, entries into vectors.
type codebook struct {
	huffman
	dimensions int
	values     []float32
}

// vector reads a codeword. It gives nil at the end of the packet.
func (c *codebook) vector(r *reader) []float32 {
	e := c.entry(r)
	if e < 0 {
		return nil
	}
	return c.values[e*c.dimensions:][:c.dimensions]
}

func readCodebook(r *reader, left *budget) (*codebook, error) {
	if r.read(24) != codebookSync {
		return nil, errors.New("does not start as a codebook should")
	}
	c := &codebook{dimensions: r.read(16)}
	entries := r.read(24)
	left.entries -= entries
	if left.entries < 0 || c.dimensions > maxDimensions {
		return nil, errHugeCodebook
	}
	lengths, err := readLengths(r, entries)
	if err != nil {
		return nil, err
	}
	if err := c.build(lengths); err != nil {
		return nil, err
	}
	lookup := r.read(4)
	switch {
	case lookup == 0:
		return c, nil
	case lookup > 2:
		return nil, errors.New("has an unknown kind of lookup")
	case c.dimensions == 0:
		return nil, errors.New("has vectors of no length")
	}
	left.values -= entries * c.dimensions
	if left.values < 0 {
		return nil, errHugeCodebook
	}
	c.readValues(r, lengths, lookup == 1)
	return c, nil
}

func readLengths(r *reader, entries int) ([]uint8, error) {
	lengths := make([]uint8, entries)
	if ordered := r.flag(); !ordered {
		sparse := r.flag()
		for i := range lengths {
			if !sparse || r.flag() {
				lengths[i] = uint8(r.read(5) + 1)
			}
		}
		return lengths, nil
	}
	for length, rest := r.read(5)+1, lengths; len(rest) > 0; length++ {
		n := r.read(width(len(rest)))
		if n > len(rest) || length > 32 {
			return nil, errors.New("has impossible codeword lengths")
		}
		for i := range n {
			rest[i] = uint8(length)
		}
		rest = rest[n:]
	}
	return lengths, nil
}

// readValues expands the vectors. Those of a lattice are the digits of their entries' numbers.
func (c *codebook) readValues(r *reader, lengths []uint8, lattice bool) {
	least, step := unpackFloat(r.word(32)), unpackFloat(r.word(32))
	size, cumulative := r.read(4)+1, r.flag()
	c.values = make([]float32, len(lengths)*c.dimensions)
	levels := c.values
	if lattice {
		levels = make([]float32, root(len(lengths), c.dimensions))
	}
	for i := range levels {
		levels[i] = float32(float64(r.read(size))*step + least)
	}
	for entry, length := range lengths {
		if length == 0 {
			continue
		}
		v, digits := c.values[entry*c.dimensions:][:c.dimensions], entry
		for i := range v {
			if lattice {
				v[i], digits = levels[digits%len(levels)], digits/len(levels)
			}
			if cumulative && i > 0 {
				v[i] += v[i-1]
			}
		}
	}
}

func unpackFloat(w uint32) float64 {
	mantissa := float64(w & (1<<21 - 1))
	if w>>31 != 0 {
		mantissa = -mantissa
	}
	return math.Ldexp(mantissa, int(w>>21&0x3ff)-788)
}

// root is the greatest integer whose kth power is at most n. Adding a half keeps an exact power
// from being rounded down.
func root(n, k int) int {
	return int(math.Pow(float64(n)+0.5, 1/float64(k)))
}
