package physics

import (
	"cmp"
	"slices"

	"github.com/tnxrun/tnx/plugins/physics/internal/broad"
	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A ShapeKind is a sort of Shape. Its number is that of the value of JoltBody.Shape.
type ShapeKind uint8

// The kinds of Shape.
const (
	Box ShapeKind = iota
	Sphere
	Capsule
)

// A Shape is a solid that a query places in the world.
type Shape struct {
	Kind ShapeKind
	// Half is as JoltBody's half extents are: X is the radius of a sphere or a capsule, and Y is half a capsule's whole height.
	Half   geom.Vec
	Centre geom.Vec
	// Rotation may be zero, for none.
	Rotation geom.Quat
}

// queryFoothold is how deep a query's shape may start in a one-way surface, and still meet it.
// It is more than a body at rest sinks.
const queryFoothold = 2 * maxSlop

// place returns nil for a Shape that is not finite, or has no size.
func (p *Plugin) place(s Shape) *shape.Shape {
	if s.Kind > Capsule || !finite(s.Centre) || !finite(s.Half) || !finite(s.Rotation.V.Scale(s.Rotation.W)) {
		return nil
	}
	probe := &p.probe
	probe.Centre = s.Centre
	probe.Set(shape.Kind(s.Kind), s.Half)
	if s.Kind != Sphere {
		probe.Orient(s.Rotation.Unit())
	}
	if min(probe.Half.X, probe.Half.Y, probe.Half.Z) <= 0 {
		return nil
	}
	return probe
}

// Cast moves a shape along a line, without turning, and returns the first body that stops it within a
// distance, which may be infinite. dir may have any length, and a tie goes to the lower id.
//
// A body that the shape starts against or in stops it at distance 0 if it would go deeper, and not
// otherwise, so a shape can slide along a floor that it touches. A one-way surface stops only a shape
// that comes from its solid side. A shape with no size, or that is not finite, hits nothing.
func (p *Plugin) Cast(s Shape, dir geom.Vec, distance float64, f Filter) (hit Hit, ok bool) {
	p.swamped = false
	probe := p.place(s)
	if probe == nil {
		return Hit{}, false
	}
	return p.cast(probe, s.Centre, dir, distance, f)
}

// cast is Cast, or with no shape Raycast.
func (p *Plugin) cast(probe *shape.Shape, origin, dir geom.Vec, distance float64, f Filter) (hit Hit, ok bool) {
	dir = dir.Unit()
	if dir == (geom.Vec{}) || !finite(dir) || !finite(origin) {
		return Hit{}, false
	}
	c := shape.Cast{Shape: probe, Origin: origin, Dir: dir, Limit: distance, Mask: ^f.SkipLayers, SkipOneWay: f.SkipOneWay, Foothold: queryFoothold}
	var half geom.Vec
	if probe != nil {
		half = probe.Bounds().Hi.Sub(origin)
	}
	try := func(b *body) {
		var h shape.Hit
		var found bool
		if probe == nil && b.Plain() {
			h.Distance, h.Normal, found = b.Cast(origin, dir)
			h.Point, h.Face = origin.Along(dir, h.Distance), h.Normal
		} else {
			h, found = p.scratch.Cast(&b.Shape, &c)
		}
		if found && h.Distance <= distance && (!ok || h.Distance < distance || b.handle < hit.Entity) {
			hit, ok, distance = Hit{b.handle, h.Distance, h.Point, h.Normal, h.Face, h.OneWay}, true, h.Distance
		}
	}
	// The tree's order must not show in a result, or in the work that a script is charged for. So only
	// the bodies of many pieces are given the distance found so far, and they come last, in order.
	bodies, formed := &p.w.bodies, p.formed[:0]
	bodies.sync()
	bodies.broad.Cast(origin, half, dir, ^f.SkipLayers, &distance, func(b *body) {
		switch {
		case !f.passes(b):
		case b.Kind == shape.Formed:
			formed = append(formed, b)
		default:
			try(b)
		}
	})
	slices.SortFunc(formed, byRank)
	for _, b := range formed {
		own := b.Bounds()
		bounds := geom.Bounds{Lo: own.Lo.Sub(half), Hi: own.Hi.Add(half)}.Grow(b.slop)
		if _, _, enters := bounds.Entry(origin, dir, distance); enters {
			c.Limit, p.scratch.Visited = distance, 0
			try(b)
			p.tally()
		}
	}
	p.formed = formed
	return hit, ok
}

// A Penetration is one surface of a body that a shape reaches into.
type Penetration struct {
	Entity storage.Handle
	// Moving the shape by Depth along Normal, a unit vector, takes it out of this surface.
	Depth  float64
	Normal geom.Vec
	// Point is the middle of the contact, on the body.
	Point  geom.Vec
	OneWay bool
}

// Penetrations appends to found how a shape overlaps bodies, the deepest first and then by id. A body
// that is not convex has one for each way that it pushes. A one-way surface has one only for a shape
// that rests on it. free has 1 on each axis of the world along which the shape can be moved, and the
// shortest way out along those is preferred; zero stands for all three.
func (p *Plugin) Penetrations(found []Penetration, s Shape, free geom.Vec, f Filter) []Penetration {
	p.swamped = false
	probe := p.place(s)
	if probe == nil {
		return found
	}
	if free == (geom.Vec{}) {
		free = geom.Splat(1)
	}
	bodies, first, bounds := &p.w.bodies, len(found), probe.Bounds()
	bodies.sync()
	how := shape.Approach{Free: free, Mask: ^f.SkipLayers, Foothold: queryFoothold, SkipOneWay: f.SkipOneWay}
	for _, near := range bodies.broad.Search(&bounds, ^f.SkipLayers, func(broad.Class) bool { return true }) {
		b := near.Body
		if own := b.Bounds(); !f.passes(b) || !own.Overlaps(&bounds) {
			continue
		}
		p.scratch.Visited = 0
		for _, patch := range p.scratch.Collide(&b.Shape, probe, &how) {
			if gap := patch.Gap(); gap < 0 {
				found = append(found, Penetration{b.handle, -gap, patch.Normal, b.Centre.Add(patch.Middle()), patch.OneWay != geom.Vec{}})
			}
		}
		p.tally()
	}
	slices.SortStableFunc(found[first:], func(a, b Penetration) int {
		return cmp.Or(cmp.Compare(b.Depth, a.Depth), cmp.Compare(a.Entity, b.Entity))
	})
	return found
}

// VelocityAt returns the velocity of the point of a body that is at a place in the world. It is zero
// for a static body, for terrain, and for an entity that is no body.
func (p *Plugin) VelocityAt(entity storage.Handle, point geom.Vec) geom.Vec {
	w := &p.w
	w.bodies.sync()
	b := w.bodies.find(entity)
	if b == nil || b.absent || b.Motion == broad.Static {
		return geom.Vec{}
	}
	// Such a velocity is in the memory. If that is corrupt, the next step says so.
	if b.typ.ownVelocity && (b.Motion != broad.Dynamic || w.memory.load(&w.bodies, &w.awake) != nil) {
		return geom.Vec{}
	}
	return b.vec(slotVelocity).Mul(b.freeMoves()).Add(b.vec(slotSpin).Mul(b.freeTurns()).Cross(point.Sub(b.Centre)))
}
