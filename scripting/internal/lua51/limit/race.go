//go:build race

package limit

// slowdown stretches the watchdog's times, since the race detector slows everything.
const slowdown = 20
