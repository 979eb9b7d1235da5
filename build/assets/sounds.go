package main

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
)

const rate = 11025

// A note slides from one pitch to another as it dies away. Noise is the part of it that is hiss.
type note struct{ from, to, seconds, noise float64 }

// synthesise returns notes, one after another, as an 8-bit WAV.
func synthesise(notes ...note) []byte {
	var samples []byte
	hiss := rand.New(rand.NewPCG(1, 1))
	for _, n := range notes {
		phase, grit, count := 0.0, 0.0, int(n.seconds*rate)/2*2
		for i := range count {
			t := float64(i) / float64(count)
			step := (n.from + (n.to-n.from)*t) / rate
			phase, grit = phase+step, grit+(hiss.Float64()*4-2-grit)*min(step*8, 1)
			tone := math.Tanh(2 * math.Sin(2*math.Pi*phase))
			level := min(float64(i)/30, 1) * (1 - t) * (1 - t)
			samples = append(samples, byte(128+90*min(max(level*(tone*(1-n.noise)+grit*n.noise), -1), 1)))
		}
	}
	le := binary.LittleEndian
	wav := append(le.AppendUint32([]byte("RIFF"), uint32(36+len(samples))), "WAVEfmt "...)
	const pcm, channels, frameBytes, bits = 1, 1, 1, 8
	for _, word := range []uint32{16, pcm | channels<<16, rate, rate * frameBytes, frameBytes | bits<<16} {
		wav = le.AppendUint32(wav, word)
	}
	return append(le.AppendUint32(append(wav, "data"...), uint32(len(samples))), samples...)
}

// tune gives each pitch the same length.
func tune(seconds float64, pitches ...float64) []byte {
	var notes []note
	for _, pitch := range pitches {
		notes = append(notes, note{pitch, pitch, seconds, 0})
	}
	return synthesise(notes...)
}

func sounds() map[string][]byte {
	return map[string][]byte{
		"breakout/sound/bounce.wav":   synthesise(note{330, 300, 0.08, 0}),
		"breakout/sound/brick.wav":    synthesise(note{660, 880, 0.12, 0.15}),
		"breakout/sound/power.wav":    tune(0.07, 523, 659, 784, 1047),
		"breakout/sound/lose.wav":     synthesise(note{300, 70, 0.6, 0.1}),
		"arena/sound/shot.wav":        synthesise(note{900, 200, 0.1, 0.2}),
		"arena/sound/burst.wav":       synthesise(note{160, 40, 0.45, 0.8}),
		"arena/sound/hurt.wav":        synthesise(note{140, 90, 0.15, 0.3}),
		"arena/sound/pulse.wav":       tune(0.22, 55, 55, 110, 55, 65.4, 65.4, 98, 49),
		"arena_frost/sound/crack.wav": synthesise(note{2400, 1800, 0.05, 0.5}, note{3100, 2600, 0.15, 0.2}),
		"duel/sound/shot.wav":         synthesise(note{1300, 350, 0.09, 0.05}),
		"duel/sound/hit.wav":          synthesise(note{260, 120, 0.12, 0.45}),
		"duel/sound/fall.wav":         synthesise(note{1700, 700, 0.9, 0}),
		"duel/sound/blast.wav":        synthesise(note{130, 30, 0.6, 0.85}),
		"duel/sound/win.wav":          tune(0.13, 392, 523, 659, 784, 659, 1047),
		"pyramid/sound/thud.wav":      synthesise(note{120, 50, 0.2, 0.6}),
	}
}
