package vorbis

import "fmt"

// A packet is a header or a block of audio.
type packet struct {
	data    []byte
	granule int64 // Negative unless this is the last packet to end on its page.
}

// A stream gathers packets from the pages that have its serial number.
type stream struct {
	serial, sequence uint32 // The sequence is that of the next page.
	packets          []packet
	// ended is set once a page has said that it is the last. Some programs write more all the same.
	ended bool

	joined     []byte // The bodies of the pages, which packets may span.
	start, end int    // The unfinished packet, in joined.
}

// add takes a page, and its offset in the file.
func (s *stream) add(p page, at int) error {
	if p.sequence != s.sequence {
		return fmt.Errorf("it is damaged: a page is missing before byte %d", at)
	}
	if p.flags&continuesPacket != 0 && s.start == s.end && len(p.lacing) > 0 {
		return fmt.Errorf("it is damaged: the page at byte %d continues no packet", at)
	}
	s.sequence++
	s.joined = append(s.joined, p.body...)
	before := len(s.packets)
	for _, n := range p.lacing {
		s.end += int(n)
		if n < 255 {
			s.packets, s.start = append(s.packets, packet{s.joined[s.start:s.end], -1}), s.end
		}
	}
	if len(s.packets) > before {
		s.packets[len(s.packets)-1].granule = p.granule
	}
	if p.flags&endsStream != 0 {
		s.ended = true
		if s.start != s.end {
			return errCutShort
		}
	}
	return nil
}
