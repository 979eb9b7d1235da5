package physics

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
	"github.com/tnxrun/tnx/systems/geom"
)

// A world is the bodies of one App.
type world struct {
	app     *framework.App
	dt      float64
	gravity geom.Vec
	// kinds has the types that have a body, in order. byType has nil for the others.
	kinds, byType         []*kind
	onContact, onSeparate framework.Hook

	groves []*grove
	// bodies counts those in the store, and links the entries in their lists of neighbours.
	bodies, links int
	// jammed is a body that has not been given its neighbours, because there were too many.
	jammed *body
	// changed has the bodies whose fields have been read anew since the last step, and gone
	// those that have left the store.
	changed, gone []*body
	// stale is set when the store has gone back, and recalled while the memory matches the state.
	stale, recalled bool

	memory *state.Table
	pages  map[int]*page
	// unsaved has the pages that differ from the state.
	unsaved []*page
	// awake is by rank, unless disordered is set.
	awake      []*body
	disordered bool

	// The rest is scratch for one step.
	serial   int
	pairs    []pair
	contacts []contact
	walls    []wall
	events   []event
	islands  islands
	solver   solver.Solver
	found    []*proxy
	buffer   []byte
	scratch  state.Journal
}

func (w *world) open(app *framework.App) error {
	engine := app.Game().Engine
	w.app, w.dt = app, float64(engine.PhysicsInterval)/float64(engine.TickRate)
	w.gravity = geom.Vec{X: engine.Gravity[0], Y: engine.Gravity[1], Z: engine.Gravity[2]}
	w.memory = app.State("physics", false)
	w.byType = make([]*kind, len(app.Store().Types()))
	return w.findKinds()
}

// forget is for when the world has gone back.
func (w *world) forget() { w.stale, w.recalled = true, false }

func (w *world) step() error {
	w.gather()
	if w.jammed != nil {
		w.replant() // The jam may be from a query, and have cleared since.
	}
	if err := w.recall(); err != nil {
		return err
	}
	w.serial++
	w.events = w.events[:0]
	w.dropGone()
	if err := w.admit(); err != nil {
		return err
	}
	if err := w.findPairs(); err != nil {
		return err
	}
	w.findContacts()
	w.hideSeams()
	w.solveIslands()
	w.settleContacts()
	if err := w.advance(); err != nil {
		return err
	}
	err := w.announce()
	w.remember()
	return err
}
