package storage

import (
	"fmt"
	"unsafe"
)

const (
	cellBytes = 4
	// handoffSlots is what a reader needs: the frame being written, the newest
	// published one, and the pinned one.
	handoffSlots = 3
	// rowSkew pads each row by five cache lines. Arena sizes tend to be powers
	// of two, which would put one column of every row in the same cache set.
	rowSkew = 5 * lineCells
	// lineCells is the number of cells in a cache line.
	lineCells = 16
)

// A slab is the struct-of-arrays memory of one tier. The cell of a row, column
// and slot is at slot*frameStride + the row's offset + column.
type slab struct {
	cells       []uint32
	tier        Tier
	slots       int
	turn        slot // the one that sweeps prefer in the open frame
	spare       slot // where they go when that one is taken
	frameStride int
}

// layOutSlabs gives a row to each field that some type uses, and builds the types.
func (s *Store) layOutSlabs() {
	// Undoing a destroy makes a frame that the reader has not been offered, while
	// it may hold two others. Only a write after that touches the slot past the spare.
	s.slabs[Static] = slab{tier: Static, slots: handoffSlots + 1, spare: handoffSlots - 1}
	s.slabs[Volatile] = slab{tier: Volatile, slots: handoffSlots + 1, spare: handoffSlots - 1}
	// The kept frames, the open one, and one that is pinned after the ring has lapped it.
	s.slabs[Temporal] = slab{tier: Temporal, slots: s.config.TemporalFrames + 2, spare: slot(s.config.TemporalFrames + 1)}

	rowStride := (s.config.MaxCached+lineCells-1)/lineCells*lineCells + rowSkew
	// Types share the cells of a component. So they do those of their n'th presence row, which is -1 - n here.
	type share struct {
		component ComponentID
		tier      Tier
	}
	offsets := map[share]int{}
	place := func(id ComponentID, rows []Row) {
		if len(rows) == 0 || rows[0].tier == Cold {
			return
		}
		key := share{id, s.storedAs(rows[0].tier)}
		if rows[0].kept {
			key.tier = Temporal
		}
		home := &s.slabs[key.tier]
		if _, placed := offsets[key]; !placed {
			offsets[key] = home.frameStride
			home.frameStride += len(rows) * rowStride
		}
		for i := range rows {
			r := &rows[i]
			r.slab, r.offset = home, offsets[key]+i*rowStride
			r.typ.addToBank(r)
		}
	}
	for index, spec := range s.config.Types {
		t := newType(s, index, spec)
		for _, id := range spec.Components {
			place(id, t.rowsOf(id))
		}
		for n, id := range spec.Optional {
			place(ComponentID(-1-n), t.rows[t.Presence(id).index:][:1])
		}
		s.types = append(s.types, t)
	}
}

func (sl *slab) bytes() int { return sl.slots * sl.frameStride * cellBytes }

func (sl *slab) reserve() error {
	if sl.bytes() == 0 {
		return nil
	}
	memory, err := reserveMemory(sl.bytes())
	if err != nil {
		return fmt.Errorf("cannot reserve %d MB of address space: %w", sl.bytes()>>20, err)
	}
	sl.cells = unsafe.Slice((*uint32)(unsafe.Pointer(&memory[0])), len(memory)/cellBytes)
	return nil
}

func (sl *slab) release() error {
	if sl.cells == nil {
		return nil
	}
	memory := asBytes(sl.cells)
	sl.cells = nil
	return releaseMemory(memory)
}

func asBytes(cells []uint32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(cells))), len(cells)*cellBytes)
}
