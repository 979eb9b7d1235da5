package physics

import (
	"slices"

	"github.com/tnxrun/tnx/plugins/physics/internal/broad"
	"github.com/tnxrun/tnx/plugins/physics/internal/island"
	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
)

// An islandSolver corrects the motion of the bodies that have a solid contact, an island at a time.
// A body with none is in no island, and costs nothing here.
type islandSolver struct {
	graph island.Graph
	// members has the graph's bodies by number, and places their indexes in masses.
	members []*body
	places  []int
	// masses has one island's bodies, and then each contact's own copy of any that cannot be pushed.
	masses   []solver.Body
	contacts []*solver.Contact
	solver   solver.Solver
	scratch  shape.Scratch
}

// solve sets the Velocity and Move of each island's bodies, and whether they are sleepy.
func (s *islandSolver) solve(e *env, contacts []contact, phase *broad.Phase[*body]) {
	s.build(contacts)
	for members, indexes := range s.graph.All {
		on := s.prepare(e, members, indexes, contacts)
		s.solver.Solve(s.masses[:len(members)], s.contacts, e.dt)
		sleepy := true
		for i, n := range members {
			b := s.members[n]
			b.Velocity, b.Move = s.masses[i].Velocity, s.masses[i].Move
			b.preventTunnelling(phase, &s.scratch)
			sleepy = b.updateSleepTimer(e, on) && sleepy
		}
		for _, n := range members {
			s.members[n].sleepy = sleepy
		}
	}
}

func (s *islandSolver) build(contacts []contact) {
	s.graph.Reset()
	s.members, s.places = s.members[:0], s.places[:0]
	for i := range contacts {
		// A body that cannot be pushed joins no island, or a floor would make one of all that is on it.
		switch c := &contacts[i]; {
		case !c.solid:
		case !c.a.Pushable():
			s.graph.AddContact(i, s.number(c.b), s.number(c.b))
		case !c.b.Pushable():
			s.graph.AddContact(i, s.number(c.a), s.number(c.a))
		default:
			s.graph.AddContact(i, s.number(c.a), s.number(c.b))
		}
	}
}

// number returns a body's number in the graph, adding the body if need be.
func (s *islandSolver) number(b *body) int {
	if b.island == 0 {
		b.island, s.members, s.places = int32(s.graph.AddBody())+1, append(s.members, b), append(s.places, 0)
	}
	return int(b.island) - 1
}

// prepare describes one island to the solver, and returns what it rests on.
func (s *islandSolver) prepare(e *env, members, indexes []int, contacts []contact) (on support) {
	s.masses, s.contacts = slices.Grow(s.masses[:0], len(members)+len(indexes))[:len(members)], s.contacts[:0]
	for i, n := range members {
		s.places[n] = i
		s.members[n].toSolver(&s.masses[i], e)
	}
	mass := func(b *body) *solver.Body {
		if b.Pushable() {
			return &s.masses[s.places[b.island-1]]
		}
		s.masses, on = s.masses[:len(s.masses)+1], max(on, b.support())
		fixed := &s.masses[len(s.masses)-1]
		b.toSolver(fixed, e)
		return fixed
	}
	for _, i := range indexes {
		c := &contacts[i]
		c.A, c.B, s.contacts = mass(c.a), mass(c.b), append(s.contacts, &c.Contact)
	}
	return on
}
