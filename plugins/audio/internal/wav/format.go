package wav

import (
	"fmt"
	"math"

	"github.com/tnxrun/tnx/plugins/audio/internal/pcm"
)

// An encoding is a format tag of the fmt chunk.
type encoding uint16

const (
	integer    encoding = 1
	msADPCM    encoding = 2
	float      encoding = 3
	aLaw       encoding = 6
	muLaw      encoding = 7
	imaADPCM   encoding = 0x11
	mpegLayer3 encoding = 0x55
	extensible encoding = 0xFFFE
)

var unreadable = map[encoding]string{
	0x10: "OKI ADPCM", 0x20: "Yamaha ADPCM", 0x22: "TrueSpeech", 0x31: "GSM", 0x40: "G.721", 0x45: "G.726", 0x50: "MP2",
	0x64: "G.726", 0x69: "Xbox ADPCM", 0xFF: "AAC", 0x160: "WMA", 0x161: "WMA", 0x162: "WMA", 0x165: "XMA", 0x166: "XMA",
	0x28F: "G.722", 0x2000: "AC-3", 0x2001: "DTS", 0x566F: "Vorbis", 0x674F: "Vorbis", 0x6771: "Vorbis", 0xF1AC: "FLAC",
}

var layouts = map[int]pcm.Layout{3: "LRC", 4: "LRLR", 5: "LRCLR", 6: "LRCCLR", 7: "LRCCCLR", 8: "LRCCLRLR"}

// A format says how samples are stored.
type format struct {
	pcm.Format
	encoding encoding
	// blockSize is the bytes of a frame, or of a block of ADPCM.
	blockSize, bits int
	// extra is what the encoding adds to the chunk.
	extra []byte
}

func readFormat(chunk []byte) (format, error) {
	const plainSize, extraAt, extensibleSize, subformatAt = 16, 18, 40, 24
	if len(chunk) < plainSize || encoding(little.Uint16(chunk)) == extensible && len(chunk) < extensibleSize {
		return format{}, fmt.Errorf("its fmt chunk has only %d bytes", len(chunk))
	}
	channels, rate := int(little.Uint16(chunk[2:])), little.Uint32(chunk[4:])
	f := format{
		Format:    pcm.Format{Rate: int(rate), Channels: channels, Layout: layouts[channels]},
		encoding:  encoding(little.Uint16(chunk)),
		blockSize: int(little.Uint16(chunk[12:])),
		bits:      int(little.Uint16(chunk[14:])),
		extra:     chunk[min(extraAt, len(chunk)):],
	}
	if f.encoding == extensible {
		f.encoding, f.extra = encoding(little.Uint16(chunk[subformatAt:])), chunk[extensibleSize:]
	}
	switch {
	case unreadable[f.encoding] != "":
		return f, fmt.Errorf("it is compressed as %s, which cannot be read", unreadable[f.encoding])
	case channels == 0 || rate == 0 || rate > math.MaxInt32:
		return f, fmt.Errorf("it claims %d channels at %d Hz", channels, rate)
	}
	return f, nil
}
