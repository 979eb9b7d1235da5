//go:build !race

package limit

const slowdown = 1
