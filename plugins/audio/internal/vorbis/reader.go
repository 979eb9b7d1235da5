package vorbis

import (
	"encoding/binary"
	"math/bits"
)

// A reader takes bits from a packet, lowest first. Past the end it gives zeros, so that callers
// need ask only now and then whether it has ended.
type reader struct {
	data []byte
	at   int // In bits.
}

// peek gives the next 32 bits.
func (r *reader) peek() uint32 {
	i := r.at >> 3
	if i+8 <= len(r.data) {
		return uint32(binary.LittleEndian.Uint64(r.data[i:]) >> (r.at & 7))
	}
	var v uint64
	for j := len(r.data) - 1; j >= i; j-- {
		v = v<<8 | uint64(r.data[j])
	}
	return uint32(v >> (r.at & 7))
}

func (r *reader) word(n int) uint32 {
	v := r.peek() & (1<<n - 1)
	r.at += n
	return v
}

// read is for fields of fewer than 32 bits, which fit any int.
func (r *reader) read(n int) int { return int(r.word(n)) }

func (r *reader) flag() bool { return r.word(1) != 0 }

// ended reports whether more has been read than there was.
func (r *reader) ended() bool { return r.at > 8*len(r.data) }

// abandon ends a packet that makes no sense from here on.
func (r *reader) abandon() { r.at = 8*len(r.data) + 1 }

// width is the number of bits that it takes to write n.
func width(n int) int { return bits.Len(uint(n)) }
