package audio

import (
	"slices"
	"sync"
	"sync/atomic"
)

// SampleRate is the frames that a Mixer gives for each second.
const SampleRate = 48000

// maxShots bounds the one-shots that play together. Those of the music bus are counted apart.
const maxShots = 32

// A Mixer turns a game's sounds into one stream. The zero value is ready. One Mixer
// serves the successive Apps of a hot reload, so that sounds go on through it.
type Mixer struct {
	paused atomic.Bool
	// volumes is nil while every bus is at 1.
	volumes atomic.Pointer[volumes]

	// mutex is never held while mixing, so a tick does not wait for the device.
	mutex  sync.Mutex
	voices []*voice // the oldest first
	faulty []sound

	stream stream
}

// Pause fades to silence and holds every sound where it is, or lets them go on. Any
// goroutine may call it.
func (m *Mixer) Pause(paused bool) { m.paused.Store(paused) }

// playOneShots stops some one-shots and starts others, at the expense of the oldest. Then it changes some.
func (m *Mixer) playOneShots(shots []sound, stopped stops, changes []change) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	playing := map[bool]int{}
	fits := func(s *sound) bool {
		playing[s.bus == musicBus]++
		return playing[s.bus == musicBus] <= maxShots
	}
	var fresh []sound
	for _, s := range slices.Backward(shots) {
		if fits(&s) {
			fresh = append(fresh, s)
		}
	}
	slices.Reverse(fresh)
	for _, v := range slices.Backward(m.voices) {
		if fade, ok := stopped[v.id]; ok && !v.loop {
			v.stop(fade)
		}
		if !v.loop && (!v.stopping || v.fadeOut > 0) && !fits(&v.sound) {
			v.stop(0)
		}
	}
	m.addVoices(fresh)
	for _, c := range changes {
		for _, v := range m.voices {
			if v.id == c.id && !v.loop {
				c.apply(&v.sound)
			}
		}
	}
}

// stop can hasten a fade, and never prolongs one.
func (v *voice) stop(fade float64) {
	if !v.stopping || fade < v.fadeOut {
		v.stopping, v.fadeOut = true, fade
	}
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

// setLoops makes the given loops the ones that play, and fades out the others as stopped says. A resimulation
// may have moved a loop's start to another tick, and so changed its id. After one, the same file keeps the voice.
func (m *Mixer) setLoops(loops []sound, stopped stops, rewound bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	spare := slices.DeleteFunc(slices.Clone(m.voices), func(v *voice) bool { return !v.loop || v.stopping && v.fadeOut == 0 })
	claim := func(same func(*voice, sound) bool) {
		loops = slices.DeleteFunc(loops, func(s sound) bool {
			i := slices.IndexFunc(spare, func(v *voice) bool { return v.path == s.path && same(v, s) })
			if i >= 0 {
				spare[i].sound, spare[i].stopping = s, false // After a reload the clip is new, and may have been edited.
				spare = slices.Delete(spare, i, i+1)
			}
			return i >= 0
		})
	}
	claim(func(v *voice, s sound) bool { return v.id == s.id })
	if rewound {
		claim(func(v *voice, s sound) bool { return !v.stopping && v.cue == s.cue })
		claim(func(v *voice, s sound) bool { return !v.stopping && v.bus == s.bus && !stopped.has(v.id) })
	}
	fading := 0
	for _, v := range slices.Backward(spare) {
		if !v.stopping || stopped.has(v.id) {
			v.stop(stopped[v.id])
		}
		fading++
		if fading > maxLoops {
			v.stop(0)
		}
	}
	m.addVoices(loops)
}

// takeFaults returns the files in which playing has found a fault since the last call.
func (m *Mixer) takeFaults() []sound {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	taken := m.faulty
	m.faulty = nil
	return taken
}

// addVoices starts sounds. It also drops the voices that were stopped before they were heard, so
// that they do not pile up while nothing reads.
func (m *Mixer) addVoices(sounds []sound) {
	m.voices = slices.DeleteFunc(m.voices, func(v *voice) bool { return v.stopping && !v.heard })
	for _, s := range sounds {
		m.voices = append(m.voices, newVoice(s))
	}
}

// appendVoices gives Read copies that it can mix without the mutex.
func (m *Mixer) appendVoices(copies []voice) []voice {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.voices = slices.DeleteFunc(m.voices, func(v *voice) bool { return v.head.ended })
	for _, v := range m.voices {
		v.heard = true
		if !v.faulty && v.clip.fault.Load() != nil {
			v.faulty, m.faulty = true, append(m.faulty, v.sound)
		}
		copies = append(copies, *v)
	}
	return copies
}
