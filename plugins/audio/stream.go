package audio

import (
	"encoding/binary"
	"math"
)

const (
	// blockFrames are mixed at a time, so a sound starts at most 2.7 ms behind what has been read.
	blockFrames = 128
	frameBytes  = 8
	// release lets the limiter recover with a time constant of 100 ms.
	release = 1 - 1/(0.1*SampleRate)
)

// A stream is the part of a Mixer that belongs to the goroutine that calls Read.
type stream struct {
	voices []voice
	bytes  [blockFrames * frameBytes]byte
	unread []byte
	// excess is how far the limiter's envelope is above full scale.
	excess float32
	// pauseFade goes from 0 to 1 as a pause fades the stream.
	pauseFade float32
}

// Read fills p with stereo frames of little-endian float32, from -1 to 1. The stream
// never ends, and Read never fails. One goroutine at a time may call it.
func (m *Mixer) Read(p []byte) (int, error) {
	s := &m.stream
	for rest := p; len(rest) > 0; {
		if len(s.unread) == 0 {
			m.mixBlock()
		}
		n := copy(rest, s.unread)
		rest, s.unread = rest[n:], s.unread[n:]
	}
	return len(p), nil
}

func (m *Mixer) mixBlock() {
	s, paused := &m.stream, m.paused.Load()
	var block [blockFrames][2]float32
	if !paused || s.pauseFade < 1 {
		s.voices = m.appendVoices(s.voices[:0])
		for i := range s.voices {
			s.voices[i].addTo(block[:], m.gain(s.voices[i].bus))
		}
		clear(s.voices) // Or they would keep the clips of an App that has closed.
	}
	s.unread = s.bytes[:0]
	for _, frame := range block {
		if paused {
			s.pauseFade = min(s.pauseFade+fadeStep, 1)
		} else {
			s.pauseFade = max(s.pauseFade-fadeStep, 0)
		}
		divisor := s.limit(max(frame[0], -frame[0], frame[1], -frame[1]))
		for _, v := range frame {
			s.unread = binary.LittleEndian.AppendUint32(s.unread, math.Float32bits(v/divisor*(1-s.pauseFade)))
		}
	}
}

// limit returns what to divide a frame by. Turning the whole mix down keeps its shape,
// where clipping would make a buzz of it, and leaves one that fits as it is.
func (s *stream) limit(peak float32) float32 {
	const inaudible = 1e-6
	s.excess = max(s.excess*release, peak-1)
	if s.excess < inaudible {
		s.excess = 0 // Decaying further would reach denormals, which are slow.
	}
	return max(1+s.excess, peak)
}
