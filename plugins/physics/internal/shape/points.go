package shape

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// contactPoints appends the points of a meeting whose gaps then are at most far. Their arms are
// places on A, in world space.
func (s *Scratch) contactPoints(a, b *piece, m *meeting, shift geom.Vec, far float64) {
	// A face that is turned further than this from the normal has no part in the contact.
	const leastCos = 0.5
	first := len(s.points)
	faceA, cosA := a.facing(m.normal)
	faceB, cosB := b.facing(m.normal.Neg())
	switch {
	case len(a.corners) == 1 || len(b.corners) == 1:
	case cosA >= leastCos && cosA >= cosB-1e-6:
		s.clipToFace(a, faceA, b, shift, m.normal, far)
	case cosB >= leastCos:
		s.clipToFace(b, faceB, a, shift.Neg(), m.normal.Neg(), far)
		for i := range s.points[first:] {
			p := &s.points[first+i]
			p.Arm = p.Arm.Add(shift).Along(m.normal, -p.Gap)
		}
	case len(a.corners) == 2 && len(b.corners) == 2:
		s.clipToSegment(a, b, shift, m.normal, far)
	}
	least := math.Inf(1)
	for _, p := range s.points[first:] {
		least = min(least, p.Gap)
	}
	if len(s.points) == first || m.exact && least > m.gap+flush {
		s.points = append(s.points, Point{m.point, m.gap})
	}
}

// clipToFace appends a point for each corner of what lies over a face of A, seen along a direction,
// of the side that B turns to it.
func (s *Scratch) clipToFace(a *piece, face int, b *piece, shift, along geom.Vec, far float64) {
	from, to := s.clipped[0][:0], s.clipped[1][:0]
	if len(b.faces) == 0 {
		for _, c := range b.corners {
			from = append(from, c.Add(shift))
		}
	} else {
		opposite, _ := b.facing(along.Neg())
		for _, i := range b.faces[opposite] {
			from = append(from, b.corners[i].Add(shift))
		}
	}
	loop := a.faces[face]
	start := a.corners[loop[len(loop)-1]]
	for _, i := range loop {
		end := a.corners[i]
		outward := end.Sub(start).Cross(along).Unit()
		from, to, start = cut(to[:0], from, outward, outward.Dot(start)+1e-9), from, end
	}
	s.clipped = [2][]geom.Vec{from, to}
	cos := a.normals[face].Dot(along)
	for _, c := range from {
		height := a.height(face, c) / cos
		if gap := height - a.radius - b.radius; gap <= far {
			s.points = append(s.points, Point{c.Along(along, a.radius-height), gap})
		}
	}
}

// cut appends the part of a polygon, a segment or a point that is at most limit along a direction.
func cut(to, polygon []geom.Vec, along geom.Vec, limit float64) []geom.Vec {
	if len(polygon) == 0 {
		return to
	}
	from := polygon[len(polygon)-1]
	before := from.Dot(along) - limit
	for i, c := range polygon {
		now := c.Dot(along) - limit
		if (before <= 0) != (now <= 0) && (i > 0 || len(polygon) > 2) {
			to = append(to, from.Along(c.Sub(from), before/(before-now)))
		}
		if now <= 0 {
			to = append(to, c)
		}
		from, before = c, now
	}
	return to
}

// clipToSegment appends the ends of the stretch along which two capsules lie side by side, if they do.
func (s *Scratch) clipToSegment(a, b *piece, shift, normal geom.Vec, far float64) {
	const parallel, level = 0.999, 0.1
	axis := a.corners[1].Sub(a.corners[0]).Unit()
	if math.Abs(axis.Dot(b.corners[1].Sub(b.corners[0]).Unit())) < parallel || math.Abs(axis.Dot(normal)) > level {
		return
	}
	ends := [...]geom.Vec{b.corners[0].Add(shift), b.corners[1].Add(shift)}
	s.clipped[0] = cut(s.clipped[0][:0], ends[:], axis, axis.Dot(a.corners[1]))
	s.clipped[1] = cut(s.clipped[1][:0], s.clipped[0], axis.Neg(), -axis.Dot(a.corners[0]))
	for _, c := range s.clipped[1] {
		onA := a.corners[0].Along(axis, axis.Dot(c.Sub(a.corners[0])))
		if gap := normal.Dot(c.Sub(onA)) - a.radius - b.radius; gap <= far {
			s.points = append(s.points, Point{onA.Along(normal, a.radius), gap})
		}
	}
}

// keep gives the manifold up to four of some points: a deepest one, the one furthest from it, and
// those furthest to each side of the line between them. Points closer together than apart count as one.
func (m *Manifold) keep(points []Point, slop, apart float64) {
	var middle geom.Vec
	least := math.Inf(1)
	for _, p := range points {
		middle, least = middle.Along(p.Arm, 1/float64(len(points))), min(least, p.Gap)
	}
	m.Count = 0
	// A point that bears weight is taken before any that does not, though that would span more.
	pick := func(floor float64, score func(Point) float64) {
		for _, depth := range [...]float64{max(least, 0) + float64(slop/4), math.Inf(1)} {
			best := -1
			for i, p := range points {
				if v := score(p); v > floor && p.Gap <= depth {
					best, floor = i, v
				}
			}
			if best >= 0 {
				m.Points[m.Count] = points[best]
				m.Count++
				return
			}
		}
	}
	across := func(v geom.Vec) float64 { return v.Cross(m.Normal).Len() }
	// Of points that are level, an outer one is taken, or the four would not span the contact.
	pick(math.Inf(-1), func(p Point) float64 {
		if p.Gap > least+float64(slop/16) {
			return -1
		}
		return across(p.Arm.Sub(middle))
	})
	start := m.Points[0].Arm
	pick(apart, func(p Point) float64 { return across(p.Arm.Sub(start)) })
	if m.Count == 2 {
		side := m.Points[1].Arm.Sub(start).Cross(m.Normal).Unit()
		pick(apart, func(p Point) float64 { return side.Dot(p.Arm.Sub(start)) })
		pick(apart, func(p Point) float64 { return -side.Dot(p.Arm.Sub(start)) })
	}
	if m.Count == 3 { // The first two were along an edge.
		pick(apart, func(p Point) float64 {
			return min(across(p.Arm.Sub(start)), across(p.Arm.Sub(m.Points[1].Arm)), across(p.Arm.Sub(m.Points[2].Arm)))
		})
	}
}
