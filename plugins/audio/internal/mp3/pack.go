package mp3

import "encoding/binary"

// pack writes frames of one format as a stream for go-mp3, after a silent one that is there to be
// the first one's reservoir.
//
// Every frame gets the highest bit rate, and so has at least the room that it had. Working backwards,
// each one's main data is put as late as it can go, so it needs no more of the reservoir than it did.
// The exception is 160 kbit/s at 22050 Hz, where go-mp3 takes the largest frame for a byte less than
// it is. There a frame that uses all of the reservoir can lose the last bits of its highest lines.
func pack(frames []frame) []byte {
	first := frames[0].side.header.roomiest()
	size, sideEnd := first.size(), headerSize+first.sideSize()
	room := size - sideEnd
	stream := make([]byte, (1+len(frames))*size)
	binary.BigEndian.PutUint32(stream, uint32(first))
	reach := 0 // How much of this frame's room the next one has taken.
	for i := len(frames) - 1; i >= 0; i-- {
		f, at := frames[i], (i+1)*size
		free := room - reach
		// At the highest bit rate there may be no room to spare.
		if longer := f.withZeroLines(); len(longer.data) <= free+f.side.get(f.side.reach()) {
			f = longer
		}
		reach = min(max(0, len(f.data)-free), 1<<f.side.reach().width-1, len(f.data))
		f.side.set(f.side.reach(), reach)
		f.side.clampRegions()
		copy(stream[at-reach:at], f.data)
		binary.BigEndian.PutUint32(stream[at:], uint32(f.side.header.roomiest()))
		copy(stream[at+headerSize:at+sideEnd], f.side.bytes[:])
		copy(stream[at+sideEnd:][:free], f.data[reach:])
	}
	return stream
}

// roomiest returns the header of the largest frame that go-mp3 decodes as h should be.
func (h header) roomiest() header {
	const versionBits, bitRateBits, rateBits, emphasisBits = 3 << 19, 15 << 12, 3 << 10, 3
	h = h&^(bitRateBits|padded|emphasisBits) | 14<<12 | noCRC
	switch h.version() {
	case mpeg1:
		h |= padded
	case mpeg25:
		// 11025 and 12000 Hz have the bands of 16000 Hz, and nothing else in decoding depends on the rate.
		h = h&^(versionBits|rateBits) | header(mpeg2)<<19 | 2<<10
	}
	return h
}
