package physics

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
	"github.com/tnxrun/tnx/storage/prefetch"
	"github.com/tnxrun/tnx/systems/geom"
)

// A contact is a pair that may touch in this step. One with a trigger has no Manifold
// until the bodies have moved.
type contact struct {
	pair
	solver.Contact
	cached *cachedContact
	// patch is nil for a basic pair, and for one with a trigger.
	patch *shape.Patch
	solid bool
}

// collide fills m for a basic pair as they go along their Move, and reports whether they can touch.
func collide(m *shape.Manifold, a, b *body) bool {
	how := approach(a, b)
	return m.Collide(&a.Shape, &b.Shape, &how)
}

func approach(a, b *body) shape.Approach {
	how := shape.Approach{
		Move: b.Move.Linear.Sub(a.Move.Linear), Margin: a.margin + b.margin, Slop: min(a.slop, b.slop),
		Free: geom.Splat(1), Seed: uint64(a.handle)<<20 ^ uint64(b.handle),
	}
	switch {
	case a.Pushable() && b.Pushable():
		how.Free = a.freeMoves().Max(b.freeMoves())
	case a.Pushable():
		how.Free = a.freeMoves()
	case b.Pushable():
		how.Free = b.freeMoves()
	}
	return how
}

// A narrowPhase makes a step's contacts, and keeps what the next step needs of them in the
// bodies' cached contacts.
type narrowPhase struct {
	contacts []contact
	ghosts   ghostFilter
	scratch  shape.Scratch
	patches  []shape.Patch
	// step counts the calls of collide, to tell the cached contacts that this one has seen.
	step int
}

// collide returns a contact for each pair that can touch, warm started from its cached one.
func (n *narrowPhase) collide(pairs []pair, prefetching bool) []contact {
	n.step++
	n.contacts, n.patches = slices.Grow(n.contacts[:0], len(pairs)), n.patches[:0]
	for i, p := range pairs {
		if next := i + lookAhead; prefetching && next < len(pairs) {
			prefetch.Value(pairs[next].a)
			prefetch.Value(pairs[next].b)
		}
		a, b := p.a, p.b
		solid := !a.Trigger && !b.Trigger
		// A sleeper that is in the way has been woken, so one that still sleeps is not.
		if solid && (!a.awake && a.Pushable() || !b.awake && b.Pushable()) {
			continue
		}
		if solid && !p.basic() {
			n.contacts = slices.Grow(appendPatches(n.contacts, p, &n.scratch, &n.patches), len(pairs)-i)
			continue
		}
		c := &n.contacts[:len(n.contacts)+1][len(n.contacts)]
		c.pair, c.solid, c.Impulse, c.patch = p, solid, 0, nil
		if solid && !collide(&c.Manifold, a, b) {
			continue
		}
		c.Slop, c.WarmStart = min(a.slop, b.slop), solver.WarmStart{}
		c.Friction = math.Sqrt(a.real(slotFriction) * b.real(slotFriction))
		c.Restitution = max(a.real(slotRestitution), b.real(slotRestitution))
		c.cached = findCached(a, b)
		if c.cached != nil {
			c.WarmStart = c.cached.warmStart
		}
		n.contacts = n.contacts[:len(n.contacts)+1]
	}
	n.contacts = n.ghosts.drop(n.contacts)
	return n.contacts
}

// touches reports whether the bodies touch in this step. Those that did before must part by
// twice the slop, so that jitter makes no events.
func (c *contact) touches() bool {
	if c.Impulse > 0 {
		return true
	}
	gap := c.Gap()
	after := gap + c.Normal.Dot(c.b.Move.Linear.Sub(c.a.Move.Linear))
	if c.cached != nil && c.cached.touching {
		return after <= c.Slop+c.Slop
	}
	// Solid bodies that only just arrive meet in the next step, which has the impulse.
	return gap <= 0 || !c.solid && after <= 0
}

// updateCache keeps the solved contacts for the next step, and queues an event for each that has
// begun or ceased to touch.
func (n *narrowPhase) updateCache(mem *memory, events *eventQueue) {
	for rest := n.contacts; len(rest) > 0; {
		all, c := ofOnePair(rest)
		rest = rest[len(all):]
		if !c.solid {
			if !c.sense(&n.scratch) {
				continue
			}
			c.Arm, c.WarmStart = c.Middle(), solver.WarmStart{}
		}
		touching := c.touches()
		if c.cached == nil {
			c.cached = link(c.a, c.b)
		}
		if touching != c.cached.touching {
			events.addContact(c, touching)
		}
		kept := cachedContact{warmStart: c.WarmStart, touching: touching, solid: c.solid, step: n.step}
		if c.patch != nil {
			kept.warmStart, kept.patches = solver.WarmStart{}, keepPatches(c.cached.patches, all)
		}
		*c.cached = kept
		mem.markContactDirty(c.a, c.b)
	}
}

// dropStale removes an awake body's cached contacts that this step has not seen.
func (n *narrowPhase) dropStale(b *body, mem *memory, events *eventQueue) {
	for i := len(b.edges) - 1; i >= 0; i-- {
		if t := b.edges[i]; t.step != n.step {
			if t.touching {
				events.addSeparation(ordered(b, t.other))
			}
			mem.unlink(b, t.other)
		}
	}
}
