package wav

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/plugins/audio/internal/pcm"
	"github.com/tnxrun/tnx/plugins/audio/internal/tag"
)

// unknownLength and above is what a program that writes to a pipe puts for the data's
// length, if not 0. Some use the largest unsigned number, and sox one just under the signed.
const unknownLength = 0x7FFF0000

// chunks holds the contents of those that matter. One that is absent is nil.
type chunks struct {
	format, data []byte
	// fact has the number of frames, and ds64 the lengths that an RF64 file leaves out of its other chunks.
	fact, ds64 []byte
	// loss is set if what follows the data may be more sound.
	loss error
}

// readChunks ignores the length that the file gives for itself, which exporters often get wrong.
func readChunks(file []byte) (chunks, error) {
	if len(file) < 12 || !slices.Contains([]string{"RIFF", "RF64", "BW64"}, string(file[:4])) || string(file[8:12]) != "WAVE" {
		return chunks{}, errors.New("it does not start as a WAV file does")
	}
	// A chunk of odd length should be followed by a byte of padding, which some programs leave out.
	c, err := walk(file, 1)
	if err != nil {
		if unpadded, fault := walk(file, 0); fault == nil {
			return unpadded, nil
		}
	}
	return c, err
}

func walk(file []byte, padding uint64) (c chunks, err error) {
	for rest := file[12:]; len(rest) >= 8; {
		at, complete := len(file)-len(rest), c.format != nil && c.data != nil
		if complete && tag.Skip(file, at) > at {
			rest = file[tag.Skip(file, at):]
			continue
		}
		name, length := string(rest[:4]), uint64(little.Uint32(rest[4:]))
		rest = rest[8:]
		left := uint64(len(rest))
		if name == "data" {
			length = c.dataLength(length, left)
		}
		if complete && (length > left || name == "RIFF" || name == "data") {
			c.loss = pcm.Skipped(at, tag.Trailer(file))
			break
		}
		if length > left {
			return c, fmt.Errorf("it is cut short: the %q chunk should have %d bytes, and has %d", name, length, left)
		}
		switch {
		case name == "fact":
			c.fact = rest[:length]
		case complete:
		case name == "fmt ":
			c.format = rest[:length]
		case name == "data":
			c.data = rest[:length]
		case name == "ds64":
			c.ds64 = rest[:length]
		}
		rest = rest[min(length+length%2*padding, left):]
	}
	switch {
	case c.format == nil:
		return c, errors.New("it has no fmt chunk")
	case c.data == nil:
		return c, errors.New("it has no data chunk")
	}
	return c, nil
}

// dataLength takes what the data chunk's header says, and how much of the file is left.
func (c *chunks) dataLength(stated, left uint64) uint64 {
	const dataLengthAt = 8
	unknown := func(length uint64) bool { return length == 0 || length >= unknownLength }
	if unknown(stated) && len(c.ds64) >= dataLengthAt+8 {
		stated = little.Uint64(c.ds64[dataLengthAt:])
	}
	if unknown(stated) {
		return left
	}
	return stated
}
