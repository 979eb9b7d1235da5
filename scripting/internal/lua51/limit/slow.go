//go:build race || slowcpu

package limit

// TimeFactor stretches the watchdog's times, since the race detector or an emulator slows everything.
const TimeFactor = 20
