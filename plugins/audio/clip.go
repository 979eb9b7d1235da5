package audio

import (
	"bytes"
	"errors"
	"strings"

	"github.com/tnxrun/tnx/plugins/audio/internal/vorbis"
	"github.com/tnxrun/tnx/plugins/audio/internal/wav"
)

const (
	maxMinutes = 8
	maxSamples = maxMinutes * 60 * SampleRate * 2

	convertHint = "export it as an uncompressed WAV file, or as Ogg Vorbis"
)

// A clip is a decoded file of one or two channels and at least one frame. It never changes.
type clip struct {
	rate, channels int
	samples        []int16
}

func (c *clip) frames() int { return len(c.samples) / c.channels }

// frame returns the two sides, from -1 to 1.
func (c *clip) frame(i int) (left, right float32) {
	const scale = 1.0 / (1 << 15)
	return float32(c.samples[i*c.channels]) * scale, float32(c.samples[(i+1)*c.channels-1]) * scale
}

// The side that each channel is on, in the usual layouts of three to eight. C is for both.
var (
	wavSides    = map[int]string{3: "LRC", 4: "LRLR", 5: "LRCLR", 6: "LRCCLR", 7: "LRCCCLR", 8: "LRCCLRLR"}
	vorbisSides = map[int]string{3: "LCR", 4: "LRLR", 5: "LCRLR", 6: "LCRLRC", 7: "LCRLRCC", 8: "LCRLRLRC"}
)

// decode reads WAV or Ogg Vorbis. It goes by the content, since a file is often renamed without
// being converted.
func decode(data []byte) (c *clip, size int, err error) {
	var sides map[int]string
	switch name := foreignFormat(data); {
	case name != "":
		return nil, 0, refuse(convertHint, "it is in the %s format", name)
	case bytes.HasPrefix(data, []byte("RIFF")):
		s, fault := wav.Decode(data, maxSamples)
		c, sides, err = &clip{s.Rate, s.Channels, s.Samples}, wavSides, fault
	case bytes.HasPrefix(data, []byte("OggS")):
		s, fault := vorbis.Decode(data, maxSamples)
		c, sides, err = &clip{s.Rate, s.Channels, s.Samples}, vorbisSides, fault
	default:
		return nil, 0, refuse(convertHint, "it is neither a WAV nor an Ogg file")
	}
	switch {
	case errors.Is(err, wav.ErrTooLong) || errors.Is(err, vorbis.ErrTooLong):
		return nil, 0, refuse("shorten it, lower its sample rate or make it mono",
			"it has more than %d samples, which is %d minutes of stereo at %d Hz", maxSamples, maxMinutes, SampleRate)
	case err != nil:
		return nil, 0, refuse(convertHint, "%v", err)
	case len(c.samples) == 0:
		return nil, 0, refuse("export it again", "it has no samples")
	case c.channels > 2:
		c.mixDown(sides[c.channels])
	}
	return c, 2 * cap(c.samples), nil
}

// foreignFormat names a well-known format that cannot be played, or returns "".
func foreignFormat(data []byte) string {
	for _, f := range [...]struct {
		at          int
		magic, name string
	}{
		{0, "ID3", "MP3"}, {0, "\xff\xfb", "MP3"}, {0, "\xff\xfa", "MP3"}, {0, "\xff\xf3", "MP3"}, {0, "\xff\xf2", "MP3"}, {0, "\xff\xe3", "MP3"},
		{0, "\xff\xf1", "AAC"}, {0, "fLaC", "FLAC"}, {0, "FORM", "AIFF"}, {0, "MThd", "MIDI"}, {0, "RF64", "RF64"}, {0, "RIFX", "big-endian WAV"},
		{4, "ftyp", "MP4"}, {28, "OpusHead", "Opus"}, {28, "\x7fFLAC", "FLAC"},
	} {
		if bytes.HasPrefix(data[min(f.at, len(data)):], []byte(f.magic)) {
			return f.name
		}
	}
	return ""
}

// mixDown makes each side the average of its channels, which cannot overflow.
func (c *clip) mixDown(sides string) {
	if sides == "" {
		sides = strings.Repeat("C", c.channels)
	}
	each := int64(c.channels - strings.Count(sides, "R"))
	stereo := make([]int16, 2*c.frames())
	for i := range c.frames() {
		var left, right int64
		for channel, v := range c.samples[i*c.channels:][:c.channels] {
			if sides[channel] != 'R' {
				left += int64(v)
			}
			if sides[channel] != 'L' {
				right += int64(v)
			}
		}
		stereo[2*i], stereo[2*i+1] = int16(left/each), int16(right/each)
	}
	c.channels, c.samples = 2, stereo
}
