package physics

import (
	"cmp"
	"slices"

	"github.com/tnxrun/tnx/plugins/physics/internal/broad"
	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A Filter says which bodies a query leaves out. The zero Filter leaves out none.
type Filter struct {
	// SkipLayers is the complement of a mask: a body is found only if its Layer has some other bit.
	SkipLayers   uint32
	SkipTriggers bool
	// Ignore is one entity to leave out, usually the one that asks.
	Ignore storage.Handle
	// SkipOneWay leaves out one-way bodies and terrain, as to drop through a platform.
	SkipOneWay bool
	// SkipDynamic leaves out the dynamic bodies.
	SkipDynamic bool
	// Layer, unless it is 0, is the asker's: a body is found only if its Mask shares a bit with it.
	Layer uint32
	// Others, unless it is nil, is asked about each body that the rest let through.
	Others interface{ Skips(storage.Handle) bool }
}

func (f Filter) passes(b *body) bool {
	return b.Layer&^f.SkipLayers != 0 && b.handle != f.Ignore && (!f.SkipTriggers || !b.Trigger) &&
		(!f.SkipOneWay || !b.OneWay()) && (!f.SkipDynamic || b.Motion != broad.Dynamic) && (f.Layer == 0 || f.Layer&b.Mask != 0) &&
		(f.Others == nil || !f.Others.Skips(b.handle))
}

// A Hit is where a ray enters a body, or a shape that is cast touches one.
type Hit struct {
	Entity   storage.Handle
	Distance float64
	// Point is on the body, in world space, and Normal is the unit vector out of the body there.
	Point, Normal geom.Vec
	// Face is the normal of the body's surface. It differs from Normal where a shape touches an edge or
	// a corner: it is then that of the face there which is most squarely in the way.
	Face geom.Vec
	// OneWay is set if the surface is solid from this side only.
	OneWay bool
}

// Raycast returns the first body that a ray enters within a distance, which may be infinite. A body
// that holds the origin is not hit, and a tie goes to the lower id. dir may have any length. A ray
// with no direction, or that is not finite, hits nothing.
func (p *Plugin) Raycast(origin, dir geom.Vec, distance float64, f Filter) (hit Hit, ok bool) {
	p.swamped = false
	return p.cast(nil, origin, dir, distance, f)
}

// Overlap appends to found the bodies that reach into a sphere, by distance from its centre to their
// surface and then by id. The radius may be infinite. A negative one, or a centre that is not
// finite, finds nothing.
func (p *Plugin) Overlap(found []storage.Handle, centre geom.Vec, radius float64, f Filter) []storage.Handle {
	p.swamped = false
	if radius < 0 || !finite(centre) {
		return found
	}
	bodies, hits := &p.w.bodies, p.overlaps[:0]
	bodies.sync()
	bounds := geom.Around(centre, geom.Splat(radius))
	for _, near := range bodies.broad.Search(&bounds, ^f.SkipLayers, func(broad.Class) bool { return true }) {
		b := near.Body
		switch {
		case !f.passes(b):
		case b.Kind == shape.Formed:
			p.scratch.Visited = 0
			if distance, ok := p.scratch.Within(&b.Shape, centre, radius, ^f.SkipLayers, f.SkipOneWay); ok {
				hits = append(hits, overlap{distance, b.handle})
			}
			p.tally()
		default:
			if distance, _ := b.Distance(centre, geom.Splat(1)); distance <= radius {
				hits = append(hits, overlap{max(distance, 0), b.handle})
			}
		}
	}
	slices.SortFunc(hits, func(a, b overlap) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.entity, b.entity))
	})
	for _, h := range hits {
		found = append(found, h.entity)
	}
	p.overlaps = hits
	return found
}

type overlap struct {
	distance float64
	entity   storage.Handle
}

// Err describes the last query if that covered more triangles or tiles of one body than a query may. Its answer
// has then left some out.
func (p *Plugin) Err() error {
	if p.swamped {
		return errSwamped("the shape")
	}
	return nil
}

// tally notes what a query of one body has taken.
func (p *Plugin) tally() {
	p.work, p.swamped = p.work+p.scratch.Visited, p.swamped || p.scratch.Swamped
}

// finite relies on an infinity or a NaN, less itself, being NaN.
func finite(v geom.Vec) bool { return v.Sub(v) == geom.Vec{} }
