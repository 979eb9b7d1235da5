package physics

import (
	"slices"

	"github.com/tnxrun/tnx/plugins/physics/internal/broad"
)

// An awakeSet is the bodies that a step deals with.
type awakeSet struct {
	// list is by rank, unless unsorted is set.
	list     []*body
	unsorted bool
}

func (s *awakeSet) sort() {
	if s.unsorted {
		slices.SortFunc(s.list, byRank)
		s.unsorted = false
	}
}

// wake adds a body to this step.
func (s *awakeSet) wake(b *body) {
	if !b.awake && b.block != nil && !b.absent {
		b.awake, b.woken, b.stillSteps, s.list = true, true, 0, append(s.list, b)
		s.unsorted = true
	}
}

// wakeSupported wakes whatever may be leaning on a body, or hanging from it.
func (s *awakeSet) wakeSupported(b *body) {
	s.wakeLeaning(b)
	for _, j := range b.joints {
		if other := j.other(b); other.movable() {
			s.wake(other)
		}
	}
}

// holdsSleeper reports whether wakeSupported would wake anything. Nothing falls asleep on a body that stays awake.
func (b *body) holdsSleeper() bool {
	return b.woken && slices.ContainsFunc(b.edges, func(t edge) bool { return t.solid && t.other.movable() && !t.other.awake }) ||
		slices.ContainsFunc(b.joints, func(j *joint) bool { return j.other(b).movable() && !j.other(b).awake })
}

func (s *awakeSet) wakeLeaning(b *body) {
	for _, t := range b.edges {
		if t.solid && t.other.Motion == broad.Dynamic {
			s.wake(t.other)
		}
	}
}

// dropRemoved forgets the bodies that have left the store, or have lost a component that a body needs.
func (s *awakeSet) dropRemoved(bodies *mirror, mem *memory, events *eventQueue) {
	for _, b := range bodies.changed {
		if b.absent && b.block != nil && b.page != nil {
			bodies.removed = append(bodies.removed, b)
		}
	}
	if len(bodies.removed) == 0 {
		return
	}
	for _, b := range bodies.removed {
		if b.page == nil {
			continue
		}
		bodies.lostJoined = bodies.lostJoined || len(b.joints) > 0
		s.wakeLeaning(b)
		for len(b.edges) > 0 {
			t := b.edges[len(b.edges)-1]
			// If it was destroyed in an earlier tick, world.destroyed has reported this already.
			if t.touching && bodies.exists(b) && bodies.exists(t.other) {
				events.addSeparation(ordered(b, t.other))
			}
			mem.unlink(b, t.other)
		}
		mem.remove(b)
	}
	s.list = slices.DeleteFunc(s.list, func(b *body) bool { return b.block == nil || b.absent })
	for _, b := range bodies.removed {
		if b.absent {
			b.bodyState = bodyState{}
			clear(b.cells[slotVelocity:slotShape])
		}
	}
	bodies.removed = slices.Delete(bodies.removed, 0, len(bodies.removed))
}

// wakeChanged wakes the bodies that are new, or that something else has written.
func (s *awakeSet) wakeChanged(e *env, bodies *mirror, mem *memory) error {
	var broken *body
	bodies.changed = slices.DeleteFunc(bodies.changed, func(b *body) bool {
		switch {
		case b.block == nil || b.absent:
		case !b.block.chunk.Ticking().Has(int(b.lane)):
			return false
		case b.broken:
			if broken == nil || b.Rank < broken.Rank {
				broken = b
			}
		case b.page == nil:
			mem.add(b)
			s.wake(b)
		case !b.awake && b.fingerprint != bodies.fingerprint(b, e):
			s.wake(b)
		}
		b.queued = false
		return true
	})
	if broken != nil {
		return bodies.locate(broken, broken.typ.checkEntity(broken.entity()))
	}
	return nil
}
