package physics

import (
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems"
	"github.com/tnxrun/tnx/systems/geom"
)

// A world runs the steps of one App.
type world struct {
	env
	bodies mirror
	memory memory
	awake  awakeSet
	pairs  pairFinder
	narrow narrowPhase
	joints jointSet
	// empty is set if the last step had nothing to work on, so that another like it would change nothing.
	empty   bool
	islands islandSolver
	memo    memo
	moves   batchSet[moveBatch]
	events  eventQueue
}

// An env is what is the same for every body and every step.
type env struct {
	dt      float64
	gravity geom.Vec
	// soft is set for the solver of that name. Its bodies gain their gravity over the substeps, and so go
	// as if they had it for lag less than the whole step.
	soft     bool
	lag      float64
	executor *systems.Executor
}

func newEnv(app *framework.App) env {
	engine := app.Game().Engine
	e := env{dt: float64(engine.PhysicsInterval) / float64(engine.TickRate), gravity: vec(engine.Gravity), executor: app.Executor()}
	// A mod that builds on another does not change how that one's bodies move.
	released := slices.ContainsFunc(app.Game().Mods, func(m *schema.Mod) bool { return len(m.Depends) == 0 && m.API < 2 })
	e.soft = engine.Solver == "soft" || engine.Solver == "" && !released
	substeps := float64(solver.Substeps(e.dt))
	e.lag = e.dt * (substeps - 1) / (2 * substeps)
	return e
}

func (w *world) open(app *framework.App, colliders *colliderSet) diag.List {
	w.env = newEnv(app)
	w.memory.table, w.events.store = app.State("physics", false), app.Store()
	faults := w.bodies.findTypes(app, colliders)
	return append(faults, w.joints.open(app, &w.bodies)...)
}

// invalidate marks all that is decoded as out of date, for when the world has gone back.
func (w *world) invalidate() { w.bodies.stale, w.memory.loaded, w.joints.loaded = true, false, false }

func (w *world) step() error {
	w.bodies.steps++
	w.bodies.sync()
	// Most games without bodies still have a type for them, the built-in EInstanced.
	wasEmpty := w.empty
	w.empty = w.bodies.count+len(w.bodies.changed)+len(w.bodies.removed)+len(w.memo.steps) == 0 && !w.joints.used()
	if w.empty && wasEmpty && w.memory.loaded {
		return nil
	}
	if w.bodies.unlinked != nil { // The crowding may be from a query, and have cleared since.
		w.bodies.reset()
		w.invalidate()
	}
	if err := w.memory.load(&w.bodies, &w.awake); err != nil {
		return err
	}
	w.events.reset()
	w.awake.dropRemoved(&w.bodies, &w.memory, &w.events)
	if err := w.awake.wakeChanged(&w.env, &w.bodies, &w.memory); err != nil {
		return err
	}
	if err := w.joints.update(&w.memory, &w.awake); err != nil {
		return err
	}
	pairs, err := w.pairs.find(&w.env, &w.bodies, &w.awake)
	if err != nil {
		return err
	}
	w.solve(pairs)
	if err := w.integrate(); err != nil {
		return err
	}
	if err := w.joints.store(w.islands.stepped); err != nil {
		return err
	}
	err = w.events.dispatch()
	if err == nil {
		err = w.joints.dispatch()
	}
	w.memory.save(w.executor, w.awake.outgrowsCache())
	return err
}

// solve gives the bodies their motion for the step, and caches their contacts.
func (w *world) solve(pairs []pair) {
	w.narrow.step++
	known, keep := w.memo.open(w.bodies.app)
	if keep {
		pairs = w.memo.skip(w, pairs, known)
	}
	contacts := w.narrow.collide(w.executor, pairs, w.awake.outgrowsCache())
	w.islands.solve(&w.env, contacts, &w.joints, &w.bodies.broad)
	w.narrow.updateCache(w.executor, &w.memory, &w.events)
	if keep {
		w.memo.keep(w)
	}
}

// destroyed tells the bodies that touch a destroyed entity, while they can still look at it.
func (w *world) destroyed(e storage.Entity) error {
	if w.bodies.typeOf(e.Type()) == nil {
		return nil
	}
	if err := w.memory.load(&w.bodies, &w.awake); err != nil {
		return err
	}
	if b := w.memory.find(e.Handle()); b != nil {
		return w.events.separateFromAll(b)
	}
	return nil
}
