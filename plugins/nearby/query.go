package nearby

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/nearby/internal/spatial"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A Query asks for the living entities whose position is within a radius of a point.
type Query struct {
	// Types is where to look, such as a storage.Query's. Those with no position are passed over.
	Types  []*storage.Type
	Centre geom.Vec
	// Radius is inclusive, and may be 0 or infinite. A negative one, or a Centre that is not
	// finite, finds nothing.
	Radius float64
	// Except is one entity to leave out, usually the one that asks.
	Except storage.Handle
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
	c := q.Centre
	finite := c.Sub(c) == geom.Vec{} // An infinity or a NaN, less itself, is NaN.
	return finite && q.Radius >= 0 &&
		p.finder.run(q.Types, &spatial.Query{Centre: [3]float64{c.X, c.Y, c.Z}, Radius: q.Radius, Except: q.Except, Nearest: nearest})
}

// A finder answers queries, from Go and from scripts.
type finder struct {
	indexes []*index // by type; nil for one with no position
	search  spatial.Search
}

func (f *finder) load(a *framework.App) {
	f.indexes = make([]*index, len(a.Store().Types()))
	for i, t := range a.Store().Types() {
		if rows := a.Position(a.Definition(t)); rows != nil {
			f.indexes[i] = newIndex(t, position(rows))
		}
	}
}

// run leaves the answer to a query in f.search, and reports whether any of the types has a position.
func (f *finder) run(types []*storage.Type, q *spatial.Query) (searched bool) {
	f.search.Begin(q)
	for _, t := range types {
		if x := f.indexes[t.Index()]; x != nil {
			x.search(&f.search)
			searched = true
		}
	}
	return searched
}
