package physics

import (
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/physics/internal/broad"
	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
	"github.com/tnxrun/tnx/systems/geom"
)

// integrate moves the awake bodies, stores them, and puts the sleepy to sleep. It is one loop
// because a large world's bodies do not fit in the cache.
func (w *world) integrate() error {
	var out writer
	awake := w.awake.list[:0]
	for i, b := range w.awake.list {
		w.awake.prefetchBody(i)
		if b.swamped.Load() {
			return w.bodies.locate(b, errSwamped(b.typ.Name))
		}
		if b.island == 0 {
			b.sleepy = b.updateSleepTimer(&w.env, unsupported)
		}
		b.island = 0
		w.narrow.dropStale(b, &w.memory, &w.events)
		if b.Motion != broad.Static {
			if err := out.store(b, b.next()); err != nil {
				return w.bodies.locate(b, diag.Errorf(diag.Pos{}, "the motion of %s cannot be computed: %v", b.typ.Name, err).
					WithHint("look for an extreme mass, size or speed"))
			}
			b.readPose()
			w.bodies.place(b)
		}
		w.memory.markDirty(b.page)
		if b.sleepy {
			b.awake, b.stillSteps, b.fingerprint = false, 0, w.bodies.fingerprint(b, &w.env)
		} else {
			awake = append(awake, b)
		}
	}
	out.finish()
	clear(w.awake.list[len(awake):])
	w.awake.list = awake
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
