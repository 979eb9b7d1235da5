package vorbis

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/tnxrun/tnx/plugins/audio/internal/pcm"
	"github.com/tnxrun/tnx/plugins/audio/internal/tag"
)

// otherCodecs are what else is found in files named .ogg, by how their first packets begin.
var otherCodecs = []struct{ magic, name string }{
	{"OpusHead", "Opus"},
	{"\x7fFLAC", "FLAC"},
	{"Speex   ", "Speex"},
	{"\x80theora", "Theora video"},
}

// A chain reads the links of an Ogg file in turn. All the streams of a link begin before any goes
// on, so the next page to begin a stream starts the next link, whether or not this one has ended.
type chain struct {
	file []byte
	// at is the offset of the next page, and end that of the tags behind the last.
	at, end int
	// loss is the first fault that was passed over.
	loss error
	// spare is room for the bodies of the pages that are still to come.
	spare []byte
}

func newChain(file []byte) *chain {
	return &chain{file: file, at: tag.Skip(file, 0), end: tag.Trailer(file), spare: make([]byte, 0, len(file))}
}

// next returns the packets of the first Vorbis stream of the next link.
func (c *chain) next() ([]packet, error) {
	s, serials, err := c.begin()
	if err != nil {
		return nil, err
	}
	for c.toNextPage() {
		ended := s.ended
		p, err := readPage(c.file, c.at)
		switch {
		case err != nil:
		case p.flags&beginsStream != 0 && (ended || len(s.packets) >= headerCount):
			return c.finish(s)
		case p.serial == s.serial:
			err = s.add(p, c.at)
		case !ended:
			serials[p.serial] = true
		case !serials[p.serial]:
			err = fmt.Errorf("it is damaged: the page at byte %d is of a stream that has no start", c.at)
		}
		switch {
		case err == nil:
			c.at += p.size()
		case ended:
			c.skipToLink(err)
			return c.finish(s)
		default:
			return nil, err
		}
	}
	return c.finish(s)
}

// finish returns a stream's packets. Many a whole stream lacks the flag for its end, so it is taken to be cut
// short only if it has no audio, or stops in the middle of a packet.
func (c *chain) finish(s *stream) ([]packet, error) {
	if !s.ended && (len(s.packets) <= headerCount || s.start != s.end) {
		return nil, errCutShort
	}
	c.spare = s.joined[len(s.joined):]
	return s.packets, nil
}

// begin reads the link's first pages, up to that of its Vorbis stream, and returns the serial numbers so far.
func (c *chain) begin() (*stream, map[uint32]bool, error) {
	absent, serials := errors.New("it has no Vorbis stream"), map[uint32]bool{}
	for {
		p, err := readPage(c.file, c.at)
		if err != nil {
			return nil, nil, err
		}
		if p.flags&beginsStream == 0 {
			return nil, nil, absent
		}
		here := c.at
		c.at += p.size()
		serials[p.serial] = true
		if isHeader(p.body, identificationHeader) {
			s := &stream{serial: p.serial, sequence: p.sequence, joined: c.spare}
			return s, serials, s.add(p, here)
		}
		for _, codec := range otherCodecs {
			if bytes.HasPrefix(p.body, []byte(codec.magic)) {
				absent = fmt.Errorf("it is %s, not Vorbis", codec.name)
			}
		}
		if c.at == len(c.file) {
			return nil, nil, absent
		}
	}
}

// toNextPage passes over tags, and reports whether anything else follows.
func (c *chain) toNextPage() bool {
	c.at = tag.Skip(c.file, c.at)
	return c.at < c.end
}

// skipToLink passes over a fault that follows a whole stream, and all else before the next link.
func (c *chain) skipToLink(fault error) {
	from := c.at
	c.at = c.end
	if i := bytes.Index(c.file[from+1:c.end], append([]byte(capture), 0, beginsStream)); i >= 0 {
		c.at = from + 1 + i
	}
	if !bytes.Contains(c.file[from:c.at], []byte(capture)) {
		fault = pcm.Skipped(from, c.at)
	}
	c.loss = cmp.Or(c.loss, fault)
}
