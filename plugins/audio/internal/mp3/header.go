package mp3

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/tnxrun/tnx/plugins/audio/internal/pcm"
)

// A header is the first four bytes of a frame. From the top, its bits are:
//
//	sync:11 version:2 layer:2 noCRC:1 bitRate:4 rate:2 padded:1 private:1 mode:2 extension:2 other:4
type header uint32

type version uint8

const (
	mpeg25 version = 0
	mpeg2  version = 2
	mpeg1  version = 3

	headerSize  = 4
	crcSize     = 2
	granuleSize = 576 // In samples of one channel.

	layerIII    = 1
	jointStereo = 1
	mono        = 3

	noCRC  header = 1 << 16
	padded header = 1 << 9
)

// In kbit/s. The first is for a free bit rate, which the header does not give.
var (
	mpeg1BitRates = [15]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	mpeg2BitRates = [15]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
)

// readHeader reports whether data starts with a header of any layer, with no reserved value.
func readHeader(data []byte) (header, bool) {
	if len(data) < headerSize {
		return 0, false
	}
	h := header(binary.BigEndian.Uint32(data))
	return h, h>>21 == 0x7FF && h.version() != 1 && h.layer() != 0 && h.bitRateIndex() != 15 && h.rateIndex() != 3
}

func (h header) version() version  { return version(h >> 19 & 3) }
func (h header) layer() int        { return int(h >> 17 & 3) }
func (h header) bitRateIndex() int { return int(h >> 12 & 15) }
func (h header) rateIndex() int    { return int(h >> 10 & 3) }
func (h header) mode() int         { return int(h >> 6 & 3) }

func (h header) rate() int {
	return [3]int{44100, 48000, 32000}[h.rateIndex()] / [4]int{mpeg1: 1, mpeg2: 2, mpeg25: 4}[h.version()]
}

func (h header) channels() int {
	if h.mode() == mono {
		return 1
	}
	return 2
}

func (h header) midSide() bool   { return h.mode() == jointStereo && h>>5&1 != 0 }
func (h header) intensity() bool { return h.mode() == jointStereo && h>>4&1 != 0 }

func (h header) format() pcm.Format { return pcm.Format{Rate: h.rate(), Channels: h.channels()} }

func (h header) granules() int {
	if h.version() == mpeg1 {
		return 2
	}
	return 1
}

// length is the number of samples that the frame has for each channel.
func (h header) length() int { return h.granules() * granuleSize }

// sized reports whether size can be called.
func (h header) sized() bool { return h.layer() == layerIII && h.bitRateIndex() != 0 }

// size is that of the whole frame, in bytes.
func (h header) size() int {
	bitRates := &mpeg2BitRates
	if h.version() == mpeg1 {
		bitRates = &mpeg1BitRates
	}
	return h.length()/8*1000*bitRates[h.bitRateIndex()]/h.rate() + int(h&padded/padded)
}

// sideStart is the offset of the side information in the frame.
func (h header) sideStart() int {
	if h&noCRC != 0 {
		return headerSize
	}
	return headerSize + crcSize
}

func (h header) sideSize() int {
	return [2][2]int{{9, 17}, {17, 32}}[h.granules()-1][h.channels()-1]
}

// unsupported names what go-mp3 could not decode, or would decode wrongly.
func (h header) unsupported() error {
	switch {
	case h.layer() != layerIII:
		return errors.New("it is MPEG layer I or II, such as MP2, and only layer III can be read")
	case h.bitRateIndex() == 0:
		return errors.New("it is an MP3 file with a free bit rate, and only the standard ones can be read")
	case h.rate() == 8000:
		return errors.New("it is an MP3 file at 8000 Hz, and only those from 11025 Hz up can be read")
	case h.version() == mpeg25 && h.size() > h.roomiest().size():
		return fmt.Errorf("it is an MP3 file of %d kbit/s, which is more than can be read at %d Hz", mpeg2BitRates[h.bitRateIndex()], h.rate())
	case h.intensity():
		return errors.New("it is an MP3 file with intensity stereo, which cannot be read")
	}
	return nil
}
