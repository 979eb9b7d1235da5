package scene

import (
	"math"
	"math/bits"

	"github.com/tnxrun/tnx/storage"
)

// A chunkState is what the Scene remembers of a chunk from the last Sync.
type chunkState struct {
	*layout
	columns storage.Range
	active  storage.Bitplane
	// batches has a span of columns for each material.
	batches           []chunkBatch
	rotations, styles editions
	// seen is the last sync that had it, and changed the last that rewrote any of its instances.
	seen, changed int
	// moved is the furthest that any of them is from its earlier pose.
	moved float32
	// snapshot is good only during a Sync.
	snapshot *storage.Snapshot
}

// A materialKey is the fields that decide an entity's material.
type materialKey struct {
	*layout
	mesh, texture storage.Name
	sheet         Sheet
	translucent   bool
}

// maxGap is the most unchanged instances that an upload takes in, to spare starting another.
const maxGap = 8

// update brings the instances up to date with a frame. Those that have moved get the stamp.
func (s *Scene) update(frame *storage.Frame, stamp uint32) {
	s.syncs++
	s.drawn = s.drawn[:0]
	for _, chunk := range frame.Chunks() {
		l, columns := s.layouts[chunk.Type().Index()], chunk.Columns()
		if !l.drawn() {
			continue
		}
		c := s.chunks[columns.Start]
		// A chunk that is new to these columns has nothing there to keep, or to move from.
		fresh := c == nil || c.layout != l || c.seen != s.syncs-1
		if fresh {
			c = &chunkState{layout: l, columns: columns, active: make(storage.Bitplane, len(chunk.Active()))}
			s.chunks[columns.Start] = c
			clear(s.Instances[columns.Start:columns.End])
			clear(s.handles[columns.Start:columns.End])
		}
		c.seen, c.snapshot, s.drawn = s.syncs, chunk, append(s.drawn, c)
		changed := len(s.Changed)
		if s.updateChunk(c, frame, chunk, stamp) {
			c.findBatches(s.Instances)
		}
		if fresh {
			s.Changed = append(s.Changed[:changed], Span{int(columns.Start), int(columns.End)})
		}
		if len(s.Changed) > changed {
			c.changed, s.lastChange = s.syncs, s.syncs
			for i := range c.batches {
				c.batches[i].touch()
			}
		}
	}
}

// updateChunk rewrites the instances of a chunk's entities that are dirty, new or gone, and lists
// those that really differ in Changed. It reports whether any has another material.
func (s *Scene) updateChunk(c *chunkState, frame *storage.Frame, chunk *storage.Snapshot, stamp uint32) (materialChanged bool) {
	var in blocks
	var rotated, restyled bool
	var lastKey materialKey
	var material MaterialID
	var furthest float64
	active, first := chunk.Active(), int(c.columns.Start)
	span := Span{First: -1}
	for w, word := range chunk.Dirty() {
		for word |= active[w] ^ c.active[w]; word != 0; word &= word - 1 {
			if in.layout == nil {
				in.bind(c.layout, chunk)
				rotated, restyled = c.rotations.changed(chunk, c.rotation), c.styles.changed(chunk, c.scale, c.color, c.mesh)
			}
			lane := w*64 + bits.TrailingZeros64(word)
			column := first + lane
			i, alive, handle := &s.Instances[column], active.Has(lane), storage.Handle(0)
			if alive && c.optional != nil {
				alive, rotated, restyled = in.bindVariant(chunk, lane), true, true
			}
			if alive {
				handle = chunk.Handle(lane)
			}
			same, now, changed, moved := !assign(&s.handles[column], handle), MaterialID(0), false, 0.0
			if alive {
				moved = in.readPosition(i, lane)
				now, changed = i.Material, moved != 0
				if rotated || !same {
					changed = in.readRotation(i, lane) || changed
				}
				if restyled || !same {
					if key := in.materialKey(lane); key != lastKey {
						lastKey, material = key, s.material(key, frame)
					}
					now, changed = material, in.readStyle(i, lane) || changed
				}
			}
			switch {
			case same && !changed && now == i.Material:
				continue
			case same && i.Material != 0 && (s.cut == nil || !s.cut[handle]):
				i.Stamp = stamp
				if moved > furthest {
					furthest = moved
				}
			default:
				i.Stamp = 0
			}
			materialChanged = assign(&i.Material, now) || materialChanged
			if span.First < 0 || column > span.End+maxGap {
				s.markChanged(span)
				span.First = column
			}
			span.End = column + 1
		}
	}
	s.markChanged(span)
	if stamp != 0 && span.First >= 0 {
		c.moved = float32(math.Sqrt(furthest))
	}
	copy(c.active, active)
	return materialChanged
}

func (s *Scene) markChanged(span Span) {
	if span.First >= 0 {
		s.Changed = append(s.Changed, span)
	}
}

// material returns the material for a key, or 0 for a hidden entity. It looks for the assets only once.
func (s *Scene) material(key materialKey, frame *storage.Frame) MaterialID {
	id, known := s.byKey[key]
	if known {
		return id
	}
	name := "cube"
	if key.layout.mesh != nil {
		name = frame.Text(key.mesh)
	}
	if mesh, texture := s.findAssets(key.Entity, name, frame.Text(key.texture)); mesh != nil {
		a := appearance{mesh, texture, key.sheet, key.translucent}
		id = s.materials[a]
		if id == 0 {
			id = MaterialID(len(s.Materials))
			s.Materials, s.materials[a] = append(s.Materials, s.newMaterial(a)), id
		}
	}
	s.byKey[key] = id
	return id
}
