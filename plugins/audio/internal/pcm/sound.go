// Package pcm holds decoded audio, and puts it together from the parts of a file.
//
// A decoder first describes each [Part] without decoding it, so that [Join] can refuse a sound
// that is too long before any work is done.
package pcm

import "strings"

// A Sound is decoded audio.
type Sound struct {
	Format
	// Samples holds whole frames, each with a sample for every channel in turn.
	Samples []int16
	// Stream takes their place in a long sound.
	Stream *Stream
	// Loss is nil, or says why some of the file could not be read and is left out.
	Loss error
}

// A Format says what samples mean.
type Format struct {
	Rate, Channels int
	Layout         Layout
}

// A Layout has a letter for the side that each channel is on: L, R, or C for both. It matters only
// to more than two channels, and if it is empty they are all on both sides.
type Layout string

// MixDown returns a sound of at most two channels. Each side is the average of its channels,
// which cannot overflow.
func (s Sound) MixDown() Sound {
	if s.Channels <= 2 {
		return s
	}
	sides := string(s.Layout)
	if sides == "" {
		sides = strings.Repeat("C", s.Channels)
	}
	frames, each := len(s.Samples)/s.Channels, int64(s.Channels-strings.Count(sides, "R"))
	stereo := make([]int16, 2*frames)
	for i := range frames {
		var left, right int64
		for channel, v := range s.Samples[i*s.Channels:][:s.Channels] {
			if sides[channel] != 'R' {
				left += int64(v)
			}
			if sides[channel] != 'L' {
				right += int64(v)
			}
		}
		stereo[2*i], stereo[2*i+1] = int16(left/each), int16(right/each)
	}
	s.Format, s.Samples = Format{Rate: s.Rate, Channels: 2}, stereo
	return s
}
