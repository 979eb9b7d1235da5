package scene

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/plugins/render/shading"
	"github.com/tnxrun/tnx/systems/geom"
)

// A frustum is what a camera sees, in a form that is quick to test.
type frustum struct {
	// Each is a direction and an offset, which give a point's distance to the right of the camera, above it and ahead.
	right, up, ahead [4]float32
	near, far        float32
	across, down     spread
}

// A spread is two opposite sides of a frustum. They are half + slope × depth from its middle, and a
// sphere that touches one has its centre further out by its radius times slant.
type spread struct{ half, slope, slant float32 }

func frustumOf(c *Camera) frustum {
	axes := c.Rotation.Axes()
	along := func(direction geom.Vec) [4]float32 { return texel(direction, -direction.Dot(c.Position)) }
	sides := func(size float64) spread {
		if c.Orthographic {
			return spread{half: float32(size), slant: 1}
		}
		return spread{slope: float32(size), slant: float32(math.Hypot(1, size))}
	}
	return frustum{along(axes[0]), along(axes[1]), along(axes[2].Neg()), float32(c.Near), float32(c.Far), sides(c.Height * c.Aspect), sides(c.Height)}
}

const signBit = 1 << 31

// keep returns the columns of a span that have a material and may be seen, in place of a list. Each is
// taken for a sphere whose radius is reach times its greatest scale, plus slack. It also counts those with the material.
//
// It has no branch that depends on an instance, since none could be predicted: a sphere is outside if any margin has its sign bit set.
func (f *frustum) keep(seen []uint32, instances []Instance, b *Batch, reach, slack float32) (_ []uint32, all int) {
	seen = slices.Grow(seen, b.End-b.First)
	count, room := len(seen), seen[:cap(seen)]
	for column := b.First; column < b.End; column++ {
		i := &instances[column]
		scale := max(math.Float32bits(i.Scale[0])&^signBit, math.Float32bits(i.Scale[1])&^signBit, math.Float32bits(i.Scale[2])&^signBit)
		radius := math.Float32frombits(scale)*reach + slack
		x, y, z := i.Position[0], i.Position[1], i.Position[2]
		right := f.right[0]*x + f.right[1]*y + f.right[2]*z + f.right[3]
		up := f.up[0]*x + f.up[1]*y + f.up[2]*z + f.up[3]
		ahead := f.ahead[0]*x + f.ahead[1]*y + f.ahead[2]*z + f.ahead[3]
		width, height := f.across.half+f.across.slope*ahead+f.across.slant*radius, f.down.half+f.down.slope*ahead+f.down.slant*radius
		margins := math.Float32bits(width-right) | math.Float32bits(width+right) | math.Float32bits(height-up) | math.Float32bits(height+up) |
			math.Float32bits(ahead+radius-f.near) | math.Float32bits(f.far+radius-ahead)
		own := int((uint64(i.Material^b.Material) - 1) >> 63)
		room[count] = uint32(column)
		count, all = count+own&^int(margins>>31), all+own
	}
	return room[:count], all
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
	// around stands for the sphere around them all, unless it has no material.
	around [1]Instance
	views  [1 + shading.MaxCascades]struct {
		// whole counts the pictures for which all are still to be drawn.
		whole int
		// seen is right for the frustum, if it is current.
		current bool
		seen    []uint32
		frustum frustum
	}
}

// touch forgets what depends on where the instances are.
func (b *chunkBatch) touch() {
	b.around[0].Material = 0
	for v := range b.views {
		b.views[v].current = false
	}
}

// rounding enlarges each sphere by more than the error in testing it.
const rounding = 1.001

// cull returns the columns of a batch that may be in a view, unless it is to be drawn whole.
func (s *Scene) cull(b *chunkBatch, id viewID, f *frustum) (seen []uint32, whole bool) {
	const fewest, pictures = 32, 31
	c, v, m := b.chunk, &b.views[id], &s.Materials[b.Material]
	// Blended instances are sorted and those with a skin are posed, so they are listed anyway.
	listed, rigid := len(m.blended) > 0 || m.Mesh.Skin != nil, m.Mesh.Skin == nil
	switch {
	case v.whole > 0:
		v.whole--
		return nil, true
	case rigid && v.current && v.frustum == *f:
		return v.seen, false
	case rigid && c.changed < s.syncs-1 && s.outside(b, f):
		return nil, false
	}
	v.seen, v.frustum, v.current = v.seen[:0], *f, true
	count := 0
	if rigid {
		v.seen, count = f.keep(v.seen, s.Instances, &b.Batch, m.reach*rounding, c.moved)
	} else {
		s.Each(b.Batch, func(column int, _ *Instance) {
			one := Batch{Span: Span{column, column + 1}, Material: b.Material}
			v.seen, _ = f.keep(v.seen, s.Instances, &one, s.actors[s.actorOf[column]].reach*rounding, c.moved)
		})
	}
	if !listed && count >= fewest && 4*len(v.seen) >= 3*count {
		v.whole, v.current = pictures+b.First/fewest%pictures, false // They do not all come due at once.
		return nil, true
	}
	return v.seen, false
}

// outside reports whether the sphere around a whole batch is outside a frustum.
func (s *Scene) outside(b *chunkBatch, f *frustum) bool {
	if b.around[0].Material == 0 {
		box, reach := noBounds, float64(s.Materials[b.Material].reach)
		s.Each(b.Batch, func(_ int, i *Instance) {
			scale := i.Scale.Vec().Abs()
			box = box.Union(new(geom.Around(i.Position.Vec(), geom.Splat(reach*max(scale.X, scale.Y, scale.Z)))))
		})
		b.around[0] = Instance{Position: narrow(box.Lo.Add(box.Hi).Scale(0.5)), Scale: Float3{float32(box.Hi.Sub(box.Lo).Len() / 2)}, Material: b.Material}
	}
	var room [1]uint32
	seen, _ := f.keep(room[:0], b.around[:], &Batch{Span: Span{End: 1}, Material: b.Material}, rounding, b.chunk.moved)
	return len(seen) == 0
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
