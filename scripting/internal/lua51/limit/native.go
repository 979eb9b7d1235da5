//go:build !race && !slowcpu

package limit

// TimeFactor multiplies the watchdog's times, unless the host chooses another.
const TimeFactor = 1
