package vorbis

import (
	"cmp"
	"errors"
	"math/bits"
	"slices"
)

// tableBits covers all but the rare codewords, with tables that still share a cache.
const tableBits = 10

// A symbol is an entry of a codebook, above the length of its codeword in the low byte.
type symbol uint32

// A longCode is a codeword that is too long for the table, with its first bit highest.
type longCode struct {
	code   uint32
	symbol symbol
}

// A huffman decodes short codewords by looking them up and long ones by searching.
type huffman struct {
	table [1 << tableBits]symbol
	long  []longCode // Sorted.
}

// build gives each entry in turn the lowest free codeword of its length. Length 0 marks an unused entry.
func (h *huffman) build(lengths []uint8) error {
	// Taking the lowest leaves at most one free subtree at each depth, and the deeper are the lower.
	var free [33]uint32
	depths := uint64(1)
	var used int
	var last symbol
	for entry, length := range lengths {
		if length == 0 {
			continue
		}
		depth := bits.Len64(depths&(2<<length-1)) - 1
		if depth < 0 {
			return errors.New("has more codewords than fit")
		}
		code := free[depth]
		depths &^= 1 << depth
		for d := depth + 1; d <= int(length); d++ {
			free[d] = code | 1<<(32-d)
			depths |= 1 << d
		}
		used, last = used+1, symbol(entry)<<8|symbol(length)
		if length > tableBits {
			h.long = append(h.long, longCode{code, last})
			continue
		}
		for i := bits.Reverse32(code); i < 1<<tableBits; i += 1 << length {
			h.table[i] = last
		}
	}
	switch {
	case used == 1:
		// A lone entry cannot fill a tree, and is meant whatever the bits say.
		for i := range h.table {
			h.table[i] = last
		}
	case used > 1 && depths != 0:
		return errors.New("has gaps between its codewords")
	}
	slices.SortFunc(h.long, func(a, b longCode) int { return cmp.Compare(a.code, b.code) })
	return nil
}

// entry reads a codeword. It gives -1 at the end of the packet.
func (h *huffman) entry(r *reader) int {
	next := r.peek()
	s := h.table[next&(1<<tableBits-1)]
	if s == 0 {
		if len(h.long) == 0 {
			r.abandon()
			return -1
		}
		s = h.search(bits.Reverse32(next))
	}
	r.at += int(s & 0xff)
	if r.ended() {
		return -1
	}
	return int(s >> 8)
}

// search relies on the tree being full: the last codeword that is not above the bits is their prefix.
func (h *huffman) search(next uint32) symbol {
	lo, hi := 0, len(h.long)
	for hi-lo > 1 {
		if mid := (lo + hi) / 2; h.long[mid].code <= next {
			lo = mid
		} else {
			hi = mid
		}
	}
	return h.long[lo].symbol
}
