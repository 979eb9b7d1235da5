package audio

import "math"

// fadeStep takes a level from 1 to 0 in 5 ms: soon enough to seem at once, with no click.
const fadeStep = 1 / (0.005 * SampleRate)

// A voice is a sound in the Mixer. All but its playhead is guarded by the Mixer's mutex.
type voice struct {
	sound
	// heard is set once Read has taken it, and from then on it must fade to stop.
	heard, stopping bool
	head            *playhead
}

// A playhead belongs to the goroutine that calls Read.
type playhead struct {
	// position is in the clip's frames.
	position float64
	faded    float32
	ended    bool
}

// addTo mixes the voice's next frames into a block.
func (v *voice) addTo(block [][2]float32) {
	h, frames := v.head, v.clip.frames()
	step := float64(v.clip.rate) * v.pitch / SampleRate
	leftGain, rightGain := float32(v.volume*min(1, 1-v.pan)), float32(v.volume*min(1, 1+v.pan))
	for i := range block {
		if v.loop && h.position >= float64(frames) {
			h.position = math.Mod(h.position, float64(frames))
		}
		if v.stopping {
			h.faded += fadeStep
		}
		h.ended = h.position >= float64(frames) || h.faded >= 1
		if h.ended {
			return
		}
		at := int(h.position)
		left, right := v.clip.frame(at)
		var nextLeft, nextRight float32
		if at+1 < frames {
			nextLeft, nextRight = v.clip.frame(at + 1)
		} else if v.loop {
			nextLeft, nextRight = v.clip.frame(0)
		}
		between, level := float32(h.position-float64(at)), 1-h.faded
		block[i][0] += (left + (nextLeft-left)*between) * leftGain * level
		block[i][1] += (right + (nextRight-right)*between) * rightGain * level
		h.position += step
	}
}
