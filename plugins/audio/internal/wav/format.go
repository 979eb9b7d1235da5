package wav

import (
	"fmt"
	"math"
)

// An encoding is a format tag of the fmt chunk.
type encoding uint16

const (
	integer    encoding = 1
	float      encoding = 3
	extensible encoding = 0xFFFE
)

var compressed = map[encoding]string{2: "ADPCM", 6: "A-law", 7: "mu-law", 0x11: "IMA ADPCM", 0x31: "GSM", 0x55: "MP3"}

// A format says how samples are stored.
type format struct {
	rate, channels int
	// width is a sample's bytes. One with fewer bits, such as 20, fills them from the top.
	width  int
	sample func([]byte) int16
}

func readFormat(chunk []byte) (format, error) {
	const plainSize, extensibleSize, subformatAt = 16, 40, 24
	if len(chunk) < plainSize || encoding(little.Uint16(chunk)) == extensible && len(chunk) < extensibleSize {
		return format{}, fmt.Errorf("its fmt chunk has only %d bytes", len(chunk))
	}
	tag, rate := encoding(little.Uint16(chunk)), little.Uint32(chunk[4:])
	frameSize, bits := int(little.Uint16(chunk[12:])), int(little.Uint16(chunk[14:]))
	if tag == extensible {
		tag = encoding(little.Uint16(chunk[subformatAt:]))
	}
	f := format{rate: int(rate), channels: int(little.Uint16(chunk[2:])), width: (bits + 7) / 8}
	f.sample = reader(tag, f.width)
	switch {
	case compressed[tag] != "":
		return f, fmt.Errorf("it is compressed as %s, and only PCM and floating point can be read", compressed[tag])
	case tag != integer && tag != float:
		return f, fmt.Errorf("it has encoding %#x, and only PCM and floating point can be read", uint16(tag))
	case f.sample == nil:
		return f, fmt.Errorf("its samples have %d bits, and must have 8 to 32, or 32 or 64 in floating point", bits)
	case f.channels == 0 || rate == 0 || rate > math.MaxInt32:
		return f, fmt.Errorf("it claims %d channels at %d Hz", f.channels, rate)
	case frameSize != f.channels*f.width:
		return f, fmt.Errorf("its frames have %d bytes, which does not fit %d channels of %d bits", frameSize, f.channels, bits)
	}
	return f, nil
}

// reader returns nil for samples that cannot be read.
func reader(tag encoding, width int) func([]byte) int16 {
	switch {
	case tag == integer && width == 1: // The only unsigned width.
		return func(b []byte) int16 { return (int16(b[0]) - 128) << 8 }
	case tag == integer && width >= 2 && width <= 4:
		return func(b []byte) int16 { return int16(little.Uint16(b[width-2:])) }
	case tag == float && width == 4:
		return func(b []byte) int16 { return quantise(float64(math.Float32frombits(little.Uint32(b)))) }
	case tag == float && width == 8:
		return func(b []byte) int16 { return quantise(math.Float64frombits(little.Uint64(b))) }
	}
	return nil
}

func quantise(v float64) int16 {
	if math.IsNaN(v) {
		return 0
	}
	return int16(max(math.MinInt16, min(math.Round(v*(1<<15)), math.MaxInt16)))
}
