package args

import (
	"math"

	"github.com/tnxrun/tnx/framework/state"
)

// VectorType describes a vector to editors.
const VectorType = "{ x: number, y: number, z: number }"

// Vector returns a table with x, y and z, for as many as are given.
func Vector(j *state.Journal, parts ...float64) *state.Table {
	t := j.NewTable()
	for i, part := range parts {
		t.Set(state.String("xyz"[i:i+1]), state.Number(part))
	}
	return t
}

// ReadVector takes finite parts by name or in order. Those that are left out are 0.
func ReadVector(t *state.Table) (v [3]float64, ok bool) {
	if t == nil {
		return v, false
	}
	read := 0
	for i := range v {
		for _, key := range []state.Value{state.String("xyz"[i : i+1]), state.Number(float64(i + 1))} {
			if part := t.Get(key); part.Kind() == state.KindNumber && math.Abs(part.Number()) <= math.MaxFloat32 {
				v[i], read = part.Number(), read+1
			}
		}
	}
	return v, read == t.Size()
}
