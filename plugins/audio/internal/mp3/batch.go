package mp3

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"

	gomp3 "github.com/hajimehoshi/go-mp3"
)

const (
	// batchSize is how many frames are decoded together.
	batchSize = 128
	// warmUp is how many frames a decoder must have seen before it gives what one that had seen them
	// all would: one to overlap with, and one to fill its filter.
	warmUp = 2
)

// decodeBatch decodes a range of frames into their place in out, which starts at the decoder's sample origin.
func (t track) decodeBatch(out []int16, origin, first, to int) (err error) {
	const stride = 4 // go-mp3 always gives two channels of two bytes.
	from := max(0, first-warmUp)
	h, current := t.frames[0].side.header, from
	defer func() {
		if recover() != nil || err != nil {
			err = fmt.Errorf("the frame at byte %d is damaged, or coded in a way that cannot be read", t.frames[current].at)
		}
	}()
	// Given a reader that can seek, go-mp3 would go through it twice.
	decoder, err := gomp3.NewDecoder(struct{ io.Reader }{bytes.NewReader(pack(t.frames[from:to]))})
	if err != nil {
		return err
	}
	length, channels := h.length(), h.channels()
	decoded := make([]byte, length*stride)
	for i := from - 1; i < to; i++ { // The first is the one that pack adds.
		current = max(i, from)
		if _, err := io.ReadFull(decoder, decoded); err != nil {
			return err
		}
		if i < first {
			continue
		}
		start := i*length - origin
		for j := max(0, -start); j < min(length, len(out)/channels-start); j++ {
			for c := range channels {
				out[(start+j)*channels+c] = int16(binary.LittleEndian.Uint16(decoded[j*stride+2*c:]))
			}
		}
	}
	return nil
}
