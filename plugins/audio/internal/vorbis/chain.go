package vorbis

import (
	"bytes"
	"errors"
	"fmt"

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
	started bool
	// spare is room for the bodies of the pages that are still to come.
	spare []byte
}

func newChain(file []byte) *chain {
	return &chain{file: file, at: tag.Skip(file, 0), end: tag.Trailer(file), spare: make([]byte, 0, len(file))}
}

// more reports whether there is another link. There must be a first.
func (c *chain) more() bool { return !c.started || c.at < c.end }

// next returns the packets of the first Vorbis stream of the next link.
func (c *chain) next() ([]packet, error) {
	c.started = true
	s, serials, err := c.begin()
	if err != nil {
		return nil, err
	}
	for c.toNextPage() {
		p, err := readPage(c.file, c.at)
		if err != nil {
			if !s.ended || !c.skipJunk() {
				return nil, err
			}
			continue
		}
		if p.flags&beginsStream != 0 && (s.ended || len(s.packets) >= headerCount) {
			break
		}
		switch {
		case p.serial == s.serial:
			err = s.add(p, c.at)
		case !s.ended:
			serials[p.serial] = true
		case !serials[p.serial]:
			err = fmt.Errorf("it is damaged: the page at byte %d is of a stream that has no start", c.at)
		}
		if err != nil {
			return nil, err
		}
		c.at += p.size()
	}
	if !s.ended && len(s.packets) <= headerCount && c.at >= c.end {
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

// skipJunk passes over bytes that are not a good page, after a stream that has ended and so has lost
// nothing to them. It reports false if they are the start of another link.
func (c *chain) skipJunk() bool {
	rest, marker := c.file[c.at:], []byte(capture+"\x00")
	if bytes.HasPrefix(rest, marker) {
		// Trying each page after a bad one could take a checksum for every few bytes.
		marker = append(marker, beginsStream)
	}
	skip := bytes.Index(rest, marker)
	if skip < 0 {
		skip = len(rest)
	}
	c.at += skip
	return skip > 0
}
