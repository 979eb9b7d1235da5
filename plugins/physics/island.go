package physics

import (
	"slices"

	"github.com/tnxrun/tnx/plugins/physics/internal/broad"
	"github.com/tnxrun/tnx/plugins/physics/internal/island"
	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
)

// An islandSolver corrects the motion of the bodies that have a solid contact or a joint. A body with
// neither is in no island, and costs nothing here. Islands share only bodies that they do not change,
// so workers take them in any order.
type islandSolver struct {
	graph island.Graph
	// members has the graph's bodies by number, and places their indexes in their islands.
	members []*body
	places  []int
	// The graph numbers the contacts first, and then the joints.
	contacts []contact
	joints   []*joint
	// stepped has those joints, and the ones that were reused.
	stepped []*joint
	workers []*islandWorker
}

// An islandWorker is the scratch memory of one worker.
type islandWorker struct {
	solver.Island
	classic solver.Classic
	soft    solver.Soft
	scratch shape.Scratch
	search  broad.Searcher[*body]
}

// constraintCost is about what solving one takes, in additions.
const constraintCost = 20_000

// solve sets the Velocity and Move of each island's bodies, and whether they are sleepy.
func (s *islandSolver) solve(e *env, contacts []contact, joints *jointSet, phase *broad.Phase[*body]) {
	s.build(contacts, joints)
	islands := s.graph.Islands()
	for len(s.workers) < e.executor.Workers() {
		s.workers = append(s.workers, &islandWorker{})
	}
	e.executor.Each(len(islands), constraintCost*(len(contacts)+len(s.joints)), func(worker, i int) {
		s.solveIsland(e, s.workers[worker], &islands[i], phase)
	})
}

func (s *islandSolver) solveIsland(e *env, w *islandWorker, of *island.Island, phase *broad.Phase[*body]) {
	// No released game has joints, so even under the classic solver they can have the substeps that they need.
	soft := e.soft || of.Contacts[len(of.Contacts)-1] >= len(s.contacts)
	on := s.prepare(e, w, of, soft)
	if soft {
		w.soft.Solve(&w.Island, e.dt)
	} else {
		w.classic.Solve(w.Bodies[:w.Movable], w.Contacts, e.dt)
	}
	if slices.ContainsFunc(w.Joints, func(j *solver.Joint) bool { return j.Broken || j.Driving }) {
		on = platform
	}
	sleepy := true
	for i, n := range of.Bodies {
		b := s.members[n]
		b.Velocity, b.Move = w.Bodies[i].Velocity, w.Bodies[i].Move
		b.preventTunnelling(phase, w)
		sleepy = b.updateSleepTimer(e, on) && sleepy
	}
	for _, n := range of.Bodies {
		s.members[n].sleepy = sleepy
	}
}

func (s *islandSolver) build(contacts []contact, joints *jointSet) {
	s.graph.Reset()
	s.members, s.contacts, s.joints, s.stepped = s.members[:0], contacts, s.joints[:0], s.stepped[:0]
	for i := range contacts {
		if c := &contacts[i]; c.solid {
			s.members = connect(&s.graph, s.members, i, c.a, c.b)
		}
	}
	for _, j := range joints.all {
		if !j.awake() {
			continue
		}
		if !j.reused {
			s.members, s.joints = connect(&s.graph, s.members, len(contacts)+len(s.joints), j.ends[0], j.ends[1]), append(s.joints, j)
		}
		s.stepped, j.reused = append(s.stepped, j), false
	}
	s.places = slices.Grow(s.places[:0], len(s.members))[:len(s.members)]
}

// movable reports whether a constraint can move a body. The world is nil.
func (b *body) movable() bool { return b != nil && b.Motion == broad.Dynamic }

// connect puts a constraint in a graph, and returns the graph's bodies with any that are new. A body that
// cannot be moved joins no island, or a floor would make one of all that is on it.
func connect(g *island.Graph, members []*body, constraint int, a, b *body) []*body {
	if !a.movable() {
		a = b
	} else if !b.movable() {
		b = a
	}
	for _, end := range [...]*body{a, b} {
		if end.island == 0 {
			end.island, members = int32(g.AddBody())+1, append(members, end)
		}
	}
	g.AddContact(constraint, int(a.island)-1, int(b.island)-1)
	return members
}

// prepare describes one island to the solver, and returns what it rests on.
func (s *islandSolver) prepare(e *env, w *islandWorker, of *island.Island, soft bool) (on support) {
	// After the members comes one body for all that stands still, and then each constraint's own copy of one that moves.
	w.Movable, w.Contacts, w.Joints = len(of.Bodies), w.Contacts[:0], w.Joints[:0]
	w.Bodies = slices.Grow(w.Bodies[:0], w.Movable+1+len(of.Contacts))[:w.Movable+1]
	w.Bodies[w.Movable] = solver.Body{}
	for i, n := range of.Bodies {
		s.places[n] = i
		s.members[n].toSolver(&w.Bodies[i], e, soft)
	}
	mass := func(b *body) *solver.Body {
		switch {
		case b.movable():
			return &w.Bodies[s.places[b.island-1]]
		case b == nil || !b.awake:
			on = max(on, ground)
			return &w.Bodies[w.Movable]
		}
		w.Bodies, on = w.Bodies[:len(w.Bodies)+1], platform
		b.toSolver(&w.Bodies[len(w.Bodies)-1], e, soft)
		return &w.Bodies[len(w.Bodies)-1]
	}
	for _, i := range of.Contacts {
		if i < len(s.contacts) {
			c := &s.contacts[i]
			c.A, c.B, w.Contacts = mass(c.a), mass(c.b), append(w.Contacts, &c.Contact)
		} else {
			j := s.joints[i-len(s.contacts)]
			w.Joints = append(w.Joints, j.toSolver(mass(j.ends[0]), mass(j.ends[1])))
		}
	}
	return on
}
