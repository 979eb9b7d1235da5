package physics

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
	"github.com/tnxrun/tnx/systems"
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
	// contacts is the only batch's list, or else joined.
	contacts, joined []contact
	batches          batchSet[contactBatch]
	ghosts           ghostFilter
	scratch          shape.Scratch
	// step counts the steps, to tell the cached contacts that this one has seen.
	step int
}

type contactBatch struct {
	contacts []contact
	scratch  shape.Scratch
	patches  []shape.Patch
	beside   []*shape.Shape
	// at is where its contacts go in the whole list.
	at int
	// eventful has the first contact of each pair whose caching concerns more than the pair.
	eventful []int
}

// collide returns a contact for each pair that can touch, warm started from its cached one.
func (n *narrowPhase) collide(x *systems.Executor, pairs []pair, prefetching bool) []contact {
	batches := n.batches.run(x, len(pairs), nil, func(batch *contactBatch, first, end int) { batch.collide(pairs[first:end], prefetching) })
	if len(batches) == 1 {
		n.contacts = n.ghosts.drop(batches[0].contacts)
		return n.contacts
	}
	count := 0
	for _, batch := range batches {
		batch.at, count = count, count+len(batch.contacts)
	}
	n.joined = slices.Grow(n.joined[:0], count)[:count]
	x.Each(len(batches), itemCost*count, func(_, i int) { copy(n.joined[batches[i].at:], batches[i].contacts) })
	n.contacts = n.ghosts.drop(n.joined)
	return n.contacts
}

func (n *contactBatch) collide(pairs []pair, prefetching bool) {
	n.contacts, n.patches = slices.Grow(n.contacts[:0], len(pairs)), n.patches[:0]
	for i, p := range pairs {
		if prefetching {
			prefetchPairs(pairs, i)
		}
		a, b := p.a, p.b
		solid := p.solid()
		if solid && p.sleeps() {
			continue
		}
		if solid && !p.basic() {
			n.addPatches(p)
			n.contacts = slices.Grow(n.contacts, len(pairs)-i)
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
func (n *narrowPhase) updateCache(x *systems.Executor, mem *memory, events *eventQueue) {
	samePair := func(i int) bool { return n.contacts[i].pair == n.contacts[i-1].pair }
	batches := n.batches.run(x, len(n.contacts), samePair, func(batch *contactBatch, first, end int) {
		batch.eventful = batch.eventful[:0]
		for i := first; i < end; {
			all, c := ofOnePair(n.contacts[i:end])
			// The page of a body that is awake is written anyway.
			if c.solid && c.cached != nil && c.cached.touching == c.touches() && keeper(c.a, c.b).awake {
				n.cache(c, all, c.cached.touching)
			} else {
				batch.eventful = append(batch.eventful, i)
			}
			i += len(all)
		}
	})
	for _, batch := range batches {
		for _, i := range batch.eventful {
			all, c := ofOnePair(n.contacts[i:])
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
			n.cache(c, all, touching)
			mem.markContactDirty(c.a, c.b)
		}
	}
}

// cache keeps all the contacts of a pair, for which c speaks.
func (n *narrowPhase) cache(c *contact, all []contact, touching bool) {
	kept := cachedContact{warmStart: c.WarmStart, touching: touching, solid: c.solid, step: n.step}
	if c.patch != nil {
		kept.warmStart, kept.patches = solver.WarmStart{}, keepPatches(c.cached.patches, all)
	}
	*c.cached = kept
}

// hasStale reports whether dropStale would remove any.
func (n *narrowPhase) hasStale(b *body) bool {
	return slices.ContainsFunc(b.edges, func(t edge) bool { return t.step != n.step })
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
