package audio

import (
	"slices"
	"sync"
	"sync/atomic"
)

// SampleRate is the frames that a Mixer gives for each second.
const SampleRate = 48000

// maxShots bounds the one-shots that play together.
const maxShots = 32

// A Mixer turns a game's sounds into one stream. The zero value is ready. One Mixer
// serves the successive Apps of a hot reload, so that sounds go on through it.
type Mixer struct {
	paused atomic.Bool

	// mutex is never held while mixing, so a tick does not wait for the device.
	mutex  sync.Mutex
	voices []*voice // the oldest first

	stream stream
}

// Pause fades to silence and holds every sound where it is, or lets them go on. Any
// goroutine may call it.
func (m *Mixer) Pause(paused bool) { m.paused.Store(paused) }

// playOneShots stops some one-shots and starts others, at the expense of the oldest.
func (m *Mixer) playOneShots(shots []sound, stops map[soundID]bool) {
	shots = shots[max(len(shots)-maxShots, 0):]
	m.mutex.Lock()
	defer m.mutex.Unlock()
	room := maxShots - len(shots)
	for _, v := range slices.Backward(m.voices) {
		if !v.loop && !v.stopping {
			v.stopping = room == 0 || stops[v.id]
			if !v.stopping {
				room--
			}
		}
	}
	m.addVoices(shots)
}

// rename gives a one-shot another id, if it is still playing.
func (m *Mixer) rename(from, to soundID) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, v := range m.voices {
		if v.id == from && !v.loop {
			v.id = to
		}
	}
}

// setLoops makes the given loops the ones that play. A resimulation may have moved a loop's
// start to another tick, and so changed its id. After one, an equal cue keeps the voice.
func (m *Mixer) setLoops(loops []sound, rewound bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	spare := slices.DeleteFunc(slices.Clone(m.voices), func(v *voice) bool { return !v.loop || v.stopping })
	claim := func(anyID bool) {
		loops = slices.DeleteFunc(loops, func(s sound) bool {
			i := slices.IndexFunc(spare, func(v *voice) bool { return v.cue == s.cue && (anyID || v.id == s.id) })
			if i >= 0 {
				spare[i].sound = s // After a reload the clip is new, and may have been edited.
				spare = slices.Delete(spare, i, i+1)
			}
			return i >= 0
		})
	}
	claim(false)
	if rewound {
		claim(true)
	}
	for _, v := range spare {
		v.stopping = true
	}
	m.addVoices(loops)
}

// addVoices starts sounds. It also drops the voices that were stopped before they were heard, so
// that they do not pile up while nothing reads.
func (m *Mixer) addVoices(sounds []sound) {
	m.voices = slices.DeleteFunc(m.voices, func(v *voice) bool { return v.stopping && !v.heard })
	for _, s := range sounds {
		m.voices = append(m.voices, &voice{sound: s, head: new(playhead)})
	}
}

// appendVoices gives Read copies that it can mix without the mutex.
func (m *Mixer) appendVoices(copies []voice) []voice {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.voices = slices.DeleteFunc(m.voices, func(v *voice) bool { return v.head.ended })
	for _, v := range m.voices {
		v.heard = true
		copies = append(copies, *v)
	}
	return copies
}
