package wav

import (
	"fmt"
	"math"

	"github.com/tnxrun/tnx/plugins/audio/internal/pcm"
)

// A blockCodec is a kind of ADPCM. A block starts with the state of each channel's predictor, and goes
// on with four bits for each sample, which correct the prediction.
type blockCodec interface {
	// frames is how many there are in a block of some bytes. The last block of a file may be short.
	frames(size int) int
	// decode fills out with the first frames of a block. Its error is a predicate for the block.
	decode(out []int16, block []byte) error
}

func blockPart(f format, c chunks) (pcm.Part, error) {
	if f.bits != 4 {
		return pcm.Part{}, fmt.Errorf("its samples have %d bits, and must have 4 in ADPCM", f.bits)
	}
	var codec blockCodec = imaCodec{f.Channels}
	if f.encoding == msADPCM {
		codec = newMSCodec(f)
	}
	each := codec.frames(f.blockSize)
	if each == 0 {
		return pcm.Part{}, fmt.Errorf("its blocks have %d bytes, which is too few for %d channels of ADPCM", f.blockSize, f.Channels)
	}
	if len(f.extra) >= 2 {
		// A block need not be full.
		if stated := int(little.Uint16(f.extra)); stated > 0 {
			each = min(each, stated)
		}
	}
	frames := int64(len(c.data)/f.blockSize*each + min(each, codec.frames(len(c.data)%f.blockSize)))
	if len(c.fact) >= 4 {
		// The count leaves out what pads the last block. One that would leave out more is a mistake.
		if stated := int64(little.Uint32(c.fact)); stated > max(0, frames-int64(each)) {
			frames = min(frames, stated)
		}
	}
	return pcm.Part{Format: f.Format, Frames: frames, Decode: func(out []int16, from int64) error {
		samples := make([]int16, each*f.Channels)
		for i, skip := int(from)/each, int(from)%each*f.Channels; len(out) > 0; i, skip = i+1, 0 {
			wanted := samples[:min(len(samples), skip+len(out))]
			if err := codec.decode(wanted, c.data[i*f.blockSize:]); err != nil {
				return fmt.Errorf("it is damaged: its block %d %w", i, err)
			}
			out = out[copy(out, wanted[skip:]):]
		}
		return nil
	}}, nil
}

func saturate(v int64) int16 { return int16(max(math.MinInt16, min(v, math.MaxInt16))) }
