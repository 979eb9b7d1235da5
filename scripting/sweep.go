package scripting

import (
	"time"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/compile"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/wide"
)

// A sweep runs one tick hook on the entities of one type.
type sweep struct {
	handler
	class       *class
	description Hook
	dt          lua51.Value

	// wide is nil if the hook is scalar.
	wide *wide.Sweep
	// compiled is dropped when the hook must be looked at again, and is nil if it is never to be wide.
	compiled *heap.Dependent
	// resting counts the ticks for which the wide program is not tried, since most entities left it.
	resting int

	// misdeclared is set if the hook is declared wide and is not.
	misdeclared bool
	// refusedIn owns the file of the first obstacle.
	refusedIn *schema.Mod
	load      meter
	tally     tally
}

// A tally counts the entities that a hook has been for, and those of them that ran scalar.
type tally struct{ entities, scalar int }

// A wide program that more than one entity in restShare leaves is tried again after restTicks.
// That saves only time, and changes no result.
const restShare, restTicks = 4, 32

func (s *sweep) run() error {
	rt, entities := s.class.rt, s.class.stored.Len()
	if entities == 0 || rt.sitsOut(s.class) {
		return nil
	}
	// A hook that a script has replaced is scalar.
	fn := s.function()
	if !fn.Truth() {
		return nil
	}
	if s.compiled != nil && s.compiled.Dropped() {
		s.widen(s.compile())
	}
	s.tally.entities += entities
	if s.wide != nil && s.resting == 0 && fn.Identical(s.value) {
		return s.runWide(entities)
	}
	s.resting, s.tally.scalar = max(s.resting-1, 0), s.tally.scalar+entities
	began, index := time.Now(), 0
	for chunk := range s.class.stored.Chunks() {
		if err := s.runChunk(fn, chunk, rt.audits(s.class, index)); err != nil {
			return err
		}
		index++
	}
	s.load.add(s, time.Since(began))
	return nil
}

// audits reports whether it is the turn of one of a type's chunks to be interpreted.
func (rt *runtime) audits(c *class, index int) bool {
	return rt.audit > 0 && (index+int(rt.app.Tick()))%(1+c.stored.Len()/rt.audit) == 0
}

func (s *sweep) activity(e storage.Entity) activity {
	return s.class.rt.entity(e).activity(s.handler, s.description.Phase.String())
}

// runChunk calls the hook for each entity, inside one protected call.
func (s *sweep) runChunk(hook lua51.Value, chunk *storage.Chunk, interpreted bool) error {
	rt, ticking := s.class.rt, chunk.Ticking()
	first := s.filter.Next(chunk, ticking, 0)
	if first < 0 {
		return nil
	}
	a := s.activity(chunk.Entity(first))
	a.interpreted = s.context == nil || interpreted
	begin := func(e storage.Entity) {
		running := &rt.running.entity
		running.place, running.handle = e, e.Handle()
		rt.begin()
	}
	return rt.within(&a, hook, func() {
		if fn := lua51.FunctionOf(hook); fn != nil && fn.Proto != nil && rt.vm.Tier == rt.machine {
			chunk.Wake()
			rt.machine.Sweep(fn, s.context, chunk, s.filter, s.dt, begin)
			return
		}
		for lane := first; lane >= 0; lane = s.filter.Next(chunk, ticking, lane+1) {
			begin(chunk.Entity(lane))
			rt.vm.Apply(hook, rt.running.entity.value(), s.dt)
		}
	})
}

func (s *sweep) runWide(entities int) (err error) {
	rt, before := s.class.rt, s.wide.Counts.Scalar
	if s.load.watching {
		defer func(began time.Time) {
			if s.wide.Counts.Scalar > before {
				s.load.add(s, time.Since(began))
			}
		}(time.Now())
	}
	rt.clock.set(rt.app)
	rt.profiler.sweep(s.value, func() { err = s.wide.Walk() })
	exits := s.wide.Counts.Scalar - before
	s.tally.scalar += exits
	if restShare*exits > entities && rt.audit == 0 {
		s.resting = restTicks
	}
	return err
}

// caller connects a wide program to the scripts' world.
func (s *sweep) caller(hook *compile.Hook) wide.Caller {
	rt, inputs := s.class.rt, make([]float64, len(hook.Inputs))
	return wide.Caller{
		Inputs: func() []float64 {
			for i, read := range hook.Inputs {
				inputs[i] = read()
			}
			return inputs
		},
		Signal: func(e storage.Entity, signal int) {
			if request := hook.Requests[signal]; request.Method == "" {
				rt.store.Destroy(e)
			} else {
				rt.enqueue(rt.entity(e).deferred(request.Method, s.system), request.Args)
			}
		},
		Scalar: func(e storage.Entity) error {
			a := s.activity(e)
			return rt.call(&a, s.value, a.entity.value(), s.dt)
		},
	}
}
