package wav

import (
	"fmt"
	"math"

	"github.com/tnxrun/tnx/plugins/audio/internal/pcm"
)

// samplePart reads the encodings in which each sample stands alone.
func samplePart(f format, c chunks) (pcm.Part, error) {
	// A sample with fewer bits than its bytes hold, such as 20, fills them from the top.
	width := (f.bits + 7) / 8
	sample, err := sampleReader(f, width)
	if err != nil {
		return pcm.Part{}, err
	}
	if f.blockSize != f.Channels*width {
		return pcm.Part{}, fmt.Errorf("its frames have %d bytes, which does not fit %d channels of %d bits", f.blockSize, f.Channels, f.bits)
	}
	return pcm.Part{Format: f.Format, Frames: int64(len(c.data) / f.blockSize), Decode: func(out []int16, from int64) error {
		data := c.data[int(from)*f.blockSize:]
		for i := range out {
			out[i] = sample(data[i*width:][:width])
		}
		return nil
	}}, nil
}

func sampleReader(f format, width int) (func([]byte) int16, error) {
	switch e := f.encoding; {
	case e == integer && width == 1: // The only unsigned width.
		return func(b []byte) int16 { return (int16(b[0]) - 128) << 8 }, nil
	case e == integer && width >= 2 && width <= 4:
		return func(b []byte) int16 { return int16(little.Uint16(b[width-2:])) }, nil
	case e == float && width == 4:
		return func(b []byte) int16 { return quantise(float64(math.Float32frombits(little.Uint32(b)))) }, nil
	case e == float && width == 8:
		return func(b []byte) int16 { return quantise(math.Float64frombits(little.Uint64(b))) }, nil
	case e == muLaw && width == 1:
		return func(b []byte) int16 { return expandMuLaw(b[0]) }, nil
	case e == aLaw && width == 1:
		return func(b []byte) int16 { return expandALaw(b[0]) }, nil
	case e == integer || e == float:
		return nil, fmt.Errorf("its samples have %d bits, and must have 8 to 32, or 32 or 64 in floating point", f.bits)
	case e == muLaw || e == aLaw:
		return nil, fmt.Errorf("its samples have %d bits, and must have 8 in mu-law or A-law", f.bits)
	}
	return nil, fmt.Errorf("it has encoding %#x, which cannot be read", uint16(f.encoding))
}

func quantise(v float64) int16 {
	if math.IsNaN(v) {
		return 0
	}
	return int16(max(math.MinInt16, min(math.Round(v*(1<<15)), math.MaxInt16)))
}

// Both laws of G.711 are floating point: a sign, three bits of exponent and four of mantissa. Mu-law
// inverts all the bits, and A-law every other one.

func expandMuLaw(code byte) int16 {
	const bias = 0x84
	code = ^code
	v := (int16(code&15)<<3+bias)<<(code>>4&7) - bias
	if code&0x80 != 0 {
		return -v
	}
	return v
}

func expandALaw(code byte) int16 {
	code ^= 0x55
	v := int16(code&15)<<4 + 8
	if exponent := code >> 4 & 7; exponent > 0 {
		v = (v + 0x100) << (exponent - 1)
	}
	if code&0x80 == 0 {
		return -v
	}
	return v
}
