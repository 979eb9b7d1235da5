//go:build !race && !slowcpu

package limit

const slowdown = 1
