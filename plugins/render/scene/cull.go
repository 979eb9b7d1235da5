package scene

import (
	"github.com/tnxrun/tnx/plugins/render/shading"
	"github.com/tnxrun/tnx/systems/geom"
)

// A frustum is the six planes around what a camera sees. Each is a unit normal that points in, and an offset.
type frustum [6][4]float32

func frustumOf(c *Camera) (f frustum) {
	p := c.Projection()
	for i := range f {
		side := float64(i&1*2 - 1)
		normal := p[3].Along(p[i/2].Vec, side)
		scale := 1 / normal.Len()
		f[i] = [4]float32{float32(normal.X * scale), float32(normal.Y * scale), float32(normal.Z * scale), float32((p[3].Offset + side*p[i/2].Offset) * scale)}
	}
	return f
}

// misses reports whether a sphere is wholly outside.
func (f *frustum) misses(centre *Float3, radius float32) bool {
	for i := range f {
		if p := &f[i]; p[0]*centre[0]+p[1]*centre[1]+p[2]*centre[2]+p[3] < -radius {
			return true
		}
	}
	return false
}

// A viewID is 0 for the camera, and counts the cascades of the shadow from 1.
type viewID int

// A chunkBatch is the instances of one material in a chunk, and what is known of which are seen.
//
// Testing each costs about as much as updating it, so that is avoided where it would not pay. If most are seen, all
// are drawn for some pictures, since too many is never wrong. If none has changed, the sphere around them all is tried first, and
// a view that has not moved keeps its list.
type chunkBatch struct {
	Batch
	chunk *chunkState
	// centre and radius are of the sphere, if measured is set.
	measured bool
	centre   Float3
	radius   float32
	views    [1 + shading.MaxCascades]struct {
		// whole counts the pictures for which all are still to be drawn.
		whole int
		// seen is right for the frustum, which is zero if there has been a change.
		seen    []uint32
		frustum frustum
	}
}

// touch forgets what depends on where the instances are.
func (b *chunkBatch) touch() {
	b.measured = false
	for v := range b.views {
		b.views[v].frustum[0] = [4]float32{}
	}
}

// radius returns that of a sphere about an instance's position which holds it, all the way from its earlier pose.
func (s *Scene) radius(c *chunkState, m *Material, column int) float32 {
	const rounding = 1.001
	scale, reach := &s.Instances[column].Scale, m.reach
	if m.Mesh.Skin != nil {
		reach = s.actors[s.actorOf[column]].reach
	}
	return (reach*max(scale[0], -scale[0], scale[1], -scale[1], scale[2], -scale[2]) + c.moved) * rounding
}

// cull returns the columns of a batch that may be in a view, unless it is to be drawn whole.
func (s *Scene) cull(b *chunkBatch, id viewID, f *frustum) (seen []uint32, whole bool) {
	const fewest, pictures = 32, 16
	c, v, m := b.chunk, &b.views[id], &s.Materials[b.Material]
	// Blended instances are sorted and those with a skin are posed, so they are listed anyway.
	listed, rigid := len(m.blended) > 0 || m.Mesh.Skin != nil, m.Mesh.Skin == nil
	switch {
	case v.whole > 0:
		v.whole--
		return nil, true
	case rigid && v.frustum == *f:
		return v.seen, false
	case rigid && c.changed < s.syncs-1 && s.outside(b, f):
		return nil, false
	}
	v.seen, v.frustum = v.seen[:0], *f
	count := 0
	for column := b.First; column < b.End; column++ {
		if i := &s.Instances[column]; i.Material == b.Material {
			count++
			if !f.misses(&i.Position, s.radius(c, m, column)) {
				v.seen = append(v.seen, uint32(column))
			}
		}
	}
	if !listed && count >= fewest && 4*len(v.seen) >= 3*count {
		v.whole, v.frustum = pictures+b.First/fewest%pictures, frustum{} // They do not all come due at once.
		return nil, true
	}
	return v.seen, false
}

// outside reports whether the sphere around a whole batch is outside a frustum.
func (s *Scene) outside(b *chunkBatch, f *frustum) bool {
	if !b.measured {
		box, m := noBounds, &s.Materials[b.Material]
		s.Each(b.Batch, func(column int, i *Instance) {
			box = box.Union(new(geom.Around(i.Position.Vec(), geom.Splat(float64(s.radius(b.chunk, m, column))))))
		})
		b.measured, b.centre, b.radius = true, narrow(box.Lo.Add(box.Hi).Scale(0.5)), float32(box.Hi.Sub(box.Lo).Len()/2)
	}
	return f.misses(&b.centre, b.radius)
}

// addSeen adds a batch for some parts of what cull has returned.
func (s *Scene) addSeen(to []Batch, b Batch, parts []Part, seen []uint32, whole bool) []Batch {
	if len(parts) == 0 || !whole && len(seen) == 0 {
		return to
	}
	b.Parts = parts
	if !whole {
		b.Span, b.Listed = Span{len(s.Order), len(s.Order) + len(seen)}, true
		s.Order = append(s.Order, seen...)
	}
	return join(to, b)
}

func narrow(v geom.Vec) Float3 { return Float3{float32(v.X), float32(v.Y), float32(v.Z)} }
