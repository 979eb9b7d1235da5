// Package wav decodes WAV files to 16-bit samples: PCM, floating point, mu-law, A-law, two kinds of
// ADPCM, and MP3.
package wav

import (
	"encoding/binary"
	"errors"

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
	var part pcm.Part
	switch f.encoding {
	case mpegLayer3:
		s, err := mp3.Decode(c.data, maxSamples)
		if errors.Is(err, mp3.ErrNoFrames) {
			return s, errors.New("it says that it is compressed as MP3, and has no MP3 frames")
		}
		return s, err
	case imaADPCM, msADPCM:
		part, err = blockPart(f, c)
	default:
		part, err = samplePart(f, c.data)
	}
	if err != nil {
		return pcm.Sound{}, err
	}
	return pcm.Join([]pcm.Part{part}, maxSamples)
}
