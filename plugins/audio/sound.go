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

// A cue is what to play, and how. Equal cues sound the same.
type cue struct {
	// path is "mod:path" once the file has been found.
	path               string
	volume, pitch, pan float64
	loop               bool
}

func readCue(path string, o *args.Options) cue {
	return cue{path: path, volume: o.Number("volume", 1, 0, 16), pitch: o.Number("pitch", 1, 0.01, 100), pan: o.Number("pan", 0, -1, 1)}
}

// A sound is one playing of a cue.
type sound struct {
	cue
	id   soundID
	clip *clip
}
