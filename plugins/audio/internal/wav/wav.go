// Package wav decodes uncompressed WAV files to 16-bit samples.
package wav

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// A Sound is a decoded file.
type Sound struct {
	Rate, Channels int
	// Samples holds whole frames, each with a sample for every channel in turn.
	Samples []int16
}

// ErrTooLong is returned for a file with more samples than the caller allows.
var ErrTooLong = errors.New("it has too many samples")

// unknownLength and above is what a program that writes to a pipe puts for the data's
// length, if not 0. Some use the largest unsigned number, and sox one just under the signed.
const unknownLength = 0x7FFF0000

var little = binary.LittleEndian

// Decode reads a whole file. maxSamples counts those of all channels.
func Decode(data []byte, maxSamples int) (Sound, error) {
	header, body, err := split(data)
	if err != nil {
		return Sound{}, err
	}
	f, err := readFormat(header)
	if err != nil {
		return Sound{}, err
	}
	count := len(body) / (f.width * f.channels) * f.channels
	if count > maxSamples {
		return Sound{}, ErrTooLong
	}
	samples := make([]int16, count)
	for i := range samples {
		samples[i] = f.sample(body[i*f.width:][:f.width])
	}
	return Sound{f.rate, f.channels, samples}, nil
}

// split returns the contents of the fmt and data chunks. It ignores the length that the
// file gives for itself, which exporters often get wrong.
func split(data []byte) (header, body []byte, err error) {
	if len(data) < 12 || string(data[:4]) != "RIFF" || string(data[8:12]) != "WAVE" {
		return nil, nil, errors.New("it does not start as a WAV file does")
	}
	for rest := data[12:]; len(rest) >= 8; {
		name, length := string(rest[:4]), int64(little.Uint32(rest[4:]))
		rest = rest[8:]
		left := int64(len(rest))
		if name == "data" && (length == 0 || length >= unknownLength) {
			length = left
		}
		if length > left {
			return nil, nil, fmt.Errorf("it is cut short: the %q chunk should have %d bytes, and has %d", name, length, left)
		}
		switch name {
		case "fmt ":
			header = rest[:length]
		case "data":
			body = rest[:length]
		}
		if header != nil && body != nil {
			return header, body, nil
		}
		rest = rest[min(length+length%2, left):] // Chunks start at even offsets.
	}
	if header == nil {
		return nil, nil, errors.New("it has no fmt chunk")
	}
	return nil, nil, errors.New("it has no data chunk")
}
