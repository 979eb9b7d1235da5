package framework

import (
	"slices"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems"
)

// A Sweep is work on the chunks of one type that is repeatable: what it does to a
// chunk depends only on that chunk's rows, its inputs, the tick and the seed. Work that
// is run through App.Sweep need not be redone for chunks that a rollback does not reach.
type Sweep struct {
	Type *storage.Type
	// Run must touch no other chunk. If it has any effect on a chunk's behalf besides
	// writing its rows, it must call Chunk.Disturb.
	Run func(chunks []*storage.Chunk, inputs []float64)
	// Filter leaves out the chunks in which it is plain that no entity passes. In the others,
	// Run must keep to the lanes that Filter.Ticking gives.
	Filter storage.Filter
	// Outward says that Run also looks at which other entities exist. It is then always redone.
	Outward bool

	chunks []*storage.Chunk
}

// repeater keeps Repeat out of Sweep's methods.
type repeater Sweep

func (s *repeater) Repeat(c *storage.Chunk, inputs []float64) {
	if !s.Filter.Excludes(c) {
		s.chunks = append(s.chunks[:0], c)
		s.Run(s.chunks, inputs)
	}
}

// Sweep runs a sweep on the ticking entities of its type, from inside a system.
func (a *App) Sweep(s *Sweep, inputs []float64) {
	if a.world.SitsOut(s.Type) {
		return
	}
	sweep := s.Type.BeginSweep((*repeater)(s), inputs, s.Outward)
	defer sweep.End()
	s.chunks = slices.DeleteFunc(systems.AppendChunks(s.chunks[:0], s.Type), func(c *storage.Chunk) bool { return !sweep.Reach(c) || s.Filter.Excludes(c) })
	s.Run(s.chunks, inputs)
}
