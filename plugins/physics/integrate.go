package physics

import (
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/physics/internal/broad"
	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
	"github.com/tnxrun/tnx/systems/geom"
)

// A moveBatch is the awake bodies of whole chunks.
type moveBatch struct {
	// awake has those that stay so, and restless those with more to be done: to lose a contact, be placed or sleep.
	awake, restless []*body
	pages           []*page
	// failed is the first whose motion has a fault, or nil.
	failed *body
	fault  *diag.Diagnostic
}

// integrate moves the awake bodies, stores them, and puts the sleepy to sleep.
func (w *world) integrate() error {
	list := w.awake.list
	batches := w.moves.run(w.executor, len(list), func(i int) bool { return list[i].block == list[i-1].block }, w.move)
	w.awake.list = list[:0]
	for _, batch := range batches {
		if batch.failed != nil {
			return w.bodies.locate(batch.failed, batch.fault)
		}
		for _, p := range batch.pages {
			w.memory.markDirty(p)
		}
		for _, b := range batch.restless {
			w.narrow.dropStale(b, &w.memory, &w.events)
			w.bodies.place(b)
			if b.sleepy {
				b.awake, b.stillSteps, b.fingerprint = false, 0, w.bodies.fingerprint(b, &w.env)
			}
		}
		w.awake.list = append(w.awake.list, batch.awake...)
	}
	clear(list[len(w.awake.list):])
	return nil
}

// move does all that it can for each body in one visit, because a large world's do not fit in the cache.
func (w *world) move(batch *moveBatch, first, end int) {
	*batch = moveBatch{awake: batch.awake[:0], restless: batch.restless[:0], pages: batch.pages[:0]}
	var out writer
	for i := first; i < end; i++ {
		if w.awake.outgrowsCache() {
			prefetchContacts(w.awake.list, i)
		}
		b := w.awake.list[i]
		if fault := b.advance(&w.env, &out); fault != nil {
			batch.failed, batch.fault = b, fault
			return
		}
		if n := len(batch.pages); n == 0 || batch.pages[n-1] != b.page {
			batch.pages = append(batch.pages, b.page)
		}
		if b.sleepy || !b.Fits() || w.narrow.hasStale(b) {
			batch.restless = append(batch.restless, b)
		}
		if !b.sleepy {
			batch.awake = append(batch.awake, b)
		}
	}
	out.finish()
}

func (b *body) advance(e *env, out *writer) *diag.Diagnostic {
	if b.swamped.Load() {
		return errSwamped(b.typ.Name)
	}
	if b.island == 0 {
		b.sleepy = b.updateSleepTimer(e, unsupported)
	}
	b.island, b.searched, b.woken = 0, false, false
	if b.Motion == broad.Static {
		return nil
	}
	if err := out.store(b, b.next()); err != nil {
		return diag.Errorf(diag.Pos{}, "the motion of %s cannot be computed: %v", b.typ.Name, err).WithHint("look for an extreme mass, size or speed")
	}
	b.readPose()
	return nil
}

// next returns the body's fields after the step. The rotation is zero if it has not turned.
func (b *body) next() [slotShape]float64 {
	v, p, q := b.Velocity, b.Centre.Add(b.Move.Linear), geom.Quat{}
	if b.sleepy {
		v = solver.Motion{}
	}
	if b.Move.Angular != (geom.Vec{}) {
		q = b.rotation().Then(solver.Turn(b.Move.Angular))
	}
	if pivot := b.Pivot(); pivot != (geom.Vec{}) { // The position swings round the centre of mass.
		p = b.vec(slotPosition).Add(b.Move.Linear)
		if b.Move.Angular != (geom.Vec{}) {
			before, after := b.rotation().Axes(), q.Unit().Axes()
			p = p.Add(before.Apply(pivot).Sub(after.Apply(pivot)).Mul(b.freeMoves()))
		}
	}
	return [...]float64{
		p.X, p.Y, p.Z, q.V.X, q.V.Y, q.V.Z, q.W,
		v.Linear.X, v.Linear.Y, v.Linear.Z, v.Angular.X, v.Angular.Y, v.Angular.Z,
	}
}
