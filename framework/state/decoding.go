package state

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/tnxrun/tnx/storage"
)

var errMalformed = errors.New("its state is malformed")

// DecodeCanonical returns a new table from what [Table.AppendCanonical] appended.
// The data may be damaged: the memory that it costs is in proportion to its length.
func (j *Journal) DecodeCanonical(data []byte) (*Table, error) {
	d := decoder{rest: data, tables: []*Table{j.NewTable()}}
	for i := 0; i < len(d.tables) && !d.failed; i++ {
		for n := d.uvarint(); n > 0 && !d.failed; n-- {
			if key, value := d.value(), d.value(); d.require(key.CanBeKey()) {
				d.tables[i].Set(key, value)
			}
		}
	}
	if !d.require(len(d.rest) == 0) {
		return nil, errMalformed
	}
	return d.tables[0], nil
}

type decoder struct {
	rest   []byte
	tables []*Table // by number
	failed bool
}

func (d *decoder) require(ok bool) bool {
	d.failed = d.failed || !ok
	return !d.failed
}

func (d *decoder) take(n uint64) (taken []byte) {
	if d.require(n <= uint64(len(d.rest))) {
		taken, d.rest = d.rest[:n], d.rest[n:]
	}
	return taken
}

func (d *decoder) uvarint() uint64 {
	v, n := binary.Uvarint(d.rest)
	if d.require(n > 0) {
		d.rest = d.rest[n:]
	}
	return v
}

func (d *decoder) value() Value {
	kind := d.take(1)
	if d.failed {
		return Value{}
	}
	switch Kind(kind[0]) {
	case KindNumber:
		if bits := d.take(8); !d.failed {
			return Number(math.Float64frombits(binary.LittleEndian.Uint64(bits)))
		}
	case KindString:
		return String(string(d.take(d.uvarint())))
	case KindBool:
		if v := d.uvarint(); v <= 1 {
			return Bool(v == 1)
		}
	case KindEntity:
		if h := storage.Handle(d.uvarint()); h == 0 || h.Valid() {
			return Entity(h)
		}
	case KindTable:
		number := d.uvarint()
		if number == uint64(len(d.tables)) {
			d.tables = append(d.tables, d.tables[0].Journal().NewTable())
		}
		if number < uint64(len(d.tables)) {
			return d.tables[number].Value()
		}
	}
	d.failed = true
	return Value{}
}
