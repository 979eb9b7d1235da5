package shape

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/systems/geom"
)

// Each piece is met as if it stood alone, so a shape that slides over a floor of them would run
// into the edge of the next. Such a contact is a ghost. It is known by this: a true normal has nothing
// in front of it where it starts, and a ghost's has the piece on the other side of the seam. The test
// needs no table of neighbours, so it holds for T-junctions and for pieces that run into each other.

// sameWay is the cosine above which a normal is that of a face.
const sameWay = 1 - 1e-9

// smooth mends the touches that one piece B has with the pieces of another shape. A ghost is turned
// to a face of its piece, or dropped.
func (s *Scratch) smooth(touches []touch, b *piece, how *Approach) []touch {
	// A face may stand in for a ghost only if it is no deeper than the true contacts say that B is.
	deepest := math.Inf(1)
	for i := range touches {
		t := &touches[i]
		t.ghost = isGhost(touches, i, how)
		if !t.ghost && t.at == 0 {
			deepest = min(deepest, t.gap)
		}
	}
	shallow := -(how.Slop + how.Slop + flush)
	for i := range touches {
		t := &touches[i]
		if !t.ghost {
			continue
		}
		least := shallow
		if t.gap < shallow {
			least = math.Inf(-1)
			if deepest < shallow {
				least = deepest + shallow
			}
		}
		s.turnToFace(t, b, how, least)
	}
	return dropShadowed(slices.DeleteFunc(touches, func(t touch) bool { return len(t.points) == 0 }), how)
}

func isGhost(all []touch, index int, how *Approach) bool {
	t := &all[index]
	face, cos := t.a.facing(t.normal)
	if cos > sameWay || t.a.flat && !t.a.outer(face) {
		return !t.a.outer(face)
	}
	var middle geom.Vec
	limit, count := t.least+max(how.Slop, flush), 0.0
	for _, p := range t.points {
		if p.Gap <= limit {
			middle, count = middle.Add(p.Arm), count+1
		}
	}
	middle = middle.Scale(1 / count)
	if !t.a.holds(middle) { // A deep overlap can leave the points beside the piece.
		corner, _ := t.a.support(t.normal)
		middle = t.a.corners[corner].Along(t.normal, t.a.radius)
	}
	plane, spot := t.a.extent(t.normal)+1e-6, geom.Around(middle, geom.Splat(flush))
	// Pieces that are near in space are near in the list, so the search goes outwards, and not for ever.
	const furthest = 512
	for away := 1; away <= min(max(index, len(all)-index), furthest); away++ {
		for _, i := range [...]int{index - away, index + away} {
			if i < 0 || i >= len(all) {
				continue
			}
			if other := all[i].a; other.bounds.Overlaps(&spot) && other.extent(t.normal) > plane && other.holds(middle) {
				return true
			}
		}
	}
	return t.a.inner != 0 && !t.a.onSurface(middle)
}

// onSurface reports whether a point of the piece is on one of its outer faces.
func (p *piece) onSurface(point geom.Vec) bool {
	for face := range p.faces {
		if p.outer(face) && p.height(face, point) >= -flush {
			return true
		}
	}
	return false
}

// turnToFace makes a touch anew, on the outer face that B is most nearly clear of. It leaves no points
// if B is not over that face, or would be deeper in it than least.
func (s *Scratch) turnToFace(t *touch, b *piece, how *Approach, least float64) {
	a, centre := t.a, b.middle()
	face, best, inside := -1, math.Inf(-1), !a.flat && a.holds(centre)
	for i := range a.faces {
		if a.outer(i) && (inside || a.height(i, centre) >= 0 || a.flat && a.inner != 0) {
			if gap := escape(a.clearance(i, b, geom.Vec{}), a.normals[i], how.Free); gap > best {
				face, best = i, gap
			}
		}
	}
	if a.halves(b, how) {
		face = 0
	}
	t.points = nil
	if face < 0 || !a.stops(a.normals[face]) {
		return
	}
	t.normal = a.normals[face]
	rate, first := t.normal.Dot(how.Move), len(s.points)
	// B may come over the face only later in the step, as at the foot of a ramp.
	for _, at := range [...]float64{t.at, 1} {
		closed := float64(rate * at)
		s.clipToFace(a, face, b, how.Move.Scale(at), t.normal, how.Margin-min(rate, 0)+closed)
		if len(s.points) > first {
			t.at = at
			t.take(s.points[first:], closed)
			break
		}
		least = max(least, -(how.Slop + how.Slop + flush))
	}
	if len(t.points) > 0 && t.least < least {
		t.points = nil
	}
}

// dropShadowed drops the touches that B could reach only by passing through another's plane,
// such as those with the walls between two closed solids that stand flush.
func dropShadowed(touches []touch, how *Approach) []touch {
	const mostPlanes, askew = 8, 0.9
	slices.SortStableFunc(touches, byUrgency)
	var planes [mostPlanes]struct {
		normal geom.Vec
		limit  float64
	}
	count, kept := 0, touches[:0]
next:
	for _, t := range touches {
		known := t.ghost || count == mostPlanes // B is in front of the whole of a true plane only.
		for _, p := range planes[:count] {
			cos := p.normal.Dot(t.normal)
			if cos < askew && t.a.extent(p.normal) <= p.limit {
				continue next
			}
			known = known || cos > sameWay
		}
		if !known {
			planes[count].normal, planes[count].limit = t.normal, t.a.extent(t.normal)+max(how.Slop, flush)
			count++
		}
		kept = append(kept, t)
	}
	return kept
}
