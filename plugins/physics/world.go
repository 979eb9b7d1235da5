package physics

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A world runs the steps of one App.
type world struct {
	env
	bodies  mirror
	memory  memory
	awake   awakeSet
	pairs   pairFinder
	narrow  narrowPhase
	islands islandSolver
	events  eventQueue
}

// An env is what is the same for every body and every step.
type env struct {
	dt      float64
	gravity geom.Vec
}

func (w *world) open(app *framework.App, colliders *colliderSet) diag.List {
	engine := app.Game().Engine
	w.env = env{dt: float64(engine.PhysicsInterval) / float64(engine.TickRate), gravity: vec(engine.Gravity)}
	w.memory.table, w.events.store = app.State("physics", false), app.Store()
	return w.bodies.findTypes(app, colliders)
}

// invalidate marks all that is decoded as out of date, for when the world has gone back.
func (w *world) invalidate() { w.bodies.stale, w.memory.loaded = true, false }

func (w *world) step() error {
	w.bodies.sync()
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
	pairs, err := w.pairs.find(&w.env, &w.bodies, &w.awake)
	if err != nil {
		return err
	}
	contacts := w.narrow.collide(pairs, w.awake.outgrowsCache())
	w.islands.solve(&w.env, contacts, &w.bodies.broad)
	w.narrow.updateCache(&w.memory, &w.events)
	if err := w.integrate(); err != nil {
		return err
	}
	err = w.events.dispatch()
	w.memory.save()
	return err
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
