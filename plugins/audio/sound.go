package audio

import (
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/state"
)

// A soundID is what a script holds. As with timers, those of cosmetic code are negative.
type soundID int64

// maxID keeps an id within the 14 digits that Lua prints.
const maxID = 1 << 46

func (id soundID) cosmetic() bool     { return id < 0 }
func (id soundID) value() state.Value { return state.Number(float64(id)) }

// The knobs of a sound, which can be turned while it plays.
const (
	volumeKnob = iota
	pitchKnob
	panKnob
	knobCount
)

// knobSpecs has each one's option, and the key under which a loop keeps the time of its last change.
var knobSpecs = [knobCount]struct {
	name, fadeKey             string
	standard, lowest, highest float64
}{{"volume", "volume_fade", 1, 0, 16}, {"pitch", "pitch_fade", 1, 0.01, 100}, {"pan", "pan_fade", 0, -1, 1}}

// A cue is what to play, and how. Equal cues sound the same.
type cue struct {
	// path is "mod:path" once the file has been found.
	path  string
	knobs [knobCount]float64
	loop  bool
	bus   bus
}

func readCue(path string, o *args.Options) cue {
	c := cue{path: path}
	for k, spec := range knobSpecs {
		c.knobs[k] = o.Number(spec.name, spec.standard, spec.lowest, spec.highest)
	}
	if v := o.Get("bus"); v.Kind() != state.KindNil {
		c.bus = readBus(v, o)
	}
	return c
}

func readFade(o *args.Options, key string) float64 { return o.Number(key, 0, 0, 3600) }

// A sound is one playing of a cue.
type sound struct {
	cue
	id   soundID
	clip *clip
	// fades has the seconds that each knob takes to reach its value.
	fades [knobCount]float64
	// played is set for a new loop, and is how it was played. It starts from there, though it has been changed since.
	played *sound
}

// A change turns some knobs of a sound.
type change struct {
	id    soundID
	knobs [knobCount]float64
	given [knobCount]bool
	fade  float64
}

// apply leaves alone a knob that has the value already, so that its fade goes on.
func (c change) apply(s *sound) {
	for k, value := range c.knobs {
		if c.given[k] && s.knobs[k] != value {
			s.knobs[k], s.fades[k] = value, c.fade
		}
	}
}

// stops has the seconds over which to fade out each of some sounds.
type stops map[soundID]float64

func (s stops) has(id soundID) bool {
	_, ok := s[id]
	return ok
}
