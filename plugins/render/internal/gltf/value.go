package gltf

import (
	"encoding/json"
	"math"
	"strconv"
)

// A whole is a count, an offset or a constant. JSON may write one as 3.0.
type whole int

func (w *whole) UnmarshalJSON(text []byte) error {
	v, err := strconv.ParseFloat(string(text), 64)
	if err != nil || v < 0 || v >= math.MaxInt32 || v != math.Floor(v) {
		return &badValue{text, "a whole number from 0 to 2147483646"}
	}
	*w = whole(v)
	return nil
}

// A ref is an index into one of the document's lists, plus 1, so that the zero ref is one that was left out.
type ref int

func (r *ref) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return nil
	}
	var w whole
	err := w.UnmarshalJSON(text)
	*r = ref(w + 1)
	return err
}

func (r ref) index() int { return int(r) - 1 }

// These are lists of a fixed length. Package json would fill a short array with zeros, and cut a long one.
type (
	floats2  [2]float64
	floats3  [3]float64
	floats4  [4]float64
	floats16 [16]float64
)

func (f *floats2) UnmarshalJSON(text []byte) error  { return fill(f[:], text) }
func (f *floats3) UnmarshalJSON(text []byte) error  { return fill(f[:], text) }
func (f *floats4) UnmarshalJSON(text []byte) error  { return fill(f[:], text) }
func (f *floats16) UnmarshalJSON(text []byte) error { return fill(f[:], text) }

func fill(array []float64, text []byte) error {
	list := array[:0]
	if err := json.Unmarshal(text, &list); err != nil || list != nil && len(list) != len(array) {
		return &badValue{text, strconv.Itoa(len(array)) + " numbers"}
	}
	return nil
}

// or returns what an optional value is, or else its default.
func or[T any](value *T, otherwise T) T {
	if value == nil {
		return otherwise
	}
	return *value
}
