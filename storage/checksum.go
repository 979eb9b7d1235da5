package storage

import (
	"encoding/binary"

	"github.com/cespare/xxhash/v2"
)

const negativeZero = 1 << 31

// Checksum returns a hash of the simulation state in the store: the entities
// that are not cosmetic, with their places, handles and Temporal fields, and the
// handles still to be issued. Columns, slots, name numbers and the sign of zero
// play no part. Call it between frames.
func (s *Store) Checksum() uint64 {
	le := binary.LittleEndian
	var digest xxhash.Digest
	digest.Reset()
	buf := le.AppendUint64(nil, uint64(len(s.ids[0].entities)))
	for _, h := range s.ids[0].free {
		buf = le.AppendUint64(buf, uint64(h))
	}
	var lanes []int
	for c := range s.eachChunk {
		if c.typ.cosmetic || c.population == 0 {
			continue
		}
		buf = le.AppendUint32(append(append(buf, c.typ.name...), 0), uint32(c.ordinal))
		for _, word := range c.taken {
			buf = le.AppendUint64(buf, word)
		}
		lanes = lanes[:0]
		for lane := range c.taken.Lanes() {
			lanes, buf = append(lanes, lane), le.AppendUint64(buf, uint64(c.handles[lane]))
		}
		for i := range c.typ.rows {
			r := &c.typ.rows[i]
			if r.tier != Temporal {
				continue
			}
			// A block that is canonical already is hashed where it lies.
			if cells := c.Read(r); len(lanes) == len(cells) && r.kind != KindName && littleEndian && !hasNegativeZero(cells) {
				_, _ = digest.Write(buf) // A digest never fails.
				_, _ = digest.Write(asBytes(cells))
				buf = buf[:0]
			} else {
				buf = s.appendCanonical(buf, r.kind, cells, lanes)
			}
		}
		_, _ = digest.Write(buf)
		buf = buf[:0]
	}
	_, _ = digest.Write(buf)
	return digest.Sum64()
}

var littleEndian = binary.NativeEndian.Uint16([]byte{1, 0}) == 1

// hasNegativeZero may also be true of a block of integers. That only costs time.
func hasNegativeZero(cells []uint32) bool {
	for ; len(cells) >= 4; cells = cells[4:] {
		if cells[0] == negativeZero || cells[1] == negativeZero || cells[2] == negativeZero || cells[3] == negativeZero {
			return true
		}
	}
	return false // Blocks are multiples of eight.
}

func (s *Store) appendCanonical(buf []byte, kind Kind, cells []uint32, lanes []int) []byte {
	for _, lane := range lanes {
		cell := cells[lane]
		switch {
		case kind == KindFloat && cell == negativeZero:
			cell = 0
		case kind == KindName:
			cell = s.names.hashes[cell]
		}
		buf = binary.LittleEndian.AppendUint32(buf, cell)
	}
	return buf
}
