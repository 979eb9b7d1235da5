package mp3

import (
	"slices"

	"github.com/tnxrun/tnx/plugins/audio/internal/pcm"
)

// An encoder puts silence before a sound, and fills out the last frame with more. These are the most
// that LAME adds, once decoded, in samples of each channel. The tail may also take up a whole frame.
const (
	usualHead = granuleSize + decoderDelay
	usualTail = granuleSize - decoderDelay
)

// trimQuiet is for a file that does not say how much silence was added. It takes up to head and tail
// samples of each channel from the two ends, but none that is loud enough to be part of the sound.
func trimQuiet(s pcm.Sound, head, tail int) pcm.Sound {
	if head+tail > 0 && s.Stream != nil {
		// Only the ends of a long sound are decoded, so the peak is theirs. Playing reports any fault.
		const window = 1 << 14
		start, _ := s.Stream.Read(0, window)
		end, _ := s.Stream.Read(s.Stream.Frames()-window, window)
		start.Samples = append(start.Samples, end.Samples...)
		from, to := loudRange(start, head, tail)
		s.Stream.Trim(from, len(start.Samples)/s.Channels-to)
	} else if head+tail > 0 && len(s.Samples) > 0 {
		from, to := loudRange(s, head, tail)
		s.Samples = s.Samples[from*s.Channels : to*s.Channels]
	}
	return s
}

// loudRange returns the frames that are left.
func loudRange(s pcm.Sound, head, tail int) (from, to int) {
	const quieter = 16 // 24 dB below the peak, which is above the noise that coding spreads into silence.
	peak := max(int(slices.Max(s.Samples)), -int(slices.Min(s.Samples)))
	quiet := func(i int) bool {
		return !slices.ContainsFunc(s.Samples[i*s.Channels:][:s.Channels], func(v int16) bool {
			return quieter*max(int(v), -int(v)) >= peak
		})
	}
	// The peak is never quiet, so neither end can pass it.
	frames := len(s.Samples) / s.Channels
	to = frames
	for from < head && quiet(from) {
		from++
	}
	for frames-to < tail && quiet(to-1) {
		to--
	}
	return from, to
}
