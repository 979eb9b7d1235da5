package pcm

import (
	"errors"
	"slices"
	"testing"
)

func part(f Format, samples ...int16) Part {
	return Part{f, int64(len(samples) / f.Channels), func(out []int16, from int64) error {
		copy(out, samples[int(from)*f.Channels:])
		return nil
	}}
}

func TestJoinConvertsToTheRichestFormat(t *testing.T) {
	parts := []Part{
		part(Format{Rate: 100, Channels: 1}, 0, 10),
		part(Format{Rate: 900, Channels: 1}), // It is empty, so its rate does not count.
		part(Format{Rate: 200, Channels: 2}, 1, 2),
		part(Format{Rate: 200, Channels: 3, Layout: "LRC"}, 10, 20, 30),
	}
	want := []int16{0, 0, 5, 5, 10, 10, 10, 10, 1, 2, 20, 25}
	s, err := Join(parts, len(want))
	if err != nil || s.Format != (Format{Rate: 200, Channels: 2}) || !slices.Equal(s.Samples, want) {
		t.Errorf("got %v and %v, want %v", s, err, want)
	}
	if _, err := Join(parts, len(want)-1); !errors.Is(err, ErrTooLong) {
		t.Errorf("with too little room: got %v", err)
	}
}

func TestJoinRefusesBeforeDecoding(t *testing.T) {
	// The parts have no Decode to call.
	parts := []Part{{Format: Format{Rate: 1, Channels: 1}, Frames: 100}, {Format: Format{Rate: 1<<31 - 1, Channels: 2}, Frames: 1}}
	if _, err := Join(parts, 1000); !errors.Is(err, ErrTooLong) {
		t.Errorf("got %v", err)
	}
}
