package animation

import "github.com/tnxrun/tnx/storage"

// A Loop says whether a clip starts again at its end.
type Loop uint32

// The values of Animation.Loop.
const (
	// LoopDefault leaves it to the clip.
	LoopDefault Loop = iota
	LoopAlways
	LoopNever
)

// A playback is an entity's CAnimation.
type playback struct {
	source, clip, playing storage.Name
	speed, rate, offset   float32
	start                 uint32
	loop                  Loop
	done                  bool
	// fade is not a field. It takes the place of Fade for the clip that is about to start.
	fade *float32
}

// A clock is the game's time. Its ticks wrap round, so only their differences count.
type clock struct {
	now  uint32
	rate float64
}

// maxAge is the ticks after which a line is drawn anew, before their count can wrap.
const maxAge = 1 << 30

func (b *playback) loops(c *clip) bool {
	return b.loop == LoopAlways || b.loop == LoopDefault && c.loops
}

// time returns the seconds into the clip.
func (b *playback) time(c *clip, at clock) float64 {
	age := max(int32(at.now-b.start), 0) // A rollback can leave a cosmetic entity's start in the future.
	return c.place(float64(b.offset)+float64(age)*float64(b.rate)/at.rate, b.loops(c))
}

// unsettled reports whether the line is not the one that is asked for.
func (b *playback) unsettled(at clock) bool {
	return b.clip != b.playing || b.speed != b.rate || int32(at.now-b.start) > maxAge
}

// settle draws the line from the present: from the start of a new clip, or from where the same one is.
func (b *playback) settle(c *clip, at clock) {
	switch {
	case b.clip == b.playing:
		b.offset = float32(b.time(c, at))
	case b.speed < 0:
		b.offset, b.done = float32(c.length-2*slack), false
	default:
		b.offset, b.done = 0, false
	}
	b.playing, b.rate, b.start = b.clip, b.speed, at.now
}

// over reports whether a time is the end of the clip, in the way that it is going.
func (b *playback) over(c *clip, seconds float64) bool {
	switch {
	case b.loops(c):
		return false
	case b.rate == 0:
		return b.done
	case b.rate < 0:
		return seconds <= slack
	}
	return seconds+slack >= c.length
}
