package character

import (
	"cmp"
	"math"
	"slices"

	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A probe is a character's shape, as it asks physics what is in the way.
type probe struct {
	world  *physics.Plugin
	filter physics.Filter
	// whole is the body's own shape, with no centre.
	whole physics.Shape
	// free has 1 on each axis along which the character can move.
	free geom.Vec
	skin float64
	// err is the first fault of a query.
	err error
	// overlaps and nearby are scratch.
	overlaps []physics.Penetration
	nearby   []storage.Handle
}

// skinShare is the skin's part of the least half extent.
const skinShare = 0.01

func (p *probe) set(b *body, rotation geom.Quat) {
	p.free, p.err = b.free(), nil
	p.whole = physics.Shape{Kind: physics.ShapeKind(b.Shape), Half: vec(b.ShapeHalfExtentX, b.ShapeHalfExtentY, b.ShapeHalfExtentZ), Rotation: rotation.Unit()}
	least := b.ShapeHalfExtentX
	if p.whole.Kind == physics.Box {
		least = math.Inf(1)
		for i := range 3 {
			if p.free.At(i) != 0 {
				least = min(least, p.whole.Half.At(i))
			}
		}
	}
	p.skin = float64(skinShare * least)
}

// shape returns the body's at a place, less a part of the skin.
func (p *probe) shape(at geom.Vec, skins float64) physics.Shape {
	s := p.whole
	s.Centre, s.Half = at, s.Half.Along(geom.Splat(p.skin), -skins).Max(s.Half.Scale(0.5))
	return s
}

// reach returns how far the body extends from its centre along a unit vector.
func (p *probe) reach(dir geom.Vec) float64 {
	axes, half := p.whole.Rotation.Axes(), p.whole.Half
	local := axes.Local(dir).Abs()
	switch p.whole.Kind {
	case physics.Box:
		return local.Dot(half)
	case physics.Capsule:
		return half.X + float64(local.Y*(half.Y-half.X))
	default:
		return half.X
	}
}

// sweep returns how far the character can go along a unit vector, up to a length, and what stops it if anything does.
func (p *probe) sweep(from, dir geom.Vec, length float64) (travel float64, hit physics.Hit, stopped bool) {
	// Looking a little further finds what is within a skin of the end, though it is met at a glance.
	hit, found := p.world.Cast(p.shape(from, 1), dir, length+float64(32*p.skin), p.filter)
	p.err = cmp.Or(p.err, p.world.Err())
	if !found {
		return length, hit, false
	}
	travel = hit.Distance - p.skin/max(-hit.Normal.Dot(dir), 1e-9)
	if travel > length {
		return length, hit, false
	}
	// What is left of a gap after rounding is not worth closing, and trying would make it tremble.
	if travel < p.skin/8 {
		travel = 0
	}
	hit.Normal, hit.Face = hit.Normal.Mul(p.free).Unit(), hit.Face.Mul(p.free).Unit()
	return travel, hit, true
}

// isNear reports whether a body reaches into a sphere that holds the character.
func (p *probe) isNear(at geom.Vec, body storage.Handle) bool {
	p.nearby = p.world.Overlap(p.nearby[:0], at, p.whole.Half.Len()+float64(4*p.skin), p.filter)
	return slices.Contains(p.nearby, body)
}

// centred returns the point of a bump that is straight out from the character's centre, if the surface goes that far. A
// flat side touches in many places, and a cast gives any of them, such as on the tile beside the one that is struck.
func (p *probe) centred(b *bump) geom.Vec {
	hit, found := p.world.Raycast(b.at, b.normal.Neg(), p.reach(b.normal)+float64(4*p.skin), p.filter)
	if found && hit.Entity == b.entity {
		// The ray may have grazed a corner, and a point on that would be in the next cell.
		inwards := b.point.Sub(hit.Point)
		return hit.Point.Along(inwards.Unit(), min(inwards.Len(), p.skin/16))
	}
	return b.point
}

// escape returns a place near the start in which the character overlaps nothing that it cannot push. An overlap of
// under half a skin is left alone. With no such place it stays, since half way out of a crusher is in the floor.
func (p *probe) escape(start geom.Vec) (at geom.Vec, crushed bool) {
	const rounds, simpleRounds, passes = 8, 2, 32
	filter := p.filter
	filter.SkipDynamic, filter.SkipOneWay = true, true
	at = start
	for round := range rounds {
		p.overlaps = p.world.Penetrations(p.overlaps[:0], p.shape(at, 0.5), p.free, filter)
		p.err = cmp.Or(p.err, p.world.Err())
		if len(p.overlaps) == 0 {
			return at, false
		}
		// Leaving the deepest mostly leaves the rest, which may be only the sides of the same floor's other boxes.
		if round < simpleRounds {
			p.overlaps = p.overlaps[:1]
		}
		var push geom.Vec
		for range passes {
			for _, o := range p.overlaps {
				out := o.Normal.Mul(p.free)
				if short := o.Depth + float64(p.skin/2) - push.Dot(out); short > 0 {
					push = push.Along(out, short/max(out.Dot(out), 0.01))
				}
			}
		}
		at = at.Add(push)
	}
	// To have walked into a wedge until the skin is squeezed is not to be crushed.
	p.overlaps = p.world.Penetrations(p.overlaps[:0], p.shape(start, 2), p.free, filter)
	return start, len(p.overlaps) > 0
}
