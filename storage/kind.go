package storage

import (
	"errors"
	"math"
)

// A Kind is the type of a field. Every kind is plain data in a 32-bit cell,
// except KindEntity, which takes two.
type Kind uint8

// The kinds of field.
const (
	// KindSim becomes KindFloat or KindFixed, as Config.Fixed decides.
	KindSim Kind = iota
	KindFloat
	KindFixed
	KindInt
	KindUint
	KindBool
	// KindEnum is an index into a list of names that the caller keeps.
	KindEnum
	// KindName is a Name from Store.Intern.
	KindName
	// KindEntity is a Handle.
	KindEntity
)

// Errors that a write to a field can return.
var (
	ErrNaN      = errors.New("the value is NaN")
	ErrFraction = errors.New("the value is not a whole number")
	ErrStatic   = errors.New("a static field cannot change after its entity has spawned")
)

func (k Kind) String() string {
	return [...]string{"simfloat", "f32", "fixed32", "i32", "u32", "bool", "enum", "name", "entity"}[k]
}

// Real reports whether the kind holds fractions.
func (k Kind) Real() bool { return k <= KindFixed }

// Encode returns the cell that stores v. Real kinds round to the nearest value,
// ties to even; every kind saturates. Kinds that are not numbers take their
// index, with true as 1. It is the one definition of a store: the kernels are
// tested against it.
func (k Kind) Encode(v float64) (uint32, error) {
	switch {
	case v != v:
		return 0, ErrNaN
	case k <= KindFloat:
		return math.Float32bits(float32(clamp(v, -math.MaxFloat32, math.MaxFloat32))), nil
	case k == KindFixed:
		return uint32(ToFixed(v)), nil
	case v != math.Floor(v):
		return 0, ErrFraction
	case k == KindInt:
		return uint32(int32(clamp(v, math.MinInt32, math.MaxInt32))), nil
	}
	return uint32(clamp(v, 0, math.MaxUint32)), nil
}

// Decode returns the exact value of a cell. It never returns negative zero.
func (k Kind) Decode(cell uint32) float64 {
	switch k {
	case KindSim, KindFloat:
		return float64(math.Float32frombits(cell)) + 0
	case KindFixed:
		return Fixed32(cell).Float64()
	case KindInt:
		return float64(int32(cell))
	}
	return float64(cell)
}

func (k Kind) cells() int {
	if k == KindEntity {
		return 2
	}
	return 1
}

// clamp is faster than the built-in min and max, which also order signed zeros.
func clamp(v, lo, hi float64) float64 {
	if v < lo {
		return lo
	}
	if v > hi {
		return hi
	}
	return v
}
