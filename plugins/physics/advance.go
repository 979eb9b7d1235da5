package physics

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
	"github.com/tnxrun/tnx/systems/geom"
	"github.com/tnxrun/tnx/systems/portable"
)

// catchBullet stops a fast sphere whose core would enter a body that cannot give way.
// Contacts see to that for the velocity that it had; this is for one that the solver gave it.
func (w *world) catchBullet(b *body) {
	core, move := float64(b.Half.X/2), b.Move.Linear
	if b.Kind != shape.Sphere || move.Dot(move) <= core*core {
		return
	}
	path := b.Bounds().Sweep(move)
	w.search(&path, b.mask, func(n nature) bool { return n.motion != dynamic && !n.trigger })
	slices.SortFunc(w.found, proxiesByRank)
	first := 1.0
	for _, found := range w.found {
		wall := found.body
		if wall.page == nil || !b.meets(wall) || !wall.reach.Overlaps(&path) {
			continue
		}
		now, _ := wall.Distance(b.Centre, b.free())
		reach := min(core, float64(now/2))
		pass := wall.Sweep(b.Centre, move.Sub(wall.Move.Linear), b.free(), reach, reach)
		if now > 0 && pass.At > 0 && pass.At < first && pass.Distance <= reach+b.slop {
			first, b.Move.Linear = pass.At, move.Scale(pass.At).Along(wall.Move.Linear.Mul(b.free()), 1-pass.At)
		}
	}
}

// advance moves the awake bodies, stores them, and puts the drowsy to sleep. It is one loop
// because a large world's bodies do not fit in the cache.
func (w *world) advance() error {
	var out writer
	awake := w.awake[:0]
	for i, b := range w.awake {
		w.fetchBody(i)
		if b.island == 0 {
			b.drowsy = w.tire(b, nothing)
		}
		b.island = 0
		w.dropStaleBonds(b)
		if b.motion != static {
			if err := out.store(b, b.next()); err != nil {
				return w.blame(b, diag.Errorf(diag.Pos{}, "the motion of %s cannot be computed: %v", b.kind.Name, err).
					WithHint("look for an extreme mass, size or speed"))
			}
			b.rest()
			w.place(b)
		}
		w.touch(b.page)
		if b.drowsy {
			b.awake, b.still, b.fingerprint = false, 0, w.fingerprint(b)
		} else {
			awake = append(awake, b)
		}
	}
	out.finish()
	clear(w.awake[len(awake):])
	w.awake = awake
	return nil
}

// next returns the body's fields after the step. The rotation is zero if it has not turned.
func (b *body) next() [slotShape]float64 {
	v, p, q := b.Velocity, b.Centre.Add(b.Move.Linear), geom.Quat{}
	if b.drowsy {
		v = solver.Motion{}
	}
	if b.Move.Angular != (geom.Vec{}) {
		q = b.rotation().Then(turn(b.Move.Angular))
	}
	return [...]float64{
		p.X, p.Y, p.Z, q.V.X, q.V.Y, q.V.Z, q.W,
		v.Linear.X, v.Linear.Y, v.Linear.Z, v.Angular.X, v.Angular.Y, v.Angular.Z,
	}
}

// turn returns the rotation about a vector by its length.
func turn(by geom.Vec) geom.Quat {
	square := by.Dot(by)
	if square < 1e-2 { // The series are then better than float32.
		sinc := 0.5 - float64(square*(1.0/48-float64(square*(1.0/3840))))
		return geom.Quat{V: by.Scale(sinc), W: 1 - float64(square*(1.0/8-float64(square*(1.0/384))))}
	}
	angle := math.Sqrt(square)
	return geom.Quat{V: by.Scale(portable.Sin(angle/2) / angle), W: portable.Cos(angle / 2)}
}
