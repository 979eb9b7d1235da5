package scripting

import (
	"fmt"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/scripting/internal/compile"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/wide"
)

// A sweep runs one tick hook on the entities of one type.
type sweep struct {
	handler
	class       *class
	description Hook
	dt          lua.LValue

	// wide is nil if the hook is scalar.
	wide *wide.Sweep

	// disappoints is set if the hook is declared wide and could not be compiled.
	disappoints bool
	// refusedIn owns the file in which the compiler gave up.
	refusedIn *schema.Mod
	load      meter
}

func (rt *runtime) newSweep(c *class, system *schema.System, phase framework.Phase, h handler) *sweep {
	s := &sweep{handler: h, class: c, dt: lua.LNumber(rt.app.Delta())}
	d := &s.description
	*d = Hook{Entity: c.Entity, System: system, Phase: phase}
	width := c.Width
	if d.Pos = c.Pos; system != nil {
		width, d.Pos = system.Width, system.Pos
	}
	if c.Broken {
		return s
	}

	hook, refusal := compile.Compile(rt.target(c, h.system), h.value.(*lua.LFunction))
	switch {
	case refusal != nil && refusal.Mistake != nil:
		d.Reason, d.Pos = refusal.Reason, rt.position(refusal.File, refusal.Line, 0)
		// The line may never run, so only a hook that must be wide is refused.
		if width == schema.WidthWide {
			rt.reportAt(d.Pos, refusal.Mistake)
		}
	case width == schema.WidthScalar:
		d.Reason = `is declared with width = "scalar"`
	case refusal != nil:
		if d.Reason = refusal.Reason; refusal.File != "" {
			d.Pos = rt.position(refusal.File, refusal.Line, 0)
		}
		if f := rt.files[refusal.File]; f != nil {
			s.refusedIn = f.mod.Mod
		}
		s.load.watching, s.disappoints = true, width == schema.WidthWide
	case rt.app.Game().Engine.Width == schema.WidthScalar:
		d.Reason, d.Pos = `is run with the engine setting width = "scalar"`, diag.Pos{}
	default:
		s.wide = hook.Program.NewSweep(rt.store, rt.app.Executor(), rt.app.Seed(), s.caller(hook))
		if rt.audit > 0 {
			s.wide.Decline = func(index int) bool { return (index+int(rt.app.Tick()))%(1+c.stored.Len()/rt.audit) == 0 }
		}
		d.Wide, d.Listing, d.counts = true, hook.Program.String(), &s.wide.Counts
		d.Pos, _ = rt.startOf(h.value)
	}
	return s
}

// requireWide reports the sweeps of one hook that should have compiled. A system may
// count on methods that only the mods' own types have, so the built-in types that
// it also matches are excused, unless they are all that it matches.
func (rt *runtime) requireWide(sweeps []*sweep) {
	ofMod := func(s *sweep) bool { return s.class.Mod != rt.app.Game().Builtin }
	for _, s := range sweeps {
		if d := s.description; s.disappoints && (ofMod(s) || !slices.ContainsFunc(sweeps, ofMod)) {
			fault := diag.Errorf(d.Pos, `%s:%s has width = "wide", but cannot be compiled: it %s`, s.owner, d.Phase, d.Reason)
			fault.Notes = []string{"for entity type " + s.class.Name + " of mod " + s.class.Mod.Name}
			fault.Hint = deferHint + `, or set width = "auto"`
			// Two mods that each work must not fail for being slower together.
			if patch := s.spoiler(); patch != nil {
				fault.Severity, fault.Hint = diag.Warning, deferHint
				fault.Notes = append(fault.Notes, fmt.Sprintf("it runs scalar, with the patch of mod %s at %s", patch.Mod.Name, patch.Pos))
			}
			rt.report(fault)
		}
	}
}

const deferHint = `move that into a method, and call it for the entities that need it with self:defer("name")`

func (rt *runtime) target(c *class, system *construct) compile.Target {
	return compile.Target{
		App: rt.app, VM: rt.vm, Entity: c.Entity,
		Member: func(name string) (lua.LValue, bool) {
			m, ok := c.member(name, system)
			return m.value, ok
		},
		State: func(v lua.LValue) *state.Table {
			found, _ := v.(view)
			return found.table
		},
		ModOf: func(file string) *schema.Mod { return rt.files[file].mod.Mod },
	}
}

func (s *sweep) run() error {
	if s.class.stored.Len() == 0 || s.class.rt.sitsOut(s.class) {
		return nil
	}
	if s.wide != nil {
		return s.runWide()
	}
	began := time.Now()
	for chunk := range s.class.stored.Chunks() {
		for lane := range chunk.Ticking().Lanes() {
			if err := s.interpret(chunk.Entity(lane)); err != nil {
				return err
			}
		}
	}
	s.load.add(s, time.Since(began))
	return nil
}

func (s *sweep) runWide() (err error) {
	rt := s.class.rt
	rt.profiler.sweep(s.value, func() { err = rt.app.Walk(s.wide) })
	return err
}

func (s *sweep) interpret(entity storage.Entity) error {
	rt := s.class.rt
	e := rt.proxy(entity)
	_, err := rt.call(e.activity(s.handler, s.description.Phase.String()), s.value, e, s.dt)
	return err
}

// caller connects a compiled hook to the scripts' world.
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
				rt.proxy(e).enqueue(request.Method, s.system, request.Args)
			}
		},
		Scalar: s.interpret,
	}
}
