package physics

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
	"github.com/tnxrun/tnx/systems/geom"
)

// A contact is a pair that may touch in this step. One with a trigger has no Manifold
// until the bodies have moved.
type contact struct {
	pair
	solver.Contact
	bond  *bond
	solid bool
}

// collide takes the bodies along their Move.
func collide(m *shape.Manifold, a, b *body) bool {
	how := shape.Approach{
		Move: b.Move.Linear.Sub(a.Move.Linear), Margin: a.margin + b.margin, Slop: min(a.slop, b.slop),
		Free: geom.Splat(1), Seed: uint64(a.handle)<<20 ^ uint64(b.handle),
	}
	switch {
	case a.pushable() && b.pushable():
		how.Free = a.free().Max(b.free())
	case a.pushable():
		how.Free = a.free()
	case b.pushable():
		how.Free = b.free()
	}
	return m.Collide(&a.Shape, &b.Shape, &how)
}

// findContacts keeps the pairs that can touch.
func (w *world) findContacts() {
	w.contacts = slices.Grow(w.contacts[:0], len(w.pairs))
	for i, p := range w.pairs {
		w.fetchPair(i)
		a, b := p.a, p.b
		c := &w.contacts[:len(w.contacts)+1][len(w.contacts)]
		c.pair, c.solid, c.Impulse = p, !a.trigger && !b.trigger, 0
		// A sleeper that is in the way has been woken, so one that still sleeps is not.
		if c.solid && (!a.awake && a.pushable() || !b.awake && b.pushable() || !collide(&c.Manifold, a, b)) {
			continue
		}
		c.Slop, c.WarmStart = min(a.slop, b.slop), solver.WarmStart{}
		c.Friction = math.Sqrt(a.real(slotFriction) * b.real(slotFriction))
		c.Restitution = max(a.real(slotRestitution), b.real(slotRestitution))
		c.bond = bondOf(a, b)
		if c.bond != nil {
			c.WarmStart = c.bond.load
		}
		w.contacts = w.contacts[:len(w.contacts)+1]
	}
}

// touches reports whether the bodies do in this step. Those that did before must part by
// more than a tremor.
func (c *contact) touches() bool {
	if c.Impulse > 0 {
		return true
	}
	gap := c.Gap()
	after := gap + c.Normal.Dot(c.b.Move.Linear.Sub(c.a.Move.Linear))
	if c.bond != nil && c.bond.touching {
		return after <= c.Slop+c.Slop
	}
	// Solid bodies that only just arrive meet in the next step, which has the impulse.
	return gap <= 0 || !c.solid && after <= 0
}

// settleContacts updates the bonds of the awake bodies, and lists the events.
func (w *world) settleContacts() {
	for i := range w.contacts {
		c := &w.contacts[i]
		if !c.solid {
			if !collide(&c.Manifold, c.a, c.b) || !c.touches() {
				continue
			}
			c.Arm, c.WarmStart = c.Middle(), solver.WarmStart{}
		}
		touching := c.touches()
		if c.bond == nil {
			c.bond = join(c.a, c.b)
		}
		if touching != c.bond.touching {
			w.events = append(w.events, newEvent(c, touching))
		}
		*c.bond = bond{load: c.WarmStart, touching: touching, solid: c.solid, serial: w.serial}
		w.touchPages(c.a, c.b)
	}
}

// dropStaleBonds removes those of an awake body that this step has no contact for.
func (w *world) dropStaleBonds(b *body) {
	for i := len(b.ties) - 1; i >= 0; i-- {
		if t := b.ties[i]; t.serial != w.serial {
			if t.touching {
				w.events = append(w.events, parting(ordered(b, t.other)))
			}
			w.untie(b, t.other)
		}
	}
}
