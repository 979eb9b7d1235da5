package shape

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// A Cast is a convex shape, or a point, that is moved along a line.
type Cast struct {
	// Shape is nil for a ray, which starts at Origin.
	Shape  *Shape
	Origin geom.Vec
	// Dir is a unit vector, and Limit, which may be infinite, is how far to go.
	Dir   geom.Vec
	Limit float64
	// Mask is that of a Region.
	Mask       uint32
	SkipOneWay bool
	// Foothold is that of an Approach.
	Foothold float64
}

// A Hit is where a Cast is stopped.
type Hit struct {
	Distance float64
	// Point is on the shape that is hit. Normal is that of the contact, and Face that of the surface there.
	Point, Normal, Face geom.Vec
	OneWay              bool
}

// Before reports whether a hit is to be preferred to another. Of two at one edge, the one whose face
// is more squarely in the way is.
func (h *Hit) Before(other *Hit, dir geom.Vec) bool {
	if math.Abs(h.Distance-other.Distance) > Tie {
		return h.Distance < other.Distance
	}
	return h.Face.Dot(dir) < other.Face.Dot(dir)
}

// Tie is the difference below which two hits are at one distance.
const Tie = 1e-6

// A Path is the part of a Cast that a Form must search.
type Path struct {
	// Region holds what is cast, at its start.
	Region
	Dir geom.Vec
	// Limit is lowered by each hit.
	Limit float64

	cast  Cast
	hit   Hit
	found bool
}

// Span returns the distances between which what is cast is within some bounds.
func (p *Path) Span(b geom.Bounds) (from, to float64, ok bool) {
	to = p.Limit
	lo, hi := b.Lo.Sub(p.Hi), b.Hi.Sub(p.Lo)
	for i := range 3 {
		d, enter, leave := p.Dir.At(i), lo.At(i), hi.At(i)
		if d == 0 {
			if enter > 0 || leave < 0 {
				return 0, 0, false
			}
			continue
		}
		from, to = max(from, min(enter/d, leave/d)), min(to, max(enter/d, leave/d))
	}
	return from, to, from <= to
}

// Cast returns the first hit on a shape. A shape that starts against or in another is stopped at once
// if it would go deeper, and otherwise not at all. A ray that starts inside does not hit.
func (s *Scratch) Cast(target *Shape, c *Cast) (Hit, bool) {
	s.restart()
	if c.Shape == nil {
		s.addRound(0, c.Origin)
	} else {
		s.gather(c.Shape, Region{})
	}
	s.mover = s.pieces[0]
	s.path = Path{Region: Region{s.mover.bounds.Grow(flush), c.Mask}, Dir: c.Dir, Limit: c.Limit, cast: *c}
	if target.Kind == Formed {
		target.details.form.Follow(s, target, &s.path)
	} else {
		s.gather(target, Region{})
		s.try(target, &s.path, 1)
	}
	return s.path.hit, s.path.found
}

// March follows a path through some bounds a stride at a time, for a Form that can only Gather.
func (s *Scratch) March(target *Shape, p *Path, bounds geom.Bounds, stride float64) {
	const mostStrides = 1 << 14
	from, to, ok := p.Span(bounds)
	if !ok || math.IsInf(to, 1) {
		return
	}
	size := p.Hi.Sub(p.Lo)
	stride = max(stride, min(size.X, size.Y), (to-from)/mostStrides)
	for i, before := 0, s.mark(); i <= mostStrides; i++ {
		start := from + float64(stride*float64(i))
		if start > min(to, p.Limit) || s.Swamped {
			break
		}
		shift := p.Dir.Scale(start)
		stretch := geom.Bounds{Lo: p.Lo.Add(shift), Hi: p.Hi.Add(shift)}.Sweep(p.Dir.Scale(min(stride, min(to, p.Limit)-start)))
		target.details.form.Gather(s, target, Region{stretch, p.Mask})
		s.try(target, p, before.pieces)
		s.release(before)
		s.Visited++
	}
}

// try casts against the pieces from an index on.
func (s *Scratch) try(target *Shape, p *Path, first int) {
	pieces := s.dress(target, first)
	for i := range pieces {
		a := &pieces[i]
		if a.buried() || p.cast.SkipOneWay && a.OneWay != (geom.Vec{}) {
			continue
		}
		_, to, ok := p.Span(a.bounds)
		if !ok {
			continue
		}
		if hit, ok := p.strike(a, &s.mover, to); ok && hit.Distance <= p.Limit && (!p.found || hit.Before(&p.hit, p.Dir)) {
			p.hit, p.found, p.Limit = hit, true, min(p.Limit, hit.Distance+Tie)
		}
	}
}

// strike casts B against one piece, which it can touch only within a distance.
func (p *Path) strike(a, b *piece, to float64) (hit Hit, ok bool) {
	length, ray := to+flush, p.cast.Shape == nil
	how := Approach{Move: p.Dir.Scale(length), Free: geom.Splat(1)}
	m := meet(a, b, &how)
	closing := -m.normal.Dot(p.Dir)
	if m.gap > flush || closing <= 1e-9 || m.endGap(how.Move) >= 0 || ray && m.gap < -touching {
		return hit, false
	}
	hit = Hit{Distance: float64(m.at*length) + max(m.gap, 0)/closing, Point: m.point, Normal: m.normal, Face: m.normal, OneWay: a.OneWay != geom.Vec{}}
	shift := p.Dir.Scale(hit.Distance)
	switch {
	case ray:
		hit.Point = b.corners[0].Add(shift)
	case !m.exact && !a.holds(m.point):
		_, hit.Point = nearest(a, &piece{corners: []geom.Vec{m.point}}, geom.Vec{})
	}
	if !ray && p.brushes(a, b, &hit) {
		return hit, false
	}
	face, cos := a.facing(m.normal)
	squarest, onFace := math.Inf(1), cos > sameWay && a.outer(face)
	for face, normal := range a.normals {
		if !a.outer(face) {
			continue
		}
		rate := normal.Dot(p.Dir)
		if !onFace && rate < 0 && b.radius == 0 && a.clearance(face, b, shift) >= -flush {
			hit.Normal = normal // A face that is as good as in the way is not a corner to catch on.
		}
		if rate < squarest && (a.height(face, hit.Point) >= -flush || normal.Dot(m.normal) > sameWay) && (!a.flat || normal.Dot(m.normal) >= -1e-9) {
			hit.Face, squarest = normal, rate
		}
	}
	if ray {
		hit.Normal = hit.Face
	}
	face, cos = a.facing(hit.Normal)
	if len(a.faces) > 0 && (math.IsInf(squarest, 1) || cos > sameWay && !a.outer(face)) || ray && hit.Face.Dot(p.Dir) >= 0 {
		return hit, false // It has come from within the solid.
	}
	return hit, !hit.OneWay || a.stops(hit.Normal) && m.gap >= -p.cast.Foothold
}

// brushes reports whether B would go past A no deeper than flush, so that a hit is only rounding.
func (p *Path) brushes(a, b *piece, hit *Hit) bool {
	const level, glancing = 1e-9, 0.1
	shift := p.Dir.Scale(hit.Distance)
	for face, normal := range a.normals {
		if a.outer(face) && normal.Dot(p.Dir) >= -level && (!a.flat || normal.Dot(p.Dir) <= level) && a.clearance(face, b, shift) >= -flush {
			return true
		}
	}
	for face, normal := range b.normals {
		if normal.Dot(p.Dir) <= level && b.clearance(face, a, shift.Neg()) >= -flush {
			return true
		}
	}
	if _, cos := a.facing(hit.Normal); cos > sameWay || b.radius <= flush || hit.Normal.Dot(p.Dir) < -glancing {
		return false
	}
	thinner := *b
	thinner.radius -= flush
	return meet(a, &thinner, &Approach{Move: p.Dir.Scale(hit.Distance + a.bounds.Hi.Sub(a.bounds.Lo).Len() + b.radius), Free: geom.Splat(1)}).gap > touching
}

// A nearestFinder is a Form with a quicker way to Within than to take apart all that is in reach.
type nearestFinder interface {
	// nearest may return anything above the limit, if the distance is.
	nearest(s *Scratch, at *Shape, point geom.Vec, limit float64) float64
}

// distanceTo returns how far a point is outside some bounds.
func distanceTo(b *geom.Bounds, point geom.Vec) float64 {
	return point.Sub(point.Max(b.Lo).Min(b.Hi)).Len()
}

// Within returns how far a point is outside a Formed shape, or 0 if it is inside, if that is at most radius.
func (s *Scratch) Within(target *Shape, point geom.Vec, radius float64, mask uint32, skipOneWay bool) (distance float64, ok bool) {
	s.restart()
	// The search widens, so that a great radius does not take a whole level apart.
	bounds := target.Bounds()
	beyond := distanceTo(&bounds, point)
	if finder, ok := target.details.form.(nearestFinder); ok && beyond <= radius {
		distance = finder.nearest(s, target, point, radius)
		return distance, distance <= radius
	}
	distance = math.Inf(1)
	for more := 1.0; beyond <= radius; more += more {
		reach := min(beyond+more, radius)
		region := Region{geom.Around(point, geom.Splat(reach)), mask}
		s.release(mark{})
		pieces := s.gather(target, region)
		for i := range pieces {
			if (!skipOneWay || pieces[i].OneWay == geom.Vec{}) && distanceTo(&pieces[i].bounds, point) < distance {
				distance = min(distance, max(pieces[i].distance(point), 0))
			}
		}
		if distance <= reach || reach == radius || more > 1e9 || s.Swamped {
			break
		}
	}
	return distance, distance <= radius && !math.IsInf(distance, 1)
}
