package pcm

import (
	"cmp"
	"slices"
)

// MaxWhole is the most samples that Join decodes. A longer sound is a [Stream].
const MaxWhole = 1 << 20

// A Stream is a sound that is decoded a stretch at a time, in any order and by any number of goroutines.
type Stream struct {
	format Format
	parts  []Part
	// ends has the frame of the sound at which each part ends.
	ends []int64
	// first and frames are the range that Trim has left.
	first, frames int64
}

// newStream takes parts that are not empty.
func newStream(format Format, parts []Part) *Stream {
	s := &Stream{format: format, parts: parts}
	for _, p := range parts {
		s.frames += p.samplesIn(format) / int64(format.Channels)
		s.ends = append(s.ends, s.frames)
	}
	return s
}

// Frames returns the length.
func (s *Stream) Frames() int64 { return s.frames }

// Trim leaves out some frames at each end.
func (s *Stream) Trim(head, tail int) {
	s.first, s.frames = s.first+int64(head), s.frames-int64(head+tail)
}

// Read decodes some frames, or those of them that there are. After an error the sound has its length all
// the same, and is silent where it could not be decoded.
func (s *Stream) Read(from int64, frames int) (sound Sound, err error) {
	from = min(max(from, 0), s.frames)
	channels := int64(s.format.Channels)
	sound = Sound{Format: s.format, Samples: make([]int16, min(int64(frames), s.frames-from)*channels)}
	at, rest := s.first+from, sound.Samples
	for i, _ := slices.BinarySearch(s.ends, at+1); len(rest) > 0; i++ {
		start := s.ends[i] - s.parts[i].samplesIn(s.format)/channels
		n := min((s.ends[i]-at)*channels, int64(len(rest)))
		err = cmp.Or(err, s.parts[i].decodeAs(Sound{Format: s.format, Samples: rest[:n]}, at-start))
		at, rest = s.ends[i], rest[n:]
	}
	return sound, err
}
