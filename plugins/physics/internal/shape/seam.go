package shape

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/systems/geom"
)

// Each piece is met as if it stood alone, so a shape that slides over a floor of them would run
// into the edge of the next. Such a contact is a ghost. It is known by this: a true normal has nothing
// in front of it where it starts, and a ghost's has the piece on the other side of the seam. The test
// needs no table of neighbours, so it holds for T-junctions, for pieces that run into each other, and
// for those of the shapes in Approach.Beside.

// sameWay is the cosine above which a normal is that of a face.
const sameWay = 1 - 1e-9

// smooth mends the touches that one piece B has with the pieces of another shape. A ghost is turned
// to a face of its piece, or dropped.
func (s *Scratch) smooth(touches []touch, b *piece, how *Approach) []touch {
	// A face may stand in for a ghost only if it is no deeper than the true contacts say that B is.
	deepest := math.Inf(1)
	for i := range touches {
		t := &touches[i]
		t.ghost = s.isGhost(touches, i, how)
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
	return dropHidden(slices.DeleteFunc(touches, func(t touch) bool { return len(t.points) == 0 }), how)
}

func (s *Scratch) isGhost(all []touch, index int, how *Approach) bool {
	t := &all[index]
	face, cos := t.a.facing(t.normal)
	if cos > sameWay || t.a.flat && !t.a.outer(face) {
		return !t.a.outer(face)
	}
	foot := t.foot()
	plane, spot := t.a.extent(t.normal)+1e-6, geom.Around(foot, geom.Splat(flush))
	inFront := func(p *piece) bool { return p.bounds.Overlaps(&spot) && p.extent(t.normal) > plane && p.holds(foot) }
	// Pieces that are near in space are near in the list, so the search goes outwards, and not for ever.
	const furthest = 512
	for away := 1; away <= min(max(index, len(all)-index), furthest); away++ {
		for _, i := range [...]int{index - away, index + away} {
			if i >= 0 && i < len(all) && inFront(all[i].a) {
				return true
			}
		}
	}
	defer s.release(s.mark())
	for _, other := range how.Beside {
		pieces := s.gather(other, Region{spot, how.Mask})
		for i := range pieces {
			if inFront(&pieces[i]) {
				return true
			}
		}
	}
	return t.a.inner != 0 && !t.a.onSurface(foot)
}

// foot returns where on A the normal starts: at the corner that is furthest along it, or if an edge
// from there is about level, at the place on that which is nearest to the contact.
func (t *touch) foot() geom.Vec {
	var middle geom.Vec
	for _, p := range t.points {
		middle = middle.Along(p.Arm, 1/float64(len(t.points)))
	}
	top, _ := t.a.support(t.normal)
	foot, steepest := t.a.corners[top], 0.01
	for _, e := range t.a.edges {
		if int(e.from) != top && int(e.to) != top {
			continue
		}
		from := t.a.corners[e.from]
		run := t.a.corners[e.to].Sub(from)
		if slope := math.Abs(run.Unit().Dot(t.normal)); slope < steepest {
			foot, steepest = from.Along(run, max(0, min(middle.Sub(from).Dot(run)/run.Dot(run), 1))), slope
		}
	}
	return foot.Along(t.normal, t.a.radius)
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

// A planeSet has the planes of some true touches. B is in front of the whole of each, so it could reach
// what lies behind one only by passing through.
type planeSet struct {
	count  int
	planes [8]struct {
		normal geom.Vec
		limit  float64
	}
}

// add keeps the first plane that faces each way, while there is room.
func (s *planeSet) add(t *touch, how *Approach) {
	if t.ghost || s.count == len(s.planes) {
		return
	}
	for _, p := range s.planes[:s.count] {
		if p.normal.Dot(t.normal) > sameWay {
			return
		}
	}
	s.planes[s.count].normal, s.planes[s.count].limit = t.normal, t.a.extent(t.normal)+max(how.Slop, flush)
	s.count++
}

// hides reports whether a touch's piece is wholly behind a plane that faces another way.
func (s *planeSet) hides(t *touch) bool {
	const askew = 0.9
	for _, p := range s.planes[:s.count] {
		if p.normal.Dot(t.normal) < askew && t.a.extent(p.normal) <= p.limit {
			return true
		}
	}
	return false
}

// dropHidden drops the touches that are behind another's plane, such as those with the walls between closed
// blocks that stand flush. Such a wall in turn has the next block's floor behind it, so the touches that
// nothing hides go first.
func dropHidden(touches []touch, how *Approach) []touch {
	slices.SortStableFunc(touches, byUrgency)
	var all, visible planeSet
	for i := range touches {
		all.add(&touches[i], how)
	}
	for i := range touches {
		t := &touches[i]
		t.doubtful = all.hides(t)
		if !t.doubtful {
			visible.add(t, how)
		}
	}
	kept := touches[:0]
	for i := range touches {
		if t := &touches[i]; !t.doubtful || !visible.hides(t) {
			visible.add(t, how)
			kept = append(kept, *t)
		}
	}
	return kept
}
