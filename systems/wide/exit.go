package wide

import (
	"math/bits"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/wide/isa"
)

// Restarting the program after an exit costs about as much as a few entities in scalar
// code. Scalar code is right for any entity, so where exits are close together it also
// takes the lanes between them. These figures decide only that, and never a result.
const (
	// The costs are in the time of an addition on one group. A restart pays restartCost,
	// fieldCost for each field, and the program's own cost for one group.
	scalarCost  = 24
	restartCost = 30
	fieldCost   = 4
	// twinSlowdown is how much longer an instruction takes without SIMD.
	twinSlowdown = 8
	// restartLanes bounds a run in a chunk that has had an exit, since what is staged
	// for the lanes past the next one is wasted.
	restartLanes = 8 * isa.Lanes
)

// breakEven returns the fewest lanes for which a restart is cheaper than scalar code.
func breakEven(groupCost, fields int, simd bool) int {
	if !simd {
		groupCost *= twinSlowdown
	}
	return min(1+(restartCost+fieldCost*fields+groupCost)/scalarCost, isa.Lanes)
}

// sweepChunk alternates between the program and scalar code until the chunk is done.
func (s *Sweep) sweepChunk(c *storage.Chunk) error {
	w, capacity := s.worker(0), s.program.typ.EntitiesPerChunk()
	s.Counts.Chunks++
	s.calm = min(s.calm+1, longCalm)
	s.backoff /= 2
	for from, to := 0, capacity; from < capacity; to = min(from&^(isa.Lanes-1)+restartLanes, capacity) {
		stop, exits := w.run(c, from, to)
		w.commit()
		if len(s.program.signals) > 0 {
			s.signals = w.appendSignals(s.signals[:0])
			s.deliver(c, s.signals)
		}
		if exits == 0 {
			from, s.backoff = stop, 0
			continue
		}
		s.calm = 0
		switch {
		case stop-from >= s.breakEven:
			s.backoff = 0
		case from > 0:
			s.backoff = min(2*s.backoff+1, capacity)
		}
		from = min(stop+clusterLength(exits, s.breakEven)+s.backoff, capacity)
		if err := s.runScalar(c, stop, from); err != nil {
			return err
		}
		if s.abandoned {
			s.Counts.Abandoned++
			return s.runScalar(c, from, capacity)
		}
	}
	return nil
}

// clusterLength returns how many lanes there are from the exit at bit 0 to the last
// that follows it with fewer than gap lanes between each and the next.
func clusterLength(exits uint32, gap int) int {
	length := 1
	for rest := exits >> 1; rest != 0 && bits.TrailingZeros32(rest) < gap; rest = exits >> length {
		length += bits.TrailingZeros32(rest) + 1
	}
	return length
}

// runScalar gives the ticking entities from one lane up to another to the caller.
func (s *Sweep) runScalar(c *storage.Chunk, from, to int) error {
	s.walk.Pause(c)
	ticking := c.Ticking()
	for lane := from; lane < to; lane++ {
		if !ticking.Has(lane) || !s.Filter.Passes(c.Entity(lane)) {
			continue
		}
		s.Counts.Scalar++
		if err := s.caller.Scalar(c.Entity(lane)); err != nil {
			return err
		}
	}
	s.refreshInputs()
	s.walk.Resume()
	return nil
}
