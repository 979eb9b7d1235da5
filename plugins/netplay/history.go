package netplay

import (
	"github.com/tnxrun/tnx/plugins/netplay/internal/wire"
	"github.com/tnxrun/tnx/storage"
)

// A history is the host's confirmed ticks, back to the oldest that some joiner has yet to verify.
type history struct {
	first storage.Tick
	ticks []confirmedTick
}

type confirmedTick struct {
	frame wire.Frame
	// sum adds up the hashes of all the ticks so far, so that comparing one sum compares every tick.
	sum uint32
}

func (h *history) last() storage.Tick { return h.first + storage.Tick(len(h.ticks)) - 1 }

func (h *history) sum(tick storage.Tick) uint32 { return h.ticks[tick-h.first].sum }

func (h *history) add(frame wire.Frame, hash uint32) {
	h.ticks = append(h.ticks, confirmedTick{frame, h.sum(h.last()) + hash})
}

// forget drops the ticks before one.
func (h *history) forget(oldest storage.Tick) {
	oldest = min(oldest, h.last())
	if oldest > h.first {
		h.first, h.ticks = oldest, h.ticks[oldest-h.first:]
	}
}

// batch returns the frames that follow a tick: up to last, or as many as one message should hold.
func (h *history) batch(after, last storage.Tick) wire.Frames {
	b := wire.Frames{After: after, Last: after}
	for size := 0; b.Last < min(last, after+wire.MaxTicks) && size < batchSize; {
		b.Last++
		frame := h.ticks[b.Last-h.first].frame
		if frame.Reseated || len(frame.Moves) > 0 {
			b.List = append(b.List, frame)
		}
		for _, m := range frame.Moves {
			size += weight(m.Values, m.Commands)
		}
	}
	b.Sum = h.sum(b.Last)
	return b
}
