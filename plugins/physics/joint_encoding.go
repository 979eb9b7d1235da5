package physics

import (
	"math"

	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A jointRecord is saved as a string under its entity's id. docs/formats.md has the layout.
const jointVersion = 1

// eachNumber visits the record's real numbers, in the order in which they are saved.
func (r *jointRecord) eachNumber(visit func(*float64)) {
	s := &r.state
	for _, v := range [...]*geom.Vec{&r.anchors[0], &r.anchors[1], &r.frames[0].V, &r.frames[1].V, &s.Load.Linear, &s.Load.Angular} {
		visit(&v.X)
		visit(&v.Y)
		visit(&v.Z)
	}
	for _, v := range [...]*float64{&r.frames[0].W, &r.frames[1].W, &r.length, &s.Value, &s.Limit[0], &s.Limit[1], &s.Twist[0], &s.Twist[1]} {
		visit(v)
	}
	for i := range s.Spring {
		visit(&s.Spring[i])
		visit(&s.Motor[i])
	}
}

func jointKey(h storage.Handle) state.Value { return state.Number(float64(h)) }

func (s *jointSet) save(j *joint) {
	s.buffer = j.appendTo(s.buffer[:0])
	s.table.Set(jointKey(j.handle), state.String(string(s.buffer)))
}

// appendTo encodes the record, and leaves it just as decoding would give it.
func (r *jointRecord) appendTo(data []byte) []byte {
	data = append(data, jointVersion)
	for _, word := range [...]uint64{uint64(r.holds[0]), uint64(r.holds[1]), r.madeFrom, r.settings} {
		data = le.AppendUint64(data, word)
	}
	r.eachNumber(func(v *float64) {
		*v += 0
		if !(math.Abs(*v) <= math.MaxFloat32) {
			*v = 0
		}
		data = le.AppendUint64(data, math.Float64bits(*v))
	})
	return data
}

// decodeJoint reads a record, which may be damaged.
func decodeJoint(text string) (r jointRecord, ok bool) {
	d := decoder{rest: []byte(text)}
	d.require(d.byte() == jointVersion)
	word := func() uint64 { return le.Uint64(d.take(8)) }
	r.holds, r.madeFrom, r.settings = [...]storage.Handle{storage.Handle(word()), storage.Handle(word())}, word(), word()
	r.eachNumber(func(v *float64) { *v = d.finite(math.Float64frombits(word())) })
	return r, d.require(len(d.rest) == 0)
}
