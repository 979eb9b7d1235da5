package mp3

import (
	"bytes"
	"encoding/binary"
	"slices"
)

const (
	// decoderDelay is how many samples late the filters of every decoder are.
	decoderDelay = 529
	// mostTrimmed is the most that an info frame can take from both ends of both channels.
	mostTrimmed = 2 * 2 * (1 << 12)
)

// An info is what an encoder says of a track, in a frame before it that has no sound.
type info struct {
	// frames is 0 if it does not say.
	frames int64
	// gapless is set if it gives head and tail, which are the samples of each channel, at the two ends of
	// what is decoded, that were not in the original.
	gapless    bool
	head, tail int
}

// readInfo reports whether a frame is a Xing, Info or VBRI header.
func readInfo(h header, whole []byte) (info, bool) {
	const vbriAt = 36
	// LAME leaves no room for a CRC here, and others do.
	for _, at := range []int{headerSize + h.sideSize(), h.sideStart() + h.sideSize()} {
		if rest := whole[at:]; bytes.HasPrefix(rest, []byte("Xing")) || bytes.HasPrefix(rest, []byte("Info")) {
			return readXing(rest[4:]), true
		}
	}
	return info{}, bytes.HasPrefix(whole[min(vbriAt, len(whole)):], []byte("VBRI"))
}

// readXing reads what follows the name: flags, a field for each that is set, and LAME's extension.
func readXing(data []byte) (i info) {
	const hasFrames, delayAt = 1, 21
	if len(data) < 8 {
		return i
	}
	flags, at := binary.BigEndian.Uint32(data), 4
	if flags&hasFrames != 0 {
		i.frames = int64(binary.BigEndian.Uint32(data[at:]))
	}
	for bit, size := range []int{4, 4, 100, 4} { // Frames, bytes, a table for seeking, and quality.
		at += size * int(flags>>bit&1)
	}
	if len(data) < at+delayAt+3 || !slices.Contains([]string{"LAME", "L3.9", "Lavf", "Lavc"}, string(data[at:at+4])) {
		return i
	}
	both := int(binary.BigEndian.Uint32(data[at+delayAt-1:]))
	delay, padding := both>>12&0xFFF, both&0xFFF
	i.gapless, i.head, i.tail = true, delay+decoderDelay, max(0, padding-decoderDelay)
	return i
}
