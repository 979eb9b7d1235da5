package vorbis

import (
	"bytes"
	"errors"
	"fmt"
)

// A packet is a header or a block of audio.
type packet struct {
	data    []byte
	granule int64 // Negative unless this is the last packet to end on its page.
}

// otherCodecs are what else is found in files named .ogg, by how their first packets begin.
var otherCodecs = []struct{ magic, name string }{
	{"OpusHead", "Opus"},
	{"\x7fFLAC", "FLAC"},
	{"Speex   ", "Speex"},
	{"\x80theora", "Theora video"},
}

// findStream gives the offset of the first page of the first Vorbis stream.
func findStream(file []byte) (int, error) {
	absent := errors.New("it has no Vorbis stream")
	for at := 0; ; {
		p, err := readPage(file, at)
		if err != nil {
			return 0, err
		}
		// All the streams that play together begin before any goes on.
		if p.flags&beginsStream == 0 {
			return 0, absent
		}
		if isHeader(p.body, identificationHeader) {
			return at, nil
		}
		for _, c := range otherCodecs {
			if bytes.HasPrefix(p.body, []byte(c.magic)) {
				absent = fmt.Errorf("it is %s, not Vorbis", c.name)
			}
		}
		at += p.size()
		if at == len(file) {
			return 0, absent
		}
	}
}

// readPackets gives every packet of the first Vorbis stream, and does not look past its last page.
func readPackets(file []byte) ([]packet, error) {
	at, err := findStream(file)
	if err != nil {
		return nil, err
	}
	var (
		packets          []packet
		serial, sequence uint32
		joined           = make([]byte, 0, len(file)) // The bodies of the pages, which packets may span.
		start, end       int                          // The unfinished packet, in joined.
	)
	for first := true; ; first = false {
		p, err := readPage(file, at)
		if err != nil {
			return nil, err
		}
		if first {
			serial, sequence = p.serial, p.sequence
		}
		here := at
		at += p.size()
		if p.serial != serial {
			continue
		}
		if p.sequence != sequence {
			return nil, fmt.Errorf("it is damaged: a page is missing before byte %d", here)
		}
		if p.flags&continuesPacket != 0 && start == end && len(p.lacing) > 0 {
			return nil, fmt.Errorf("it is damaged: the page at byte %d continues no packet", here)
		}
		sequence++
		joined = append(joined, p.body...)
		before := len(packets)
		for _, n := range p.lacing {
			end += int(n)
			if n < 255 {
				packets, start = append(packets, packet{joined[start:end], -1}), end
			}
		}
		if len(packets) > before {
			packets[len(packets)-1].granule = p.granule
		}
		if p.flags&endsStream != 0 {
			if start != end {
				return nil, errCutShort
			}
			return packets, nil
		}
	}
}
