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
	// Listed is set if the Span is of Scene.Order, and not of columns.
	Listed bool
	// Blended is set if what lies behind shows through.
	Blended bool
	// FirstPose is where those of its instances start in Scene.Poses, if its mesh has a Skin. It is then Listed.
	FirstPose int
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
			at = slices.IndexFunc(c.batches, func(b chunkBatch) bool { return b.Material == material })
		}
		if at < 0 {
			at, c.batches = len(c.batches), append(c.batches, chunkBatch{Batch: Batch{Span: Span{First: column}, Material: material}, chunk: c})
		}
		c.batches[at].End = column + 1
	}
}

// arrange puts the chunks' batches in the order to draw, which decides between equal depths, and so must not depend
// on what is culled. A partition's chunks may run either way, so batches that adjoin go by column, to be drawn as one.
func (s *Scene) arrange() {
	s.sequence = s.sequence[:0]
	var blended []*chunkBatch
	first, group := 0, Batch{}
	endGroup := func() {
		slices.SortFunc(s.sequence[first:], func(a, b *chunkBatch) int { return a.First - b.First })
		first = len(s.sequence)
	}
	for _, c := range s.drawn {
		for at := range c.batches {
			switch b := &c.batches[at]; {
			case len(s.Materials[b.Material].opaque) == 0:
				blended = append(blended, b)
			case b.Material == group.Material && (group.End == b.First || group.First == b.End):
				group.Span, s.sequence = Span{min(group.First, b.First), max(group.End, b.End)}, append(s.sequence, b)
			default:
				endGroup()
				group, s.sequence = b.Batch, append(s.sequence, b)
			}
		}
	}
	endGroup()
	s.sequence = append(s.sequence, blended...)
}

// A depth is a blended instance's distance ahead of the camera.
type depth struct {
	// planes counts those that lie behind it.
	planes   int
	distance float64
	column   uint32
}

// batch lists the opaque batches that are in view, and then the blended instances from
// back to front, as blending needs.
func (s *Scene) batch() {
	s.Batches, s.depths = s.Batches[:0], s.depths[:0]
	camera := &s.Picture.Camera
	behind, f := camera.Rotation.Axes()[2], frustumOf(camera)
	s.updatePlanes(camera)
	if behind.Z < 0 {
		slices.SortStableFunc(s.planes, func(a, b *Plane) int { return cmp.Compare(b.layer.Position.Z, a.layer.Position.Z) })
	}
	for _, b := range s.sequence {
		m := &s.Materials[b.Material]
		seen, whole := s.cull(b, 0, &f)
		s.Batches = s.addSeen(s.Batches, b.Batch, m.opaque, seen, whole)
		for k := 0; k < len(seen) && len(m.blended) > 0; k++ {
			if i := &s.Instances[seen[k]]; i.Color.At(3) > 0 {
				s.depths = append(s.depths, depth{s.planesBehind(i.Position[2], behind.Z < 0), -i.Position.Vec().Dot(behind), seen[k]})
			}
		}
	}
	slices.SortFunc(s.depths, func(a, b depth) int {
		return cmp.Or(a.planes-b.planes, cmp.Compare(b.distance, a.distance), cmp.Compare(a.column, b.column))
	})
	s.batchBlended(camera)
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

// batchBlended adds the batches of the depths, and the planes among them. It works from the front, so that the nearest instances have
// their triangles sorted. Once the budget is spent, the rest take the last order of their material.
func (s *Scene) batchBlended(camera *Camera) {
	s.Sorted = s.Sorted[:0]
	clear(s.lastSorted)
	opaque, first, budget := len(s.Batches), len(s.Order), sortBudget
	for _, d := range s.depths {
		s.Order = append(s.Order, d.column)
	}
	planes := s.planes
	addPlanesDownTo := func(count int) {
		for ; len(planes) > count; planes = planes[:len(planes)-1] {
			if p := planes[len(planes)-1]; len(p.Runs) > 0 {
				s.Batches = append(s.Batches, Batch{Blended: true, Plane: p})
			}
		}
	}
	for at, d := range slices.Backward(s.depths) {
		addPlanesDownTo(d.planes)
		i := &s.Instances[d.column]
		m := &s.Materials[i.Material]
		b := Batch{Span: Span{first + at, first + at + 1}, Material: i.Material, Listed: true, Blended: true, Parts: m.blended}
		if m.sorter != nil {
			b.Parts, b.Sorted = s.lastSorted[i.Material], true
			if b.Parts == nil || budget > 0 {
				s.Sorted, b.Parts = m.sorter.appendSorted(s.Sorted, m.blended, i.view(camera))
				s.lastSorted[i.Material] = b.Parts
				budget -= len(m.sorter.triangles) + runCost*len(b.Parts)
			}
		}
		s.Batches = join(s.Batches, b)
	}
	addPlanesDownTo(0)
	slices.Reverse(s.Batches[opaque:])
}

// join adds a batch to a list, as a part of the last if that keeps the order. Blended ones are added backwards.
func join(batches []Batch, b Batch) []Batch {
	if n := len(batches); n > 0 {
		last := &batches[n-1]
		follows := last.End == b.First && !b.Blended || last.First == b.End && b.Blended
		if follows && last.Material == b.Material && last.Listed == b.Listed && &last.Parts[0] == &b.Parts[0] {
			last.Span = Span{min(last.First, b.First), max(last.End, b.End)}
			return batches
		}
	}
	return append(batches, b)
}

// Each calls yield with the instances that a batch draws, in order.
func (s *Scene) Each(b Batch, yield func(column int, i *Instance)) {
	for at := b.First; at < b.End; at++ {
		column := at
		if b.Listed {
			column = int(s.Order[at])
		}
		if i := &s.Instances[column]; i.Material == b.Material {
			yield(column, i)
		}
	}
}
