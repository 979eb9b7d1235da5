package audio

import (
	"cmp"
	"math"
)

// fadeStep takes a level from 1 to 0 in 5 ms: soon enough to seem at once, with no click.
const fadeStep = 1 / (shortestFade * SampleRate)

const shortestFade = 0.005

// A voice is a sound in the Mixer. All but its playhead is guarded by the Mixer's mutex.
type voice struct {
	sound
	// heard is set once Read has taken it, and from then on it must fade to stop.
	heard, stopping bool
	// fadeOut is the seconds that stopping takes.
	fadeOut float64
	// faulty is set once the Mixer has noted a fault of the clip.
	faulty bool
	head   *playhead
}

// A playhead belongs to the goroutine that calls Read.
type playhead struct {
	reader
	// position is in the clip's frames.
	position float64
	knobs    [knobCount]glide
	// bus is the gain of the bus, once started is set.
	bus            glide
	faded          float64
	started, ended bool
}

func newVoice(s sound) *voice {
	h, first := &playhead{}, cmp.Or(s.played, &s)
	for k, value := range first.knobs {
		h.knobs[k] = glide{now: value, to: value}
	}
	if first.fades[volumeKnob] > 0 {
		h.knobs[volumeKnob] = glide{}
	}
	return &voice{sound: s, head: h}
}

// A glide is a value on its way to another, in a straight line.
type glide struct{ now, to, step float64 }

// aim starts for a value, unless it is on its way there already.
func (g *glide) aim(to, seconds float64) {
	if to != g.to {
		g.to, g.step = to, math.Abs(to-g.now)/(max(seconds, shortestFade)*SampleRate)
	}
}

// next moves on by a frame.
func (g *glide) next() float64 {
	if g.now != g.to {
		g.now = min(max(g.to, g.now-g.step), g.now+g.step)
	}
	return g.now
}

// addTo mixes the voice's next frames into a block, at the gain of its bus.
func (v *voice) addTo(block [][2]float32, gain float64) {
	h, frames := v.head, v.clip.frames
	if !h.started {
		h.started, h.bus = true, glide{now: gain, to: gain}
	}
	h.bus.aim(gain, 0)
	for k, value := range v.knobs {
		h.knobs[k].aim(value, v.fades[k])
	}
	fade, mostStep := -fadeStep, math.Inf(1) // A rollback may have taken a stop back.
	if v.stopping {
		fade = 1 / (max(v.fadeOut, shortestFade) * SampleRate)
	}
	if v.clip.stream != nil {
		mostStep = maxStreamStep
	}
	for i := range block {
		if v.loop && h.position >= float64(frames) {
			h.position = math.Mod(h.position, float64(frames))
		}
		h.faded = max(h.faded+fade, 0)
		h.ended = h.position >= float64(frames) || h.faded >= 1
		if h.ended {
			return
		}
		at := int(h.position)
		if at < h.first || at >= h.end || h.clip != v.clip {
			h.turnTo(v.clip, at)
		}
		left, right := h.frame(at)
		var nextLeft, nextRight float32
		if at+1 < frames {
			nextLeft, nextRight = h.frame(at + 1)
		} else if v.loop {
			nextLeft, nextRight = v.clip.opening.frame(0)
		}
		between, pan := float32(h.position-float64(at)), h.knobs[panKnob].next()
		level := h.knobs[volumeKnob].next() * h.bus.next() * (1 - h.faded)
		block[i][0] += (left + (nextLeft-left)*between) * float32(level*min(1, 1-pan))
		block[i][1] += (right + (nextRight-right)*between) * float32(level*min(1, 1+pan))
		h.position += min(float64(v.clip.rate)*h.knobs[pitchKnob].next()/SampleRate, mostStep)
	}
}
