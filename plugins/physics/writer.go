package physics

import (
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A writer stores bodies that come in order. It touches only the blocks that change.
type writer struct {
	block   *block
	columns [slotShape][]uint32
	lanes   storage.Bitplane
}

func (out *writer) store(b *body, values [slotShape]float64) error {
	if b.block != out.block {
		out.finish()
		out.block = b.block
	}
	k, turned := b.typ, b.Move.Angular != geom.Vec{}
	for s := range slotShape {
		cell, err := k.real.Encode(values[s])
		if err != nil {
			return err
		}
		if k.real.Decode(cell) == 0 {
			cell = 0
		}
		if cell == b.cells[s] || !turned && s >= slotRotation && s < slotVelocity {
			continue
		}
		b.cells[s] = cell
		if k.rows[s] == nil {
			continue
		}
		if out.columns[s] == nil {
			out.columns[s] = b.block.chunk.Write(k.rows[s])
		}
		if out.lanes == nil {
			out.lanes = make(storage.Bitplane, len(b.block.chunk.Ticking()))
		}
		out.columns[s][b.lane] = cell
		out.lanes[b.lane/64] |= 1 << (b.lane % 64)
	}
	return nil
}

func (out *writer) finish() {
	if out.lanes != nil {
		out.block.chunk.MarkDirty(out.lanes)
		out.block.version = out.block.chunk.Version()
	}
	*out = writer{}
}
