package nearby

import (
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/nearby/internal/tree"
)

// searchCost is flat, since what a search really takes depends on the index's history.
// The entities that it returns are charged for as any table is.
const searchCost = 100

// A finder answers the script functions.
type finder struct {
	indexes []*index // by type; nil for one with no position
	search  tree.Search
}

func (f *finder) load(a *framework.App) {
	f.indexes = make([]*index, len(a.Store().Types()))
	for i, t := range a.Store().Types() {
		if rows := a.Position(a.Definition(t)); rows != nil {
			f.indexes[i] = &index{typ: t, position: position(rows)}
		}
	}
}

func (f *finder) distrust() {
	for _, x := range f.indexes {
		if x != nil {
			x.distrust()
		}
	}
}

func (f *finder) functions() []framework.Function {
	params := func(radius framework.Param) []framework.Param {
		return []framework.Param{
			{Name: "query", Type: "tnx.Query"},
			{Name: "x", Type: "number"}, {Name: "y", Type: "number"}, {Name: "z", Type: "number"},
			radius, {Name: "except", Type: "tnx.Entity", Optional: true},
		}
	}
	return []framework.Function{{
		Name: "near", Run: f.near, TakesQuery: true, Cost: searchCost,
		Doc:    "Returns the living entities within a radius of a point, by distance and then id, leaving out `except`.",
		Params: params(framework.Param{Name: "radius", Type: "number"}), Returns: "tnx.AnyEntity[]",
	}, {
		Name: "nearest", Run: f.nearest, TakesQuery: true, Cost: searchCost,
		Doc:    "Returns the living entity nearest to a point, other than `except`, or nil. With no radius, it may be at any distance.",
		Params: params(framework.Param{Name: "radius", Type: "number|tnx.Entity", Optional: true}), Returns: "tnx.AnyEntity?",
	}}
}

func (f *finder) near(c framework.Call) (state.Value, error) {
	hits, err := f.find(c, nearSignature)
	if err != nil {
		return state.Value{}, err
	}
	slices.SortFunc(hits, tree.Hit.Compare)
	list := c.Scratch.NewTable()
	for i, hit := range hits {
		list.Set(state.Number(float64(i+1)), state.Entity(hit.ID))
	}
	return list.Value(), nil
}

func (f *finder) nearest(c framework.Call) (state.Value, error) {
	hits, err := f.find(c, nearestSignature)
	if len(hits) == 0 {
		return state.Value{}, err
	}
	return state.Entity(hits[0].ID), nil
}

func (f *finder) find(c framework.Call, s signature) ([]tree.Hit, error) {
	query, err := s.read(c)
	if err != nil {
		return nil, err
	}
	f.search.Begin(query)
	placed := false
	for _, t := range c.Types {
		if x := f.indexes[t.Index()]; x != nil {
			x.refresh()
			x.tree.Search(&f.search)
			placed = true
		}
	}
	if !placed && len(c.Types) > 0 {
		name := c.App.Definition(c.Types[0]).Name
		return nil, diag.Errorf(diag.Pos{}, "no entity type that %s's query matches has a position", s.name).
			WithHint(`add "CTransform" or "CTranslation" to the components of ` + name)
	}
	return f.search.Hits(), nil
}
