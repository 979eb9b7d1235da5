package physics

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/systems"
)

// The flags of a body and of a cached contact. Saves hold them, and docs/formats.md has the layout.
const (
	flagAwake, flagVelocity             = 1, 2
	flagTouching, flagSolid, flagLoaded = 1, 2, 4
	flagPatches                         = 8
	pageVersion                         = 1
)

var le = binary.LittleEndian

func flag(bit byte, set bool) byte {
	if set {
		return bit
	}
	return 0
}

// save writes the pages that have changed to the state.
func (m *memory) save(x *systems.Executor, prefetching bool) {
	m.encoded = slices.Grow(m.encoded[:0], len(m.dirty))[:len(m.dirty)]
	if m.buffers == nil {
		m.buffers = make([][]byte, x.Workers())
	}
	x.Each(len(m.dirty), itemCost*pageSize*len(m.dirty), func(worker, i int) {
		data := m.buffers[worker][:0]
		data = append(data, pageVersion)
		for place, b := range &m.dirty[i].bodies {
			if prefetching {
				prefetchContacts(m.dirty[i].bodies[:], place)
			}
			if b != nil {
				data = b.appendState(data)
			}
		}
		m.buffers[worker], m.encoded[i] = data, string(data)
	})
	for i, p := range m.dirty {
		value := state.String(m.encoded[i])
		if len(m.encoded[i]) == 1 {
			value = state.Value{}
			delete(m.pages, p.number)
		}
		m.table.Set(state.Number(float64(p.number)), value)
		p.dirty = false
	}
	m.dirty = m.dirty[:0]
}

func (b *body) appendState(data []byte) []byte {
	moving := b.typ.ownVelocity && [slotShape - slotVelocity]uint32(b.cells[slotVelocity:]) != [slotShape - slotVelocity]uint32{}
	data = append(binary.AppendUvarint(data, uint64(b.handle)), flag(flagAwake, b.awake)|flag(flagVelocity, moving))
	if b.awake {
		data = binary.AppendUvarint(data, uint64(b.stillSteps))
	} else {
		data = le.AppendUint64(data, b.fingerprint)
	}
	for s := slotVelocity; s < slotShape && moving; s++ {
		data = le.AppendUint64(data, math.Float64bits(b.real(s)))
	}
	for _, t := range b.edges {
		if t.handle > b.handle {
			break
		}
		data = t.appendTo(binary.AppendUvarint(data, uint64(t.handle)))
	}
	return append(data, 0)
}

func (t *cachedContact) appendTo(data []byte) []byte {
	loaded := t.warmStart[0] != 0
	data = append(data, flag(flagTouching, t.touching)|flag(flagSolid, t.solid)|flag(flagLoaded, loaded)|flag(flagPatches, len(t.patches) > 0))
	if loaded {
		data = appendSingles(data, t.warmStart[:])
	}
	if len(t.patches) > 0 {
		data = append(data, byte(len(t.patches)))
	}
	for i := range t.patches {
		data = appendSingles(appendSingles(data, t.patches[i].normal[:]), t.patches[i].warmStart[:])
	}
	return data
}

func appendSingles(data []byte, values []float32) []byte {
	for _, v := range values {
		data = le.AppendUint32(data, math.Float32bits(v))
	}
	return data
}

// appendFloats writes -0 as 0, so that equal values hash alike.
func appendFloats(data []byte, values ...float64) []byte {
	for _, v := range values {
		data = le.AppendUint64(data, math.Float64bits(v+0))
	}
	return data
}
