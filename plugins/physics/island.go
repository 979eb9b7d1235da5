package physics

import (
	"slices"

	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
)

// islands groups the bodies that push on each other. A body with no contact is in none,
// and costs nothing here.
type islands struct {
	members []member
	// nextContact chains an island's contacts, by index.
	nextContact []int
	bodies      []*body
	masses      []solver.Body
	contacts    []*solver.Contact
}

// A member is a body of an island, which is known by its first. That one heads the chains
// of members and of contacts, and -1 ends a chain.
type member struct {
	*body
	leader, next, firstContact int
	// place is in islands.masses, while its island is solved.
	place int
}

// leader returns the first member of a body's island so far, adding the body if need be.
func (s *islands) leader(b *body) int {
	if b.island == 0 {
		s.members = append(s.members, member{body: b, leader: len(s.members), next: -1, firstContact: -1})
		b.island = int32(len(s.members))
	}
	i := int(b.island) - 1
	for s.members[i].leader != i {
		s.members[i].leader = s.members[s.members[i].leader].leader
		i = s.members[i].leader
	}
	return i
}

// pushed returns two bodies that a solid contact moves. They are the same if it moves one.
func (c *contact) pushed() (a, b *body) {
	switch {
	case !c.a.pushable():
		return c.b, c.b
	case !c.b.pushable():
		return c.a, c.a
	}
	return c.a, c.b
}

func (s *islands) build(contacts []contact) {
	s.members, s.nextContact = s.members[:0], slices.Grow(s.nextContact[:0], len(contacts))[:len(contacts)]
	for i := range contacts {
		if c := &contacts[i]; c.solid {
			a, b := c.pushed()
			first, second := s.leader(a), s.leader(b)
			s.members[max(first, second)].leader = min(first, second)
		}
	}
	for i := len(s.members) - 1; i >= 0; i-- {
		if head := &s.members[s.leader(s.members[i].body)]; head != &s.members[i] {
			s.members[i].next, head.next = head.next, i
		}
	}
	for i := len(contacts) - 1; i >= 0; i-- {
		if c := &contacts[i]; c.solid {
			a, _ := c.pushed()
			head := &s.members[s.leader(a)]
			s.nextContact[i], head.firstContact = head.firstContact, i
		}
	}
}

// solveIslands corrects the Move of each body that has a contact.
func (w *world) solveIslands() {
	s := &w.islands
	s.build(w.contacts)
	for first, head := range s.members {
		if head.leader != first {
			continue
		}
		s.bodies, s.contacts = s.bodies[:0], s.contacts[:0]
		for i := first; i >= 0; i = s.members[i].next {
			s.members[i].place, s.bodies = len(s.bodies), append(s.bodies, s.members[i].body)
		}
		on := w.weighIsland(head.firstContact)
		w.solver.Solve(s.masses[:len(s.bodies)], s.contacts, w.dt)
		drowsy := true
		for i, b := range s.bodies {
			b.Velocity, b.Move = s.masses[i].Velocity, s.masses[i].Move
			w.catchBullet(b)
			drowsy = w.tire(b, on) && drowsy
		}
		for _, b := range s.bodies {
			b.drowsy = drowsy
		}
	}
}

// weighIsland describes an island's bodies to the solver, and after them each contact's
// copy of any that cannot be pushed.
func (w *world) weighIsland(firstContact int) (on footing) {
	s := &w.islands
	s.masses = slices.Grow(s.masses[:0], len(s.members)+len(w.contacts))[:len(s.bodies)]
	for i, b := range s.bodies {
		b.weigh(&s.masses[i], w.gravity, w.dt)
	}
	mass := func(b *body) *solver.Body {
		if b.pushable() {
			return &s.masses[s.members[b.island-1].place]
		}
		s.masses, on = s.masses[:len(s.masses)+1], max(on, b.footing())
		fixed := &s.masses[len(s.masses)-1]
		b.weigh(fixed, w.gravity, w.dt)
		return fixed
	}
	for i := firstContact; i >= 0; i = s.nextContact[i] {
		c := &w.contacts[i]
		c.A, c.B, s.contacts = mass(c.a), mass(c.b), append(s.contacts, &c.Contact)
	}
	return on
}
