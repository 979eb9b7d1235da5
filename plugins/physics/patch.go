package physics

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/physics/internal/broad"
	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
	"github.com/tnxrun/tnx/systems/geom"
)

// A pair that is not of boxes and spheres has a contact for each of its patches. They are next to
// each other in the list, and share one cached contact.

// A cachedPatch is a patch's impulses. The next step knows it again by its normal.
type cachedPatch struct {
	normal    [3]float32
	warmStart solver.WarmStart
}

// basic reports whether a pair has one manifold, which Manifold.Collide finds.
func (p pair) basic() bool { return p.a.Basic() && p.b.Basic() }

// collidePatches returns the patches of two bodies as they go along their Move. beside is from appendBeside, or nil.
func collidePatches(s *shape.Scratch, a, b *body, beside []*shape.Shape) []shape.Patch {
	how := approach(a, b)
	how.Beside, how.BesideB = beside, a.Pushable()
	how.Mask = a.Mask & b.Mask // A terrain's has every bit.
	// A quarter of the way to its middle is more than any load presses a body in.
	how.Foothold = math.Inf(1)
	for _, of := range [...]*body{a, b} {
		if of.Motion != broad.Static && !of.OneWay() || a.OneWay() && b.OneWay() {
			how.Foothold = min(how.Foothold, float64(min(of.Half.X, of.Half.Y, of.Half.Z)/4))
		}
	}
	patches := s.Collide(&a.Shape, &b.Shape, &how)
	if s.Swamped {
		// The step looks only at awake bodies, and the freer is the one to blame.
		if !a.awake || b.awake && b.Motion < a.Motion {
			a = b
		}
		a.swamped.Store(true)
	}
	return patches
}

func errSwamped(what string) *diag.Diagnostic {
	return diag.Errorf(diag.Pos{}, "%s covers more than %d triangles or tiles of one body", what, shape.MaxPieces).
		WithHint("make it smaller, leave that body out with a mask, or give that body a coarser collider")
}

// addPatches adds a solid pair's contacts, warm started from its cached one.
func (n *contactBatch) addPatches(p pair) {
	first, cached := len(n.patches), findCached(p.a, p.b)
	n.beside = p.appendBeside(n.beside[:0])
	n.patches = append(n.patches, collidePatches(&n.scratch, p.a, p.b, n.beside)...)
	var taken uint32
	for i := range n.patches[first:] {
		patch := &n.patches[first+i]
		c := contact{pair: p, cached: cached, solid: true, patch: patch}
		c.Manifold, c.Slop = patch.Manifold, min(p.a.slop, p.b.slop)
		a, b := p.a.material(patch), p.b.material(patch)
		c.Friction, c.Restitution = math.Sqrt(a.Friction*b.Friction), max(a.Restitution, b.Restitution)
		if cached != nil {
			c.WarmStart = cached.take(patch.Normal, &taken)
		}
		n.contacts = append(n.contacts, c)
	}
}

func (b *body) material(at *shape.Patch) shape.Material {
	if b.typ.terrain != nil {
		return at.Material
	}
	return shape.Material{Friction: b.real(slotFriction), Restitution: b.real(slotRestitution)}
}

// take returns the impulses of the cached patch that faces most nearly along a normal, of those not yet taken.
func (c *cachedContact) take(normal geom.Vec, taken *uint32) solver.WarmStart {
	best, nearest := -1, 0.9
	for i, p := range c.patches {
		if cos := normal.Dot(geom.Vec{X: float64(p.normal[0]), Y: float64(p.normal[1]), Z: float64(p.normal[2])}); cos > nearest && *taken>>i&1 == 0 {
			best, nearest = i, cos
		}
	}
	if best < 0 {
		return solver.WarmStart{}
	}
	*taken |= 1 << best
	return c.patches[best].warmStart
}

// keepPatches returns the impulses of a pair's solved contacts, in the place of those that it had.
func keepPatches(old []cachedPatch, contacts []contact) []cachedPatch {
	patches := old[:0]
	for i := range contacts {
		if c := &contacts[i]; c.WarmStart[0] != 0 {
			patches = append(patches, cachedPatch{[3]float32{float32(c.Normal.X) + 0, float32(c.Normal.Y) + 0, float32(c.Normal.Z) + 0}, c.WarmStart})
		}
	}
	return patches
}

// ofOnePair returns the contacts at the start of a list that belong to one pair, and the one that
// speaks for them: the hardest hit of those that touch.
func ofOnePair(contacts []contact) (all []contact, chief *contact) {
	chief = &contacts[0]
	if chief.patch == nil {
		return contacts[:1], chief
	}
	count := slices.IndexFunc(contacts, func(c contact) bool { return c.pair != chief.pair })
	if count >= 0 {
		contacts = contacts[:count]
	}
	for i := range contacts {
		if c := &contacts[i]; c.Impulse > chief.Impulse || !chief.touches() && c.touches() {
			chief = c
		}
	}
	return contacts, chief
}

// sense gives a contact with a trigger its Manifold, once the bodies have their Move, and reports whether they touch.
func (c *contact) sense(s *shape.Scratch) bool {
	if c.basic() {
		return collide(&c.Manifold, c.a, c.b) && c.touches()
	}
	return slices.ContainsFunc(collidePatches(s, c.a, c.b, nil), func(p shape.Patch) bool {
		c.Manifold = p.Manifold
		return c.touches()
	})
}
