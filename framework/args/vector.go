package args

import "github.com/tnxrun/tnx/framework/state"

// VectorType describes a vector to editors, in a function's Params or Returns.
const VectorType = "{ x: number, y: number, z: number }"

// Vector makes a table of up to three parts, under x, y and z.
func Vector(j *state.Journal, parts ...float64) *state.Table {
	t := j.NewTable()
	for i, part := range parts {
		t.Set(state.String("xyz"[i:i+1]), state.Number(part))
	}
	return t
}

// ReadVector reads { x = 1, y = 2, z = 3 } or { 1, 2, 3 }, where a part that is left out is 0. It
// reports false for nil, for any other key, and for a part that is not a finite number.
func ReadVector(t *state.Table) (v [3]float64, ok bool) {
	if t == nil {
		return v, false
	}
	read := 0
	for i := range v {
		for _, key := range []state.Value{state.String("xyz"[i : i+1]), state.Number(float64(i + 1))} {
			if part := t.Get(key); isFinite(part) {
				v[i], read = part.Number(), read+1
			}
		}
	}
	return v, read == t.Size()
}
