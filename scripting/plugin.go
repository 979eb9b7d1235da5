package scripting

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/systems/wide"
)

// Plugin runs the scripts of every mod. The zero value is ready to add to an App.
type Plugin struct {
	// Audit is about how many of its entities each tick hook leaves to the interpreter
	// in a tick, taking the chunks in turn. All other code is interpreted too. The result
	// is the same, and so comparing with a world that has none checks the compilers.
	Audit int
	// ScalarOnly runs as compiled scalar code the hooks that would be wide, with the same result.
	ScalarOnly bool
	// Profile, if set, receives samples of where the scripts spend their time.
	Profile *Profile
	// WatchdogFactor gives scripts that many times as long, up to MaxWatchdogFactor, before the
	// watchdog ends the run. It is for slow machines, and changes no result. Zero means 1.
	WatchdogFactor int

	hooks []Hook
	rt    *runtime
}

// MaxWatchdogFactor is enough to leave scripts to their budgets of instructions alone.
const MaxWatchdogFactor = 1_000_000

// A Hook describes how one tick hook runs on one entity type.
type Hook struct {
	// Name and Mod are those of the framework.System that runs it.
	Name   string
	Mod    *schema.Mod
	Entity *schema.Entity
	// System is nil for a hook of the entity type's own.
	System *schema.System
	Phase  framework.Phase
	Wide   bool
	// Compiled is set unless the hook is interpreted.
	Compiled bool
	// Reason completes "the hook is scalar because it", and Pos is where.
	Reason string
	Pos    diag.Pos
	// Listing is the disassembly of a compiled hook, for people to read.
	Listing string

	counts    *wide.Counts
	tally     *tally
	obstacles *[]Obstacle // A Hook is comparable.
}

// Obstacles lists every construct that makes an entity which reaches it run scalar.
func (h Hook) Obstacles() []Obstacle {
	if h.obstacles == nil {
		return nil
	}
	return *h.obstacles
}

// ScalarShare returns the share of entities, from 0 to 1, for which the hook has run scalar so far.
func (h Hook) ScalarShare() float64 {
	if h.tally == nil || h.tally.entities == 0 {
		return 0
	}
	return min(float64(h.tally.scalar)/float64(h.tally.entities), 1)
}

// An Obstacle is a construct that a wide program cannot do.
type Obstacle struct {
	Pos diag.Pos
	// Reason completes "the entity runs scalar because it".
	Reason string
}

// Name returns "scripting".
func (*Plugin) Name() string { return "scripting" }

// Build arranges for the scripts to be loaded with the mods.
func (p *Plugin) Build(r *framework.Registry) error {
	r.OnLoad(func(app *framework.App) error {
		rt := newRuntime(app, p)
		p.rt, rt.reserved = rt, r.Reserved()
		rt.load()
		p.hooks = rt.schedule(r)
		rt.checkNames(r)
		if len(rt.faults) == 0 {
			return nil
		}
		return rt.faults
	})
	return nil
}

// Hooks returns the tick hooks of entity types and systems, once the App is loaded.
func (p *Plugin) Hooks() []Hook { return p.hooks }
