package pcm

import (
	"errors"
	"slices"
)

// ErrTooLong is the error for a sound with more samples than the caller has room for.
var ErrTooLong = errors.New("it has too many samples")

// A Part is a stretch of a file in one format, which has not been decoded yet.
type Part struct {
	Format
	Frames int64
	// Decode fills out, which has room for exactly Frames. It is not called if there are none.
	Decode func(out []int16) error
}

// Join decodes one or more parts, each after the other. If their formats differ, the sound has the
// highest of their rates, and is in stereo unless all are mono. Neither the parts nor the sound may
// have more than maxSamples, counting those of all channels.
func Join(parts []Part, maxSamples int) (Sound, error) {
	first := parts[0].Format
	parts = slices.DeleteFunc(slices.Clone(parts), func(p Part) bool { return p.Frames == 0 })
	if len(parts) == 0 {
		return Sound{Format: first}, nil
	}
	format := commonFormat(parts)
	var before, after int64
	for _, p := range parts {
		before += p.Frames * int64(p.Channels)
		if before > int64(maxSamples) {
			return Sound{}, ErrTooLong
		}
		after += p.samplesIn(format)
		if after > int64(maxSamples) {
			return Sound{}, ErrTooLong
		}
	}
	sound := Sound{Format: format, Samples: make([]int16, after)}
	rest := sound.Samples
	for _, p := range parts {
		n := p.samplesIn(format)
		if err := p.decodeAs(Sound{Format: format, Samples: rest[:n]}); err != nil {
			return Sound{}, err
		}
		rest = rest[n:]
	}
	return sound, nil
}

func commonFormat(parts []Part) Format {
	f := parts[0].Format
	for _, p := range parts {
		if p.Format != f {
			f = Format{Rate: max(f.Rate, p.Rate), Channels: min(2, max(f.Channels, p.Channels))}
		}
	}
	return f
}

func (p Part) samplesIn(f Format) int64 {
	return p.Frames * int64(f.Rate) / int64(p.Rate) * int64(f.Channels)
}

func (p Part) decodeAs(out Sound) error {
	if p.Format == out.Format {
		return p.Decode(out.Samples)
	}
	own := Sound{Format: p.Format, Samples: make([]int16, p.Frames*int64(p.Channels))}
	if err := p.Decode(own.Samples); err != nil {
		return err
	}
	resample(out, own.MixDown())
	return nil
}

// resample fills out by linear interpolation, as the mixer would. Mono goes to both sides.
func resample(out, in Sound) {
	rate, last := int64(out.Rate), len(in.Samples)/in.Channels-1
	for i := range len(out.Samples) / out.Channels {
		position := int64(i) * int64(in.Rate)
		at, between := int(position/rate), position%rate
		for channel := range out.Channels {
			from := min(channel, in.Channels-1)
			a, b := int64(in.Samples[at*in.Channels+from]), int64(in.Samples[min(at+1, last)*in.Channels+from])
			out.Samples[i*out.Channels+channel] = int16(a + (b-a)*between/rate)
		}
	}
}
