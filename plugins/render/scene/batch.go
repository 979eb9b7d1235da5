package scene

import (
	"cmp"
	"slices"
)

// findBatches gives each material in the chunk one span, from its first column to its last.
func (c *chunkState) findBatches(instances []Instance) {
	c.batches = c.batches[:0]
	at := -1
	for column := int(c.columns.Start); column < int(c.columns.End); column++ {
		material := instances[column].Material
		if material == 0 {
			continue
		}
		if at < 0 || c.batches[at].Material != material {
			at = slices.IndexFunc(c.batches, func(b Batch) bool { return b.Material == material })
		}
		if at < 0 {
			at, c.batches = len(c.batches), append(c.batches, Batch{Span{First: column}, material})
		}
		c.batches[at].End = column + 1
	}
}

// A depth is a blended instance's distance ahead of the camera.
type depth struct {
	distance float64
	column   uint32
}

// batch lists the opaque batches as the chunks have them, and then the blended instances from
// back to front, as blending needs.
func (s *Scene) batch() {
	s.Batches, s.depths = s.Batches[:0], s.depths[:0]
	behind := s.Camera(1).Rotation.Axes()[2]
	for _, c := range s.drawn {
		for _, b := range c.batches {
			if !s.Materials[b.Material].Blended {
				s.add(b)
				continue
			}
			for column := b.First; column < b.End; column++ {
				if i := &s.Instances[column]; i.Material == b.Material && i.Color.At(3) > 0 {
					s.depths = append(s.depths, depth{-i.Position.Vec().Dot(behind), uint32(column)})
				}
			}
		}
	}
	slices.SortFunc(s.depths, func(a, b depth) int {
		return cmp.Or(cmp.Compare(b.distance, a.distance), cmp.Compare(a.column, b.column))
	})
	s.Reordered = !slices.EqualFunc(s.Order, s.depths, func(column uint32, d depth) bool { return column == d.column })
	s.Order = s.Order[:0]
	for i, d := range s.depths {
		s.Order = append(s.Order, d.column)
		s.add(Batch{Span{i, i + 1}, s.Instances[d.column].Material})
	}
}

// add joins a batch to the last if it can. A partition's chunks may run either way.
func (s *Scene) add(b Batch) {
	if n := len(s.Batches); n > 0 {
		if last := &s.Batches[n-1]; last.Material == b.Material && (last.End == b.First || last.First == b.End) {
			last.Span = Span{min(last.First, b.First), max(last.End, b.End)}
			return
		}
	}
	s.Batches = append(s.Batches, b)
}

// Each calls yield with the instances that a batch draws, in order.
func (s *Scene) Each(b Batch, yield func(column int, i *Instance)) {
	for at := b.First; at < b.End; at++ {
		column := at
		if s.Materials[b.Material].Blended {
			column = int(s.Order[at])
		}
		if i := &s.Instances[column]; i.Material == b.Material {
			yield(column, i)
		}
	}
}
