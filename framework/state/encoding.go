package state

import (
	"encoding/binary"
	"math"
)

// canonicalNaN replaces the NaN that a CPU made, whose bits differ between CPUs.
const canonicalNaN = 0x7ff8 << 48

// AppendCanonical appends an encoding of everything that the table reaches. Two
// tables have the same one exactly when they have the same content and sharing.
//
// Tables are numbered breadth first from 0. Each is its count of keys, then every
// key and value in order: a kind byte and a number's bits, a string's length and
// bytes, or an integer for the other kinds. Saves hold this encoding, so neither it
// nor the numbers of the kinds may change.
func (t *Table) AppendCanonical(buf []byte) []byte {
	queue, numbers := []*Table{t}, map[*Table]int{t: 0}
	appendValue := func(v Value) {
		buf = append(buf, byte(v.Kind()))
		switch v.Kind() {
		case KindNumber:
			bits := math.Float64bits(v.number)
			if math.IsNaN(v.number) {
				bits = canonicalNaN
			}
			buf = binary.LittleEndian.AppendUint64(buf, bits)
		case KindString:
			buf = append(binary.AppendUvarint(buf, uint64(len(v.text))), v.text...)
		case KindTable:
			if _, seen := numbers[v.table]; !seen {
				numbers[v.table], queue = len(queue), append(queue, v.table)
			}
			buf = binary.AppendUvarint(buf, uint64(numbers[v.table]))
		default:
			buf = binary.AppendUvarint(buf, uint64(v.number))
		}
	}
	for i := 0; i < len(queue); i++ {
		buf = binary.AppendUvarint(buf, uint64(queue[i].Size()))
		for key, value := range queue[i].All() {
			appendValue(key)
			appendValue(value)
		}
	}
	return buf
}
