package vorbis

import (
	"errors"
	"fmt"
)

// A Sound is decoded audio.
type Sound struct {
	Rate, Channels int
	Samples        []int16 // Interleaved, in Vorbis channel order.
}

// ErrTooLong is the error for a stream with more samples than the caller has room for.
var ErrTooLong = errors.New("it is too long")

// Decode decodes the first Vorbis stream of an Ogg file. It refuses a stream of more than maxSamples
// samples (frames times channels) with ErrTooLong, before decoding any of it.
func Decode(data []byte, maxSamples int) (Sound, error) {
	packets, err := readPackets(data)
	if err != nil {
		return Sound{}, err
	}
	s, err := readHeaders(packets)
	if err != nil {
		return Sound{}, err
	}
	blocks, from, to, err := s.timeline(packets[headerCount:])
	if err != nil {
		return Sound{}, err
	}
	count := (to - from) * int64(s.channels)
	if count > int64(maxSamples) {
		return Sound{}, ErrTooLong
	}
	sound := Sound{Rate: s.rate, Channels: s.channels, Samples: make([]int16, count)}
	if count == 0 {
		return sound, nil
	}
	d, out := newDecoder(s), sound.Samples
	for i, b := range blocks {
		// Trimmed blocks are not paid for by maxSamples, so only the one that overlaps the start is decoded.
		if i+1 < len(blocks) && blocks[i+1].end <= from {
			continue
		}
		d.decode(b.data)
		lo, hi := max(from, b.start), min(to, b.end)
		if lo < hi {
			out = d.emit(out, int(lo-b.start), int(hi-b.start))
		}
		if len(out) == 0 {
			break
		}
	}
	return sound, nil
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
