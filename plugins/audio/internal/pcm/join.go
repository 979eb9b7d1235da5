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
	// Decode fills out with whole frames, starting at one of them. Several goroutines may call it at once.
	Decode func(out []int16, from int64) error
}

// Join decodes one or more parts, each after the other. If their formats differ, the sound has the
// highest of their rates, and is in stereo unless all are mono. Neither the parts nor the sound may
// have more than maxSamples, counting those of all channels. Past MaxWhole it decodes nothing, and gives a Stream.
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
	stream := newStream(format, parts)
	if max(before, after) > MaxWhole {
		return Sound{Format: format, Stream: stream}, nil
	}
	sound, err := stream.Read(0, int(stream.frames))
	if err != nil {
		return Sound{}, err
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

// decodeAs fills out from one of the frames that the part has in that format.
func (p Part) decodeAs(out Sound, from int64) error {
	if len(out.Samples) == 0 {
		return nil
	}
	if p.Format == out.Format {
		return p.Decode(out.Samples, from)
	}
	ownFrame := func(frame int64) int64 { return frame * int64(p.Rate) / int64(out.Rate) }
	first, end := ownFrame(from), min(ownFrame(from+int64(len(out.Samples)/out.Channels))+2, p.Frames)
	own := Sound{Format: p.Format, Samples: make([]int16, (end-first)*int64(p.Channels))}
	if err := p.Decode(own.Samples, first); err != nil {
		return err
	}
	resample(out, own.MixDown(), from, first)
	return nil
}

// resample fills out by linear interpolation, as the mixer would, given the frame at which each
// starts. Mono goes to both sides.
func resample(out, in Sound, outFirst, inFirst int64) {
	rate, last := int64(out.Rate), len(in.Samples)/in.Channels-1
	for i := range len(out.Samples) / out.Channels {
		position := (outFirst + int64(i)) * int64(in.Rate)
		at, between := int(position/rate-inFirst), position%rate
		for channel := range out.Channels {
			from := min(channel, in.Channels-1)
			a, b := int64(in.Samples[at*in.Channels+from]), int64(in.Samples[min(at+1, last)*in.Channels+from])
			out.Samples[i*out.Channels+channel] = int16(a + (b-a)*between/rate)
		}
	}
}
