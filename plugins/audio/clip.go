package audio

import (
	"errors"
	"sync/atomic"

	"github.com/tnxrun/tnx/plugins/audio/internal/pcm"
)

const (
	maxHours   = 3
	maxSamples = maxHours * 60 * 60 * SampleRate * 2

	convertHint = "export it again, as 16-bit WAV or as Ogg Vorbis"
)

// A clip is a file of at least one frame.
type clip struct {
	rate, frames int
	// opening is all of a short clip, and the first page of a long one. stream is nil unless it is long.
	opening page
	stream  *pcm.Stream
	// loss is nil, or says why part of the file is left out. fault is one that only playing has found.
	loss  error
	fault atomic.Pointer[error]
}

func decode(data []byte) (c *clip, size int, err error) {
	s, err := decodeByContent(data)
	switch {
	case errors.Is(err, pcm.ErrTooLong):
		return nil, 0, refuse("shorten it, lower its sample rate or make it mono",
			"it has more than %d samples, which is %d hours of stereo at %d Hz", maxSamples, maxHours, SampleRate)
	case err != nil:
		return nil, 0, refuse(convertHint, "%v", err)
	case s.Stream != nil && s.Stream.Frames() > 0:
		c = &clip{rate: s.Rate, frames: int(s.Stream.Frames()), stream: s.Stream, loss: s.Loss}
		c.opening = c.decodePage(0)
		if fault := c.fault.Load(); fault != nil {
			return nil, 0, refuse(convertHint, "%v", *fault)
		}
		return c, len(data) + 2*cap(c.opening.samples), nil
	case len(s.Samples) == 0:
		return nil, 0, refuse("export it again", "it has no samples")
	}
	s = s.MixDown()
	frames := len(s.Samples) / s.Channels
	return &clip{rate: s.Rate, frames: frames, opening: page{0, frames, s.Channels, s.Samples}, loss: s.Loss}, 2 * cap(s.Samples), nil
}

// decodeThrough is decode, and also finds the damage that otherwise only playing would.
func decodeThrough(data []byte) (c *clip, size int, err error) {
	c, size, err = decode(data)
	if err != nil {
		return nil, 0, err
	}
	const stretch = 8 * pageFrames
	for first := c.opening.end; first < c.frames; first += stretch {
		if _, err := c.stream.Read(int64(first), stretch); err != nil {
			return nil, 0, refuse(convertHint, "past %d seconds, %v", first/c.rate, err)
		}
	}
	return c, size, nil
}
