package nearby

import (
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/nearby/internal/crowd"
)

const (
	// referenceRate is the tick rate at which a Strength of 1 halves an overlap in each tick.
	referenceRate = 60
	// copyCost is the work of copying an entity to or from its body, as an Executor counts it.
	copyCost = 250
)

// A separation is the separate system. One pass serves every type, so that the order in
// which they were declared gives none the right of way.
//
// It is not a framework.Sweep, since what it does to a chunk depends on others. Reading
// them wakes them, and so a resimulation redoes it in full.
type separation struct {
	herds  []*herd
	bodies []crowd.Body
	solver crowd.Solver
}

func newSeparation(a *framework.App) *separation {
	s := &separation{}
	for _, t := range a.Store().Types() {
		e := a.Definition(t)
		if at, room := a.Position(e), a.Rows(e, "Separation."); at != nil && room != nil {
			s.herds = append(s.herds, &herd{
				typ: t, position: position(at), radius: room[0], strength: room[1],
				moves: slices.Contains(e.Systems, schema.Separate), pace: referenceRate * a.Delta(),
			})
		}
	}
	return s
}

func (s *separation) systems() []framework.System {
	if !slices.ContainsFunc(s.herds, func(h *herd) bool { return h.moves }) {
		return nil
	}
	return []framework.System{
		{Name: "separate.mark", Phase: framework.Timers, Idle: s.idle, Run: s.mark},
		{Name: string(schema.Separate), Phase: framework.PostPhysics, Idle: s.idle, Run: s.run},
	}
}

func (s *separation) idle() bool {
	return !slices.ContainsFunc(s.herds, func(h *herd) bool { return h.moves && h.typ.Len() > 0 })
}

func (s *separation) mark(*framework.App) error {
	for _, h := range s.herds {
		if h.moves {
			h.mark()
		}
	}
	return nil
}

func (s *separation) run(a *framework.App) error {
	lanes := 0
	for _, h := range s.herds {
		h.chunks = slices.AppendSeq(h.chunks[:0], h.typ.Chunks())
		lanes += h.lanes()
	}
	s.bodies = slices.Grow(s.bodies[:0], lanes)[:lanes]
	rest := s.bodies
	for _, h := range s.herds {
		h.bodies, rest = rest[:h.lanes()], rest[h.lanes():]
		a.Executor().Run(h.chunks, copyCost, (*gather)(h))
	}
	s.solver.Solve(s.bodies)
	for _, h := range s.herds {
		if h.moves {
			a.Executor().Run(h.chunks, copyCost, (*scatter)(h))
		}
	}
	return nil
}
