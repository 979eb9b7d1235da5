package physics

import (
	"slices"

	"github.com/tnxrun/tnx/plugins/physics/internal/broad"
	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/systems/geom"
)

// preventTunnelling stops a fast body whose core would enter one that cannot give way. Contacts see
// to that for the velocity that it had; this is for one that the solver gave it. Among boxes and
// spheres, only a sphere is stopped.
func (b *body) preventTunnelling(phase *broad.Phase[*body], w *islandWorker) {
	core, move := float64(b.Core()/2), b.Move.Linear
	if move.Dot(move) <= core*core || core == 0 || b.Trigger {
		return
	}
	b.searched = true
	path := b.Bounds().Sweep(move)
	walls := w.search.Search(phase, &path, b.Mask, func(c broad.Class) bool { return c.Motion != broad.Dynamic && !c.Trigger })
	slices.SortFunc(walls, broad.ByRank)
	first := 1.0
	for _, found := range walls {
		wall := found.Body
		if wall.page == nil || !b.Collides(wall.Filter) || !wall.Swept.Overlaps(&path) || b.passesThrough(wall) {
			continue
		}
		if at := b.coreMeets(wall, core, &w.scratch, move.Sub(wall.Move.Linear)); at > 0 && at < first {
			first, b.Move.Linear = at, move.Scale(at).Along(wall.Move.Linear.Mul(b.freeMoves()), 1-at)
		}
	}
}

// coreMeets returns the part of a move after which a ball at the body's centre touches a wall, or 0 if it does not.
func (b *body) coreMeets(wall *body, core float64, s *shape.Scratch, move geom.Vec) float64 {
	if (pair{b, wall}).basic() {
		if b.Kind != shape.Sphere {
			return 0
		}
		now, _ := wall.Distance(b.Centre, b.freeMoves())
		reach := min(core, float64(now/2))
		if pass := wall.Sweep(b.Centre, move, b.freeMoves(), reach, reach); now > 0 && pass.Distance <= reach+b.slop {
			return pass.At
		}
		return 0
	}
	if b.OneWay() {
		return 0
	}
	ball := shape.Shape{Centre: b.Centre}
	ball.Set(shape.Sphere, geom.Splat(core))
	if hit, ok := s.Cast(&wall.Shape, &shape.Cast{Shape: &ball, Dir: move.Unit(), Limit: move.Len(), Mask: b.Mask}); ok {
		return hit.Distance / move.Len()
	}
	return 0
}
