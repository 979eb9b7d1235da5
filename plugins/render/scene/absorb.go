package scene

import (
	"math/bits"

	"github.com/tnxrun/tnx/storage"
)

// A tract is the columns of one chunk, as the Scene last saw them.
type tract struct {
	*layout
	columns storage.Range
	active  storage.Bitplane
	// batches has a span of columns for each material.
	batches       []Batch
	turns, styles editions
	// seen is the last sync that had it.
	seen int
}

// An outfit is what decides an entity's material.
type outfit struct {
	*layout
	mesh, texture storage.Name
	faint         bool
}

// maxGap is the most unchanged instances that an upload takes in, to spare starting another.
const maxGap = 8

func (s *Scene) absorb(frame *storage.Frame, stamp uint32) {
	s.syncs++
	s.listed = s.listed[:0]
	for _, chunk := range frame.Chunks() {
		l, columns := s.layouts[chunk.Type().Index()], chunk.Columns()
		if !l.drawn() {
			continue
		}
		t := s.tracts[columns.Start]
		// A chunk that is new to these columns has nothing there to keep, or to move from.
		fresh := t == nil || t.layout != l || t.seen != s.syncs-1
		if fresh {
			t = &tract{layout: l, columns: columns, active: make(storage.Bitplane, len(chunk.Active()))}
			s.tracts[columns.Start] = t
			clear(s.Instances[columns.Start:columns.End])
			clear(s.handles[columns.Start:columns.End])
		}
		t.seen, s.listed = s.syncs, append(s.listed, t)
		changed := len(s.Changed)
		if s.refresh(t, frame, chunk, stamp) {
			t.findBatches(s.Instances)
		}
		if fresh {
			s.Changed = append(s.Changed[:changed], Span{int(columns.Start), int(columns.End)})
		}
	}
}

// refresh rewrites a chunk's dirty instances, and reports whether any has another material.
func (s *Scene) refresh(t *tract, frame *storage.Frame, chunk *storage.Snapshot, stamp uint32) (redressed bool) {
	var in blocks
	var turned, restyled bool
	var worn outfit
	var material MaterialID
	active, first := chunk.Active(), int(t.columns.Start)
	span := Span{First: -1}
	for w, word := range chunk.Dirty() {
		for word |= active[w] ^ t.active[w]; word != 0; word &= word - 1 {
			if in.layout == nil {
				in.bind(t.layout, chunk)
				turned, restyled = t.turns.changed(chunk, t.rotation), t.styles.changed(chunk, t.scale, t.color, t.mesh)
			}
			lane := w*64 + bits.TrailingZeros64(word)
			column := first + lane
			i, alive, handle := &s.Instances[column], active.Has(lane), storage.Handle(0)
			if alive {
				handle = chunk.Handle(lane)
			}
			same, now, changed := !put(&s.handles[column], handle), MaterialID(0), false
			if alive {
				now, changed = i.Material, in.move(i, lane)
				if turned || !same {
					changed = in.turn(i, lane) || changed
				}
				if restyled || !same {
					if o := in.outfit(lane); o != worn {
						worn, material = o, s.dress(o, frame)
					}
					now, changed = material, in.style(i, lane) || changed
				}
			}
			switch {
			case same && !changed && now == i.Material:
				continue
			case same && i.Material != 0:
				i.Stamp = stamp
			default:
				i.Stamp = 0
			}
			redressed = put(&i.Material, now) || redressed
			if span.First < 0 || column > span.End+maxGap {
				s.note(span)
				span.First = column
			}
			span.End = column + 1
		}
	}
	s.note(span)
	copy(t.active, active)
	return redressed
}

func (s *Scene) note(span Span) {
	if span.First >= 0 {
		s.Changed = append(s.Changed, span)
	}
}

func (s *Scene) dress(o outfit, frame *storage.Frame) MaterialID {
	id, known := s.outfits[o]
	if known {
		return id
	}
	name := "cube"
	if o.layout.mesh != nil {
		name = frame.Text(o.mesh)
	}
	if mesh, texture := s.wardrobe(o.Entity, name, frame.Text(o.texture)); mesh != nil {
		m := Material{mesh, texture, o.faint || texture != nil && texture.Translucent}
		id = s.materials[m]
		if id == 0 {
			id = MaterialID(len(s.Materials))
			s.Materials, s.materials[m] = append(s.Materials, m), id
		}
	}
	s.outfits[o] = id
	return id
}
