package scene

import (
	"cmp"
	"slices"
)

// A Span is the columns, or the indices, from First up to End.
type Span struct{ First, End int }

// A Batch is the instances in a Span that have its material, among which there may be others to skip.
type Batch struct {
	Span
	Material MaterialID
	// Blended is set if what lies behind shows through. The Span is then of Scene.Order.
	Blended bool
	// Parts is what to draw of each instance. Their spans are of the mesh's Indices, or if Sorted of Scene.Sorted.
	Parts  []Part
	Sorted bool
	// Plane is set in a batch that draws a layer, and has no instances.
	Plane *Plane
}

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
			at, c.batches = len(c.batches), append(c.batches, Batch{Span: Span{First: column}, Material: material})
		}
		c.batches[at].End = column + 1
	}
}

// A depth is a blended instance's distance ahead of the camera.
type depth struct {
	// planes counts those that lie behind it.
	planes   int
	distance float64
	column   uint32
}

// batch lists the opaque batches as the chunks have them, and then the blended instances from
// back to front, as blending needs.
func (s *Scene) batch() {
	s.Batches, s.depths = s.Batches[:0], s.depths[:0]
	camera := s.Camera(1)
	behind := camera.Rotation.Axes()[2]
	s.updatePlanes(new(s.Camera(0)), &camera)
	if behind.Z < 0 {
		slices.SortStableFunc(s.planes, func(a, b *Plane) int { return cmp.Compare(b.layer.Position.Z, a.layer.Position.Z) })
	}
	for _, c := range s.drawn {
		for _, b := range c.batches {
			m := &s.Materials[b.Material]
			if len(m.opaque) > 0 {
				b.Parts = m.opaque
				s.add(b)
			}
			for column := b.First; column < b.End && len(m.blended) > 0; column++ {
				if i := &s.Instances[column]; i.Material == b.Material && i.Color.At(3) > 0 {
					s.depths = append(s.depths, depth{s.planesBehind(i.Position[2], behind.Z < 0), -i.Position.Vec().Dot(behind), uint32(column)})
				}
			}
		}
	}
	slices.SortFunc(s.depths, func(a, b depth) int {
		return cmp.Or(a.planes-b.planes, cmp.Compare(b.distance, a.distance), cmp.Compare(a.column, b.column))
	})
	s.Reordered = !slices.EqualFunc(s.Order, s.depths, func(column uint32, d depth) bool { return column == d.column })
	s.Order = s.Order[:0]
	for _, d := range s.depths {
		s.Order = append(s.Order, d.column)
	}
	s.batchBlended(&camera)
}

// planesBehind counts the planes that are at a Z or further off, from in front or from the back.
func (s *Scene) planesBehind(z float32, fromBack bool) (count int) {
	for _, p := range s.planes {
		if at := float32(p.layer.Position.Z); at != z && (at < z) == fromBack {
			break
		}
		count++
	}
	return count
}

// One picture may sort sortBudget triangles, and each draw call that this adds counts as runCost of them.
const sortBudget, runCost = 30_000, 100

// batchBlended adds the batches of Order, and the planes among them. It works from the front, so that the nearest instances have
// their triangles sorted. Once the budget is spent, the rest take the last order of their material.
func (s *Scene) batchBlended(camera *Camera) {
	s.Sorted = s.Sorted[:0]
	clear(s.lastSorted)
	opaque, budget := len(s.Batches), sortBudget
	planes := s.planes
	addPlanesDownTo := func(count int) {
		for ; len(planes) > count; planes = planes[:len(planes)-1] {
			if p := planes[len(planes)-1]; len(p.Runs) > 0 {
				s.Batches = append(s.Batches, Batch{Blended: true, Plane: p})
			}
		}
	}
	for at, column := range slices.Backward(s.Order) {
		addPlanesDownTo(s.depths[at].planes)
		i := &s.Instances[column]
		m := &s.Materials[i.Material]
		b := Batch{Span: Span{at, at + 1}, Material: i.Material, Blended: true, Parts: m.blended}
		if m.sorter != nil {
			b.Parts, b.Sorted = s.lastSorted[i.Material], true
			if b.Parts == nil || budget > 0 {
				s.Sorted, b.Parts = m.sorter.appendSorted(s.Sorted, m.blended, i.view(camera))
				s.lastSorted[i.Material] = b.Parts
				budget -= len(m.sorter.triangles) + runCost*len(b.Parts)
			}
		}
		s.add(b)
	}
	addPlanesDownTo(0)
	slices.Reverse(s.Batches[opaque:])
}

// add joins a batch to the last if it can. A partition's chunks may run either way.
func (s *Scene) add(b Batch) {
	if n := len(s.Batches); n > 0 {
		last := &s.Batches[n-1]
		if last.Material == b.Material && &last.Parts[0] == &b.Parts[0] && (last.End == b.First || last.First == b.End) {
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
		if b.Blended {
			column = int(s.Order[at])
		}
		if i := &s.Instances[column]; i.Material == b.Material {
			yield(column, i)
		}
	}
}
