package vorbis

import (
	"cmp"
	"fmt"
	"sort"

	"github.com/tnxrun/tnx/plugins/audio/internal/pcm"
)

var layouts = map[int]pcm.Layout{3: "LCR", 4: "LRLR", 5: "LCRLR", 6: "LCRLRC", 7: "LCRLRCC", 8: "LCRLRLRC"}

// Decode decodes the Vorbis streams of an Ogg file, one after the other, in Vorbis channel order. A
// fault in the first is an error, and one in another ends the sound there. It refuses a file of more
// than maxSamples samples (frames times channels) with [pcm.ErrTooLong], before decoding any of it.
func Decode(data []byte, maxSamples int) (pcm.Sound, error) {
	links, setups := newChain(data), &setupCache{known: map[[2]string]*setup{}}
	first, err := readLink(links, setups)
	if err != nil {
		return pcm.Sound{}, err
	}
	parts, loss := []pcm.Part{first}, error(nil)
	for links.toNextPage() {
		start := links.at
		part, err := readLink(links, setups)
		if err != nil {
			loss = fmt.Errorf("in its stream %d, from byte %d on, %w", len(parts)+1, start, err)
			break
		}
		parts = append(parts, part)
	}
	s, err := pcm.Join(parts, maxSamples)
	s.Loss = cmp.Or(loss, links.loss)
	return s, err
}

func readLink(links *chain, setups *setupCache) (pcm.Part, error) {
	packets, err := links.next()
	if err != nil {
		return pcm.Part{}, err
	}
	s, err := setups.find(packets)
	if err != nil {
		return pcm.Part{}, err
	}
	blocks, from, to, err := s.timeline(packets[headerCount:])
	return pcm.Part{
		Format: pcm.Format{Rate: s.rate, Channels: s.channels, Layout: layouts[s.channels]},
		Frames: to - from,
		Decode: func(out []int16, first int64) error {
			newDecoder(s).fill(out, blocks, from+first, from+first+int64(len(out)/s.channels))
			return nil
		},
	}, err
}

// fill decodes a range of the blocks' frames.
func (d *decoder) fill(out []int16, blocks []block, from, to int64) {
	// Of the blocks before the range, only the one that overlaps its start is decoded.
	first := sort.Search(len(blocks), func(i int) bool { return blocks[i].end > from })
	for _, b := range blocks[max(first-1, 0):] {
		d.decode(b.data)
		lo, hi := max(from, b.start), min(to, b.end)
		if lo < hi {
			out = d.emit(out, int(lo-b.start), int(hi-b.start))
		}
		if len(out) == 0 {
			break
		}
	}
}

// A block is an audio packet and the frames that it completes.
type block struct {
	data       []byte
	start, end int64
}

// timeline places each packet, and gives the range of frames that the granule positions keep.
func (s *setup) timeline(packets []packet) (blocks []block, from, to int64, err error) {
	var (
		previous int   // The size of the block before.
		origin   int64 // The granule position of frame 0.
		anchored bool
	)
	for i, p := range packets {
		if len(p.data) > 0 {
			r := reader{data: p.data}
			m, ok := s.readMode(&r)
			if !ok {
				return nil, 0, 0, fmt.Errorf("its packet %d is not audio", headerCount+i)
			}
			start, size := to, s.sizes[m.long]
			if previous > 0 {
				to += int64(previous+size) / 4
			}
			blocks, previous = append(blocks, block{p.data, start, to}), size
		}
		switch {
		case p.granule < 0:
		case i == len(packets)-1:
			if p.granule-to < origin {
				to = max(from, p.granule-origin)
			}
		case !anchored && to > 0:
			// A recording of a broadcast starts late; a file cut between blocks starts before zero.
			origin, anchored = p.granule-to, true
			from = max(0, -origin)
		}
	}
	return blocks, from, to, nil
}
