package physics

import (
	"math/bits"

	"github.com/tnxrun/tnx/plugins/physics/internal/bvh"
	"github.com/tnxrun/tnx/systems/geom"
)

// A nature decides, with layers, which bodies collide.
type nature struct {
	motion  motion
	trigger bool
}

func (n nature) meets(other nature) bool {
	return n.motion == dynamic || other.motion == dynamic || (n.trigger || other.trigger) && (n.motion != static || other.motion != static)
}

// A grove is the tree of the bodies that share a nature and a lowest layer. So a heap of bodies
// that cannot touch each other is never searched by its own members.
type grove struct {
	bvh.Tree[*proxy]
	nature
	lowest int
	// layers has every one that a body here has been in.
	layers uint32
}

func (w *world) groveOf(b *body) *grove {
	lowest := bits.TrailingZeros32(b.layer)
	for _, g := range w.groves {
		if g.nature == b.nature && g.lowest == lowest {
			return g
		}
	}
	w.groves = append(w.groves, &grove{nature: b.nature, lowest: lowest})
	return w.groves[len(w.groves)-1]
}

// search lists in w.found, in no order, the bodies whose room meets some bounds. They may
// include some that are not in the mask.
func (w *world) search(bounds *geom.Bounds, mask uint32, wanted func(nature) bool) {
	w.found = w.found[:0]
	for _, g := range w.groves {
		if g.layers&mask != 0 && wanted(g.nature) {
			w.found = g.AppendOverlapping(w.found, bounds)
		}
	}
}
