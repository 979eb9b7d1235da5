package wav

import (
	"fmt"
	"math"
)

// An msCodec reads Microsoft ADPCM, which predicts each sample from the two before. A block has four
// lists with an item for each channel: a predictor, a step, the second sample and the first. Codes
// follow, for each channel in turn.
type msCodec struct {
	channels int
	// predictors has the weights of the last sample and the one before it, in 256ths.
	predictors [][2]int64
}

const msHeader = 7 // Bytes for each channel.

var (
	msPredictors = [][2]int64{{256, 0}, {512, -256}, {0, 0}, {192, 64}, {240, 0}, {460, -208}, {392, -232}}
	// msGrowth is what each code multiplies the step by, in 256ths.
	msGrowth = [16]int64{230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230}
)

// newMSCodec takes the file's own predictors if it has any, and otherwise the usual ones.
func newMSCodec(f format) msCodec {
	const countAt, listAt = 2, 4
	c := msCodec{channels: f.Channels}
	if len(f.extra) >= listAt {
		for i := range min(int(little.Uint16(f.extra[countAt:])), (len(f.extra)-listAt)/4) {
			pair := f.extra[listAt+4*i:]
			c.predictors = append(c.predictors, [2]int64{signed(pair), signed(pair[2:])})
		}
	}
	if c.predictors == nil {
		c.predictors = msPredictors
	}
	return c
}

func signed(b []byte) int64 { return int64(int16(little.Uint16(b))) }

func (c msCodec) frames(size int) int {
	if size < msHeader*c.channels {
		return 0
	}
	return 2 + 2*(size-msHeader*c.channels)/c.channels
}

func (c msCodec) decode(out []int16, block []byte) error {
	const leastStep = 16
	n := c.channels
	for channel, predictor := range block[:n] {
		if int(predictor) >= len(c.predictors) {
			return fmt.Errorf("uses predictor %d, and there are %d", predictor, len(c.predictors))
		}
		weights, state := c.predictors[predictor], block[n+2*channel:]
		step, last, before := signed(state), signed(state[2*n:]), signed(state[4*n:])
		out[channel] = int16(before)
		if len(out) > n {
			out[n+channel] = int16(last)
		}
		for i := channel; 2*n+i < len(out); i += n {
			code := block[msHeader*n+i/2] << (i % 2 * 4) >> 4
			sample := saturate((last*weights[0]+before*weights[1])>>8 + int64(int8(code<<4)>>4)*step)
			step = max(leastStep, min(step*msGrowth[code]>>8, math.MaxInt32))
			out[2*n+i], last, before = sample, int64(sample), last
		}
	}
	return nil
}
