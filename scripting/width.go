package scripting

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/compile"
	"github.com/tnxrun/tnx/scripting/internal/ir"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

const exitHint = "only the entities that reach such a line run scalar, so put it behind a test that few pass"

// newSweep decides how a tick hook runs on a type.
func (rt *runtime) newSweep(c *class, system *schema.System, phase framework.Phase, h handler) *sweep {
	s := &sweep{handler: h, class: c, dt: lua51.Number(rt.app.Delta())}
	d := &s.description
	*d = Hook{Entity: c.Entity, System: system, Phase: phase, Pos: c.Pos, tally: &s.tally}
	width := c.Width
	if system != nil {
		width, d.Pos = system.Width, system.Pos
	}
	switch {
	case c.Broken:
		return s
	case width == schema.WidthScalar:
		s.context, d.Reason = nil, `is declared with width = "scalar"`
		return s
	}

	fn := lua51.FunctionOf(h.value)
	hook := s.compile()
	var obstacles []Obstacle
	for _, o := range hook.Obstacles {
		obstacles = append(obstacles, Obstacle{cmp.Or(rt.position(o.File, o.Line, 0), d.Pos), o.Reason})
	}
	d.obstacles = &obstacles
	mistaken := len(hook.Obstacles) > 0 && hook.Obstacles[0].Mistake != nil
	if mistaken && width == schema.WidthWide { // The line may never run, so no other hook is refused for it.
		rt.reportAt(obstacles[0].Pos, hook.Obstacles[0].Mistake)
	}
	d.Compiled, s.load.watching = !rt.interpreted, len(hook.Obstacles) > 0
	switch {
	case hook.Program == nil:
		d.Pos, d.Reason = obstacles[0].Pos, obstacles[0].Reason
		if f := rt.files[hook.Obstacles[0].File]; f != nil {
			s.refusedIn = f.mod.Mod
		}
		d.Listing = rt.listing(fn, h.context)
		s.misdeclared = width == schema.WidthWide && !mistaken
	case rt.interpreted:
		d.Reason, d.Pos, s.load.watching = `is run with the engine setting width = "scalar"`, diag.Pos{}, false
	case rt.scalarOnly:
		d.Reason, d.Pos, s.load.watching = "is run by a plugin that has ScalarOnly set", diag.Pos{}, false
	default:
		s.widen(hook)
		d.Wide, d.Listing, d.counts = true, hook.Program.String(), &s.wide.Counts
		d.Pos, _ = rt.startOf(h.value)
	}
	return s
}

func (s *sweep) compile() *compile.Hook {
	target := s.class.rt.target(s.class, s.system)
	target.Filter = s.filter
	return compile.Compile(target, lua51.FunctionOf(s.value))
}

// widen has the sweep use a wide program, if there is one, until something that it depends on is written.
func (s *sweep) widen(hook *compile.Hook) {
	rt := s.class.rt
	s.wide, s.compiled = nil, &hook.Dependent
	if hook.Program == nil {
		return
	}
	s.wide = hook.Program.NewSweep(rt.store, rt.app.Executor(), rt.app.Seed(), s.caller(hook))
	s.wide.Filter, hook.Dependent.Drop = s.filter, s.wide.Abandon
	if rt.audit > 0 {
		s.wide.Decline = func(index int) bool { return rt.audits(s.class, index) }
	}
}

// listing returns the scalar program of a hook, if it has one.
func (rt *runtime) listing(fn *lua51.Function, context *ir.Context) string {
	if fn.Proto == nil || rt.interpreted {
		return ""
	}
	if p := rt.compiler.Program(rt.compiler.Code(fn), context); p != nil {
		return p.String()
	}
	return ""
}

// requireWide reports the sweeps of one hook that should have been wide. A system may
// count on methods that only the mods' own types have, so the built-in types that
// it also matches are excused, unless they are all that it matches.
func (rt *runtime) requireWide(sweeps []*sweep) {
	ofMod := func(s *sweep) bool { return s.class.Mod != rt.app.Game().Builtin }
	for _, s := range sweeps {
		if d := s.description; s.misdeclared && (ofMod(s) || !slices.ContainsFunc(sweeps, ofMod)) {
			fault := diag.Errorf(d.Pos, `%s:%s has width = "wide", but cannot be compiled: it %s`, s.owner, d.Phase, d.Reason)
			fault.Notes = []string{"for entity type " + s.class.Name + " of mod " + s.class.Mod.Name}
			fault.Hint = exitHint + `, or set width = "auto"`
			// Two mods that each work must not fail for being slower together.
			if patch := s.narrowingPatch(); patch != nil {
				fault.Severity, fault.Hint = diag.Warning, exitHint
				fault.Notes = append(fault.Notes, fmt.Sprintf("it runs scalar, with the patch of mod %s at %s", patch.Mod.Name, patch.Pos))
			}
			rt.report(fault)
		}
	}
}

func (rt *runtime) target(c *class, system *construct) compile.Target {
	target := compile.Target{
		App: rt.app, Compiler: rt.compiler, Entity: c.Entity, Subject: c.subject(system), Steady: rt.steady,
		Owner: func(name string, constant heap.Oracle) *heap.Table {
			_, owner, _ := c.lookUp(name, system, constant)
			return owner
		},
		ModOf: func(file string) *schema.Mod { return rt.files[file].mod.Mod },
	}
	for _, l := range c.layouts {
		target.Parts = append(target.Parts, l.lua)
	}
	return target
}
