package wav

import "fmt"

// An imaCodec reads IMA ADPCM, which predicts that each sample is the one before. A block is words of
// four bytes, for each channel in turn: first a sample and the index of a step, then eight codes a word.
type imaCodec struct{ channels int }

const imaWord = 4

var (
	imaSteps = [89]int64{
		7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107, 118,
		130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963, 1060,
		1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484,
		7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
	}
	// imaMoves is how far each magnitude moves the index.
	imaMoves = [8]int{-1, -1, -1, -1, 2, 4, 6, 8}
)

func (c imaCodec) frames(size int) int {
	row := imaWord * c.channels
	switch {
	case size < row:
		return 0
	case c.channels == 1: // With nothing to interleave, it may stop in the middle of a word.
		return 1 + 2*(size-row)
	}
	return 1 + 8*(size/row-1)
}

func (c imaCodec) decode(out []int16, block []byte) error {
	for channel := range c.channels {
		words := block[imaWord*channel:]
		sample, index := int16(little.Uint16(words)), int(words[2])
		if index >= len(imaSteps) {
			return fmt.Errorf("starts at step %d, and there are %d", index, len(imaSteps))
		}
		out[channel] = sample
		for i := range len(out)/c.channels - 1 {
			code := words[(1+i/8)*imaWord*c.channels+i%8/2] >> (i % 2 * 4)
			// The standard rounds each term, so a product would differ.
			step := imaSteps[index]
			change := step>>3 + step>>2*int64(code&1) + step>>1*int64(code>>1&1) + step*int64(code>>2&1)
			if code&8 != 0 {
				change = -change
			}
			sample = saturate(int64(sample) + change)
			index = max(0, min(index+imaMoves[code&7], len(imaSteps)-1))
			out[(1+i)*c.channels+channel] = sample
		}
	}
	return nil
}
