package kernel

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// HasAVX2 reports whether the CPU and the operating system support AVX2.
func HasAVX2() bool { return runtime.GOARCH == "amd64" && cpu.X86.HasAVX2 }

// A Set is one implementation of every kernel. The zero Set is the Go twins.
type Set struct{ avx2 bool }

// Select returns the AVX2 kernels if simd is set and the CPU has them, and the
// Go twins otherwise.
func Select(simd bool) Set { return Set{simd && HasAVX2()} }

// SIMD reports whether s runs the AVX2 kernels.
func (s Set) SIMD() bool { return s.avx2 }

// vectorLanes returns how many of n lanes go to the AVX2 kernel. The twin takes
// the rest.
func (s Set) vectorLanes(n int) int {
	if s.avx2 {
		return n &^ 7
	}
	return 0
}
