package scene

import (
	"math"

	"github.com/tnxrun/tnx/plugins/internal/asset"
	"github.com/tnxrun/tnx/plugins/internal/geom"
	"github.com/tnxrun/tnx/storage"
)

// A director is the camera of a game that has none.
type director struct {
	// shown eases after wanted, which is measured now and then, since that looks at everything.
	shown, wanted geom.Bounds
	started       bool
	stale         bool
	measured      storage.Tick
	eased         storage.Tick
}

func (d *director) follow(s *Scene) Camera {
	const measureEvery, easing = 0.5, 1.5 // In seconds, and per second.
	since := func(tick storage.Tick) float64 { return math.Abs(float64(s.now.tick-tick)) / s.rate }
	if d.stale = d.stale || len(s.Changed) > 0; d.stale && (!d.started || since(d.measured) >= measureEvery) {
		if bounds, ok := s.bounds(); ok {
			if d.wanted = bounds; !d.started {
				d.shown, d.started = bounds, true
			}
		}
		d.stale, d.measured = false, s.now.tick
	}
	if !d.started {
		return *s.framed.Load()
	}
	share := 1 - math.Exp(-easing*since(d.eased))
	d.shown = geom.Bounds{Lo: d.shown.Lo.Along(d.wanted.Lo.Sub(d.shown.Lo), share), Hi: d.shown.Hi.Along(d.wanted.Hi.Sub(d.shown.Hi), share)}
	d.eased = s.now.tick
	return framing(d.shown, s.aspect)
}

// bounds holds all that is drawn.
func (s *Scene) bounds() (all geom.Bounds, ok bool) {
	for _, t := range s.listed {
		for column := t.columns.Start; column < t.columns.End; column++ {
			i := &s.Instances[column]
			if i.Material == 0 {
				continue
			}
			local := i.bounds(s.Materials[i.Material].Mesh)
			if i.Rotation != unturned {
				axes := i.Axes()
				spans := geom.Mat{axes[0].Abs(), axes[1].Abs(), axes[2].Abs()}
				local = geom.Around(axes.Apply(local.Lo.Add(local.Hi).Scale(0.5)), spans.Apply(local.Hi.Sub(local.Lo).Scale(0.5)))
			}
			own := geom.Bounds{Lo: local.Lo.Add(asset.Widen(i.Position)), Hi: local.Hi.Add(asset.Widen(i.Position))}
			if !ok {
				all, ok = own, true
			}
			all = all.Union(&own)
		}
	}
	return all, ok
}

// bounds returns those of the scaled mesh, on the instance's own axes.
func (i *Instance) bounds(m *asset.Mesh) geom.Bounds {
	a, b := m.Bounds.Lo.Mul(asset.Widen(i.Scale)), m.Bounds.Hi.Mul(asset.Widen(i.Scale))
	return geom.Bounds{Lo: a.Min(b), Hi: a.Max(b)}
}
