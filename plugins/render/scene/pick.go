package scene

import (
	"math"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// Pick returns the drawn entity whose mesh's bounds a ray enters first, or 0.
func (s *Scene) Pick(origin, dir geom.Vec) (picked storage.Handle) {
	nearest := math.Inf(1)
	for _, b := range s.Batches {
		s.Each(b, func(column int, i *Instance) {
			axes, bounds := i.Axes(), i.bounds(s.Materials[b.Material].Mesh)
			if at, side, ok := bounds.Entry(axes.Local(origin.Sub(i.Position.Vec())), axes.Local(dir), nearest); ok && side >= 0 {
				nearest, picked = at, s.handles[column]
			}
		})
	}
	return picked
}
