package shape

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// MaxParts is the most that a Solid may have.
const MaxParts = 64

// A Part is a convex solid, in the axes of the Solid that it will be part of.
type Part struct {
	piece piece
	bulk  bulk
}

// Primitive returns a box, a sphere or a capsule at the origin, with extents as for Shape.Set.
func Primitive(kind Kind, extents geom.Vec) Part {
	s := Shape{axes: new(identity)}
	s.Set(kind, extents)
	r := s.Half.X
	volume := float64(math.Pi * r * r * (float64(r*(4.0/3)) + float64(2*s.stem())))
	if kind == Box {
		volume = float64(8 * s.Half.X * s.Half.Y * s.Half.Z)
	}
	inverse := s.InverseInertia(1, geom.Splat(1))
	return Part{new(Scratch).gather(&s, Region{})[0], centredBulk(volume, geom.Vec{X: 1 / inverse[0].X, Y: 1 / inverse[1].Y, Z: 1 / inverse[2].Z})}
}

// Placed returns the part once it is turned by a unit quaternion and then moved.
func (p Part) Placed(at geom.Vec, rotation geom.Quat) Part {
	axes, s := rotation.Axes(), new(Scratch)
	s.addPlaced(&p.piece, at, &axes)
	return Part{s.pieces[0], p.bulk.placed(at, &axes)}
}

// addPlaced adds a copy of a piece that is turned and then moved.
func (s *Scratch) addPlaced(from *piece, at geom.Vec, axes *geom.Mat) *piece {
	p := s.add(from.topology, len(from.corners))
	for i, c := range from.corners {
		p.corners[i] = at.Add(axes.Apply(c))
	}
	for i, n := range from.normals {
		p.normals[i] = axes.Apply(n)
	}
	p.radius, p.bounds = from.radius, boundsOf(p.corners).Grow(from.radius)
	return p
}

// A Solid is a Form of one convex part or several, all of one density. Where parts overlap, each counts.
type Solid struct {
	parts   []piece
	outline Outline
}

// NewSolid takes from 1 to MaxParts parts.
func NewSolid(parts []Part) *Solid {
	s, sum := &Solid{}, bulk{}
	for _, p := range parts {
		p.piece.bounds = boundsOf(p.piece.corners).Grow(p.piece.radius)
		s.parts, sum = append(s.parts, p.piece), sum.plus(p.bulk)
	}
	o := Outline{Box: s.parts[0].bounds, Centre: sum.centre(), Inertia: sum.inertia()}
	if len(parts) > 1 {
		o.Concavity = Assembled
	}
	for i := range s.parts {
		p := &s.parts[i]
		o.Box = o.Box.Union(&p.bounds)
		for _, c := range p.corners {
			o.Radius = max(o.Radius, c.Sub(o.Centre).Len()+p.radius)
		}
		depth := math.Inf(1)
		for face := range p.faces {
			depth = min(depth, -p.height(face, o.Centre))
		}
		if len(p.faces) == 0 {
			depth = -p.distance(o.Centre)
		}
		o.Core = max(o.Core, depth)
	}
	s.outline = o
	return s
}

// Outline is that of a Form.
func (s *Solid) Outline() Outline { return s.outline }

// Bounds is that of a Form.
func (s *Solid) Bounds(at *Shape) geom.Bounds {
	box, ball := at.toWorld(&s.outline.Box), geom.Around(at.Centre, geom.Splat(at.Radius()))
	return geom.Bounds{Lo: box.Lo.Max(ball.Lo), Hi: box.Hi.Min(ball.Hi)}
}

// Gather is that of a Form.
func (s *Solid) Gather(to *Scratch, at *Shape, in Region) {
	local, origin := at.toLocal(&in.Bounds), at.Origin()
	for i := range s.parts {
		if len(s.parts) == 1 || s.parts[i].bounds.Overlaps(&local) {
			to.addPlaced(&s.parts[i], origin, at.axes).part = 1 << i
		}
	}
}

// Follow is that of a Form.
func (s *Solid) Follow(scratch *Scratch, at *Shape, path *Path) {
	before, local := scratch.mark(), path.toLocal(at)
	for i := range s.parts {
		if _, ok := local.entry(&s.parts[i].bounds, path.Limit); ok {
			scratch.addPlaced(&s.parts[i], at.Origin(), at.axes)
		}
	}
	scratch.try(at, path, before.pieces)
}

// extent is Shape.Extent, for a solid of one part.
func (s *Solid) extent(at *Shape, along geom.Vec) float64 {
	return at.Origin().Dot(along) + s.parts[0].extent(at.axes.Local(along))
}
