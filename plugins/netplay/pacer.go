package netplay

import (
	"math"
	"time"

	"github.com/tnxrun/tnx/storage"
)

// A pacer keeps a joiner's ticks in step with the host's. Each update says which tick the host had reached, as of
// its arrival. Input that leaves now meets the host a round trip later than that, so a player aims that far ahead,
// plus a margin for jitter and loss. It gets there by making its ticks a little longer or shorter.
type pacer struct {
	// offset is the host's tick in seconds, less the time at which news of it arrives.
	offset, roundTrip average
	// latest is the host's newest tick that has been heard of.
	latest storage.Tick
	// position is the tick that is due, with its fraction, as of a time.
	position float64
	at       time.Duration
	// waited is the ticks that have been lost by being far ahead, and are not yet counted.
	waited float64
}

const (
	// maxStretch is the most that a tick's length changes by.
	maxStretch = 0.05
	// jump is the error, in seconds, beyond which the joiner skips ahead or waits instead.
	jump = 0.1
	// sendWait is about the longest that input waits for a datagram, which leaves with a tick.
	sendWait = 40 * time.Millisecond
	// maxMargin bounds the allowance for jitter, in seconds.
	maxMargin = 0.1
)

// An average follows a noisy figure, in seconds, and how far its samples stray.
type average struct {
	mean, deviation float64
	samples         int
}

func (a *average) add(sample float64) {
	a.samples = min(a.samples+1, 16)
	stray, weight := sample-a.mean, 1/float64(a.samples)
	if a.samples > 1 {
		a.deviation += (min(math.Abs(stray), maxMargin) - a.deviation) * weight
	}
	if math.Abs(stray) > 2*jump { // The host has paused, or the route has changed.
		weight = max(weight, 0.25)
	}
	a.mean += stray * weight
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }

// hear notes the host's tick, as an update that arrived at some time had it.
func (p *pacer) hear(tick storage.Tick, arrived time.Duration, rate tickRate) {
	if tick > p.latest {
		p.latest = tick
		p.offset.add(float64(tick)/float64(rate) - arrived.Seconds())
	}
}

// margin allows for jitter, and for the wait until the next datagram.
func (p *pacer) margin() time.Duration {
	return seconds(min(2*max(p.roundTrip.deviation, p.offset.deviation), maxMargin)) + sendWait
}

// lead returns how far ahead of the host's news a tick's input must leave.
func (p *pacer) lead() time.Duration { return seconds(p.roundTrip.mean) + p.margin() }

// delay returns the input delay that suits the link: a quarter of the round trip, up to 100 ms,
// or more if the prediction would otherwise come near the half second that is kept.
func (p *pacer) delay() time.Duration {
	const usual, deepest = 100 * time.Millisecond, 300 * time.Millisecond
	return min(max(min(seconds(p.roundTrip.mean)/4, usual), p.lead()-deepest), MaxInputDelay)
}

// advance moves on to a time, aiming some way ahead of the host's news. It returns the ticks that were lost in waiting.
func (p *pacer) advance(now, ahead time.Duration, rate tickRate) (lost int) {
	passed := rate.ticks(now - p.at)
	p.at = now
	if p.offset.samples == 0 { // The game has not started.
		return 0
	}
	target := rate.ticks(seconds(p.offset.mean) + now + ahead)
	switch behind := (target - p.position - passed) / float64(rate); {
	case behind > jump:
		p.position = target
	case behind < -jump:
		p.waited += passed
	default:
		p.position += passed * (1 + min(max(2*behind, -maxStretch), maxStretch))
	}
	lost = int(p.waited)
	p.waited -= float64(lost)
	return lost
}
