//go:build race || slowcpu

package limit

// slowdown stretches the watchdog's times, since the race detector or an emulator slows everything.
const slowdown = 20
