package audio

import (
	"errors"

	"github.com/tnxrun/tnx/plugins/audio/internal/pcm"
)

const (
	maxMinutes = 8
	maxSamples = maxMinutes * 60 * SampleRate * 2

	convertHint = "export it again, as 16-bit WAV or as Ogg Vorbis"
)

// A clip is a decoded file of one or two channels and at least one frame. It never changes.
type clip struct {
	rate, channels int
	samples        []int16
	// loss is nil, or says why part of the file is left out.
	loss error
}

func (c *clip) frames() int { return len(c.samples) / c.channels }

// frame returns the two sides, from -1 to 1.
func (c *clip) frame(i int) (left, right float32) {
	const scale = 1.0 / (1 << 15)
	return float32(c.samples[i*c.channels]) * scale, float32(c.samples[(i+1)*c.channels-1]) * scale
}

func decode(data []byte) (c *clip, size int, err error) {
	s, err := decodeByContent(data)
	switch {
	case errors.Is(err, pcm.ErrTooLong):
		return nil, 0, refuse("shorten it, lower its sample rate or make it mono",
			"it has more than %d samples, which is %d minutes of stereo at %d Hz", maxSamples, maxMinutes, SampleRate)
	case err != nil:
		return nil, 0, refuse(convertHint, "%v", err)
	case len(s.Samples) == 0:
		return nil, 0, refuse("export it again", "it has no samples")
	}
	s = s.MixDown()
	return &clip{s.Rate, s.Channels, s.Samples, s.Loss}, 2 * cap(s.Samples), nil
}
