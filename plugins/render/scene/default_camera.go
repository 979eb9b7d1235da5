package scene

import (
	"iter"
	"math"
	"slices"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A defaultCamera frames all that is drawn, for a game that has no camera.
type defaultCamera struct {
	// wanted is only worked out now and then, since that visits every entity. shown eases towards it.
	shown, wanted   Camera
	started, stale  bool
	measured, eased storage.Tick
}

func (d *defaultCamera) follow(s *Scene, changed bool) Camera {
	const measureEvery, easing = 0.5, 1.5 // In seconds, and per second.
	since := func(tick storage.Tick) float64 { return math.Abs(float64(s.now.tick-tick)) / s.rate }
	d.stale = d.stale || changed
	if d.stale && (!d.started || since(d.measured) >= measureEvery) {
		if wanted := s.framing(); wanted.Far > 0 {
			d.wanted = wanted
			if !d.started || wanted.Orthographic != d.shown.Orthographic {
				d.shown, d.started = wanted, true
			}
		}
		d.stale, d.measured = false, s.now.tick
	}
	if !d.started {
		return *s.defaultView.Load()
	}
	along, height := 1-math.Exp(-easing*since(d.eased)), d.shown.Height
	d.shown, d.eased = d.wanted.between(d.shown, along), s.now.tick
	d.shown.Height = height + (d.wanted.Height-height)*along
	return d.shown
}

// border is how much larger the view is than what it frames.
const border = 1.08

var noBounds = geom.Bounds{Lo: geom.Splat(math.Inf(1)), Hi: geom.Splat(math.Inf(-1))}

func union(all iter.Seq[geom.Bounds]) geom.Bounds {
	whole := noBounds
	for b := range all {
		whole = whole.Union(&b)
	}
	return whole
}

// framing returns a camera that sees all that is drawn, or the zero Camera for nothing. A game with layers
// is flat, and is seen from the front with no perspective.
func (s *Scene) framing() Camera {
	if len(s.now.layers) == 0 {
		return cameraAround(s.eachBounds, s.aspect)
	}
	whole := union(s.eachBounds)
	for _, l := range s.now.layers {
		if b, ok := l.bounds(); ok {
			whole = whole.Union(&b)
		}
		whole.Lo.Z, whole.Hi.Z = min(whole.Lo.Z, l.Position.Z), max(whole.Hi.Z, l.Position.Z)
	}
	if whole.Lo.X > whole.Hi.X {
		whole.Lo.X, whole.Lo.Y, whole.Hi.X, whole.Hi.Y = 0, -10, 10*s.aspect, 0
	}
	const room = 100 // for what comes nearer or goes further before the next measurement
	size, centre := whole.Hi.Sub(whole.Lo), whole.Lo.Add(whole.Hi).Scale(0.5)
	c := Camera{Position: geom.Vec{X: centre.X, Y: centre.Y, Z: whole.Hi.Z + room}, Rotation: geom.Quat{W: 1}, Aspect: s.aspect}
	return c.With(Lens{Orthographic: true, Size: max(size.Y, size.X/s.aspect) * border, Far: size.Z + 2*room})
}

// cameraAround returns the nearest camera that sees all of some bounds, or the zero Camera for none.
// It looks from the front if they are flat, as a 2D game's are, and otherwise from above and aside.
func cameraAround(all iter.Seq[geom.Bounds], aspect float64) Camera {
	const yaw, pitch, height = 0.55, -0.42, 0.45
	whole := union(all)
	size, c := whole.Hi.Sub(whole.Lo), Camera{Rotation: geom.Quat{W: 1}, Height: height, Aspect: aspect}
	switch {
	case size.X < 0:
		return Camera{}
	case size.Z > max(size.X, size.Y)/8:
		tilt := geom.Quat{V: geom.Vec{X: math.Sin(pitch / 2)}, W: math.Cos(pitch / 2)}
		c.Rotation = tilt.Then(geom.Quat{V: geom.Vec{Y: math.Sin(yaw / 2)}, W: math.Cos(yaw / 2)})
	}
	// Each side of the view is a plane, which is pushed out until it has everything inside.
	axes, across, up := c.Rotation.Axes(), height*aspect/border, height/border
	sides := [...]geom.Vec{axes[2].Along(axes[0], 1/across), axes[2].Along(axes[0], -1/across), axes[2].Along(axes[1], 1/up), axes[2].Along(axes[1], -1/up)}
	reach := [len(sides)]float64(slices.Repeat([]float64{math.Inf(-1)}, len(sides)))
	for b := range all {
		for i, side := range &sides {
			reach[i] = max(reach[i], b.Lo.Mul(side).Max(b.Hi.Mul(side)).Dot(geom.Splat(1)))
		}
	}
	c.Position = axes.Apply(geom.Vec{X: (reach[0] - reach[1]) * across, Y: (reach[2] - reach[3]) * up, Z: max(reach[0]+reach[1], reach[2]+reach[3])}.Scale(0.5))
	span := max(size.Len(), 1e-3)
	c.Near, c.Far = span/500, span*50
	return c
}

// eachBounds yields the bounds of every entity that is drawn.
func (s *Scene) eachBounds(yield func(geom.Bounds) bool) {
	for _, c := range s.drawn {
		for column := c.columns.Start; column < c.columns.End; column++ {
			i := &s.Instances[column]
			if i.Material == 0 {
				continue
			}
			b := i.bounds(s.Materials[i.Material].Mesh)
			if i.Rotation != noRotation {
				axes := i.Axes()
				spans := geom.Mat{axes[0].Abs(), axes[1].Abs(), axes[2].Abs()}
				b = geom.Around(axes.Apply(b.Lo.Add(b.Hi).Scale(0.5)), spans.Apply(b.Hi.Sub(b.Lo).Scale(0.5)))
			}
			if at := i.Position.Vec(); !yield(geom.Bounds{Lo: b.Lo.Add(at), Hi: b.Hi.Add(at)}) {
				return
			}
		}
	}
}

// bounds returns the box of the scaled mesh, on the instance's own axes.
func (i *Instance) bounds(m *Mesh) geom.Bounds {
	a, b := m.Bounds.Lo.Mul(i.Scale.Vec()), m.Bounds.Hi.Mul(i.Scale.Vec())
	return geom.Bounds{Lo: a.Min(b), Hi: a.Max(b)}
}
