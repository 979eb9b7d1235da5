package kernel

import "github.com/tnxrun/tnx/systems/portable"

// The AVX2 forms cover the common range, mathGroup lanes at a time. They return
// at the first group that is incomplete or holds a rare argument; the scalar
// function takes that group, and the kernel resumes after it.
const mathGroup = 4

// Sin sets dst[i] to [portable.Sin] of x[i]. dst may be x.
func (s Set) Sin(dst, x []float64) {
	checkStrip(dst, x)
	for i := 0; i < len(dst); i += mathGroup {
		if s.avx2 {
			i += sinAVX2(dst[i:], x[i:])
		}
		scalarGroup(dst[i:], x[i:], portable.Sin)
	}
}

// Cos sets dst[i] to [portable.Cos] of x[i]. dst may be x.
func (s Set) Cos(dst, x []float64) {
	checkStrip(dst, x)
	for i := 0; i < len(dst); i += mathGroup {
		if s.avx2 {
			i += cosAVX2(dst[i:], x[i:])
		}
		scalarGroup(dst[i:], x[i:], portable.Cos)
	}
}

// Exp sets dst[i] to [portable.Exp] of x[i]. dst may be x.
func (s Set) Exp(dst, x []float64) {
	checkStrip(dst, x)
	for i := 0; i < len(dst); i += mathGroup {
		if s.avx2 {
			i += expAVX2(dst[i:], x[i:])
		}
		scalarGroup(dst[i:], x[i:], portable.Exp)
	}
}

// Atan2 sets dst[i] to [portable.Atan2] of y[i] and x[i]. dst may be y or x.
func (s Set) Atan2(dst, y, x []float64) {
	checkStrip(dst, y)
	checkStrip(dst, x)
	for i := 0; i < len(dst); {
		if s.avx2 {
			i += atan2AVX2(dst[i:], y[i:], x[i:])
		}
		for end := min(i+mathGroup, len(dst)); i < end; i++ {
			dst[i] = portable.Atan2(y[i], x[i])
		}
	}
}

func scalarGroup(dst, x []float64, f func(float64) float64) {
	for i := range min(mathGroup, len(dst)) {
		dst[i] = f(x[i])
	}
}

func checkStrip(dst, input []float64) {
	if len(input) < len(dst) {
		panic("kernel: input is shorter than dst")
	}
}
