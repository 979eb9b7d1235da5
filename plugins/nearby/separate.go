package nearby

import (
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/nearby/internal/crowd"
	"github.com/tnxrun/tnx/storage"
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
	types  []*crowdType
	bodies []crowd.Body
	solver crowd.Solver
}

func newSeparation(a *framework.App) *separation {
	s := &separation{}
	for _, t := range a.Store().Types() {
		e := a.Definition(t)
		if at, fields := a.Position(e), a.Rows(e, "Separation."); at != nil && fields != nil {
			s.types = append(s.types, &crowdType{
				typ: t, position: position(at), radius: fields[0], strength: fields[1], filter: storage.Requiring(at[0], fields[0]),
				moves: slices.Contains(e.Systems, schema.Separate), tickLength: referenceRate * a.Delta(),
			})
		}
	}
	return s
}

func (s *separation) systems() []framework.System {
	if !slices.ContainsFunc(s.types, func(c *crowdType) bool { return c.moves }) {
		return nil
	}
	return []framework.System{
		{Name: "separate.mark", Phase: framework.Timers, Idle: s.idle, Run: s.recordOrigins},
		{Name: string(schema.Separate), Phase: framework.PostPhysics, Idle: s.idle, Run: s.run},
	}
}

func (s *separation) idle() bool {
	return !slices.ContainsFunc(s.types, func(c *crowdType) bool { return c.moves && c.typ.Len() > 0 })
}

func (s *separation) recordOrigins(*framework.App) error {
	for _, c := range s.types {
		if c.moves {
			c.recordOrigins()
		}
	}
	return nil
}

func (s *separation) run(a *framework.App) error {
	lanes := 0
	for _, c := range s.types {
		c.chunks = slices.AppendSeq(c.chunks[:0], c.typ.Chunks())
		lanes += c.lanes()
	}
	s.bodies = slices.Grow(s.bodies[:0], lanes)[:lanes]
	rest := s.bodies
	for _, c := range s.types {
		c.bodies, rest = rest[:c.lanes()], rest[c.lanes():]
		a.Executor().Run(c.chunks, copyCost, (*gather)(c))
	}
	s.solver.Solve(s.bodies)
	for _, c := range s.types {
		if c.moves {
			a.Executor().Run(c.chunks, copyCost, (*scatter)(c))
		}
	}
	return nil
}
