package nearby

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/nearby/internal/spatial"
	"github.com/tnxrun/tnx/storage"
)

// A finder answers queries, from Go and from scripts.
type finder struct {
	store   *storage.Store
	indexes []*index // by type; nil for one with no position

	request request
	filter  filter
	search  spatial.Search
	// named is the last that a script has named, which is usually the next too.
	named namedComponent
}

// A request is a query that has been checked.
type request struct {
	spatial.Query
	box     spatial.Box // for the query to point at
	matches []fieldValue
	// among has the conditions on optional components, and may be nil.
	among *storage.Query
	// cosmetic takes in the cosmetic types, and empty says that nothing is wanted.
	cosmetic, empty bool
}

// reset clears all that not every query has.
func (r *request) reset(among *storage.Query) {
	r.among = among
	r.Limit, r.Box, r.matches, r.cosmetic, r.empty = 0, nil, r.matches[:0], false, false
}

func (f *finder) load(a *framework.App) {
	f.store, f.indexes = a.Store(), make([]*index, len(a.Store().Types()))
	for i, t := range a.Store().Types() {
		rows := a.Position(a.Definition(t))
		// Where a simulation entity is drawn is not rolled back, so it never stands for its position.
		if t.Cosmetic() {
			rows = a.Rows(a.Definition(t), "VisualTransform.Pos")
		}
		if rows != nil {
			f.indexes[i] = newIndex(t, position(rows))
		}
	}
}

// run leaves the answer to the request in f.search, and reports whether any of the types has a position.
func (f *finder) run(types []*storage.Type) (searched bool) {
	r := &f.request
	f.search.Begin(&r.Query)
	for _, t := range types {
		x := f.indexes[t.Index()]
		if x == nil || t.Cosmetic() && !r.cosmetic {
			continue
		}
		searched = true
		if !r.empty && f.filter.set(x, r) {
			x.search(&f.search, &f.filter)
		}
	}
	return searched
}
