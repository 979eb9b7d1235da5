package nearby

import (
	"github.com/tnxrun/tnx/plugins/nearby/internal/spatial"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A Query asks for the living entities whose position is within a radius of a point.
type Query struct {
	// Types is where to look. Those with no position are passed over.
	Types []*storage.Type
	// Among, if not nil, stands in for Types, and also selects by optional components.
	Among  *storage.Query
	Centre geom.Vec
	// Radius is inclusive, and may be 0 or infinite. A negative one, or a Centre that is not
	// finite, finds nothing.
	Radius float64
	// Except is one entity to leave out, usually the one that asks.
	Except storage.Handle
	// Where leaves out the entities that fail any of its matches.
	Where []Match
	// Box, if not nil, leaves out those that are not in it or on it. Its sides may be infinite.
	// To search the whole of it, give an infinite Radius.
	Box *geom.Bounds
	// Limit, if positive, is the most that Near finds.
	Limit int
	// Cosmetic takes in the cosmetic ones of the Types, at their VisualTransform. The answer
	// must then have no effect on the simulation.
	Cosmetic bool
}

// Near appends to found the entities that a query asks for, by distance and then id.
func (p *Plugin) Near(found []storage.Handle, q Query) []storage.Handle {
	if p.ask(&q, false) {
		for _, hit := range p.finder.search.Hits() {
			found = append(found, hit.ID)
		}
	}
	return found
}

// Nearest returns the first entity that Near would find, if there is one.
func (p *Plugin) Nearest(q Query) (entity storage.Handle, ok bool) {
	if p.ask(&q, true) {
		entity = p.finder.search.Nearest()
	}
	return entity, entity != 0
}

// ask runs a query, unless it can find nothing.
func (p *Plugin) ask(q *Query, nearest bool) bool {
	f, r, c := p.finder, &p.finder.request, q.Centre
	r.reset(q.Among)
	r.Centre, r.Radius, r.Except, r.Nearest = parts(c), q.Radius, q.Except, nearest
	r.Limit, r.cosmetic = max(q.Limit, 0), q.Cosmetic
	if b := q.Box; b != nil {
		r.box, r.Box = spatial.Box{Low: parts(b.Lo), High: parts(b.Hi)}, &r.box
		r.empty = !(b.Lo.X <= b.Hi.X && b.Lo.Y <= b.Hi.Y && b.Lo.Z <= b.Hi.Z)
	}
	for i := range q.Where {
		r.matches = append(r.matches, q.Where[i].resolve(f.store))
	}
	finite := c.Sub(c) == geom.Vec{} // An infinity or a NaN, less itself, is NaN.
	if q.Among != nil {
		q.Types = q.Among.Types()
	}
	return finite && q.Radius >= 0 && f.run(q.Types)
}

func parts(v geom.Vec) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }
