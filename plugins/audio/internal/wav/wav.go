// Package wav decodes WAV files to 16-bit samples: PCM, floating point, mu-law, A-law, two kinds of
// ADPCM, and MP3.
package wav

import (
	"cmp"
	"encoding/binary"

	"github.com/tnxrun/tnx/plugins/audio/internal/mp3"
	"github.com/tnxrun/tnx/plugins/audio/internal/pcm"
)

var little = binary.LittleEndian

// Decode reads a whole file. It refuses one of more than maxSamples samples, counting those of all
// channels, with [pcm.ErrTooLong].
func Decode(data []byte, maxSamples int) (pcm.Sound, error) {
	c, err := readChunks(data)
	if err != nil {
		return pcm.Sound{}, err
	}
	f, err := readFormat(c.format)
	if err != nil {
		return pcm.Sound{}, err
	}
	s, err := decodeData(f, c, maxSamples)
	s.Loss = cmp.Or(s.Loss, c.loss)
	return s, err
}

func decodeData(f format, c chunks, maxSamples int) (pcm.Sound, error) {
	readPart := samplePart
	switch f.encoding {
	case mpegLayer3:
		return mp3.Decode(c.data, maxSamples)
	case imaADPCM, msADPCM:
		readPart = blockPart
	}
	part, err := readPart(f, c)
	if err != nil {
		return pcm.Sound{}, err
	}
	return pcm.Join([]pcm.Part{part}, maxSamples)
}
