package nearby

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/nearby/internal/spatial"
)

// searchCost is flat, since what a search really takes depends on the index's history.
// The entities that it returns are charged for as any table is.
const searchCost = 100

func (f *finder) functions() []framework.Function {
	params := func(radius framework.Param) []framework.Param {
		return []framework.Param{
			{Name: "query", Type: "tnx.Query"},
			{Name: "x", Type: "number"}, {Name: "y", Type: "number"}, {Name: "z", Type: "number"},
			radius, {Name: "except", Type: "tnx.Entity", Optional: true},
		}
	}
	return []framework.Function{{
		Name: "near", Run: f.near, TakesQuery: true, Purity: framework.Pure, Cost: searchCost,
		Doc:    "Returns the living entities within a radius of a point, by distance and then id, leaving out `except`.",
		Params: params(framework.Param{Name: "radius", Type: "number"}), Returns: "tnx.AnyEntity[]",
	}, {
		Name: "nearest", Run: f.nearest, TakesQuery: true, Purity: framework.Pure, Cost: searchCost,
		Doc:    "Returns the living entity nearest to a point, other than `except`, or nil. With no radius, it may be at any distance.",
		Params: params(framework.Param{Name: "radius", Type: "number|tnx.Entity", Optional: true}), Returns: "tnx.AnyEntity?",
	}}
}

func (f *finder) near(c framework.Call) (state.Value, error) {
	if err := f.find(&c, nearSignature); err != nil {
		return state.Value{}, err
	}
	hits := f.search.Hits()
	return c.Scratch.NewList(len(hits), func(i int) state.Value { return state.Entity(hits[i].ID) }).Value(), nil
}

func (f *finder) nearest(c framework.Call) (state.Value, error) {
	if err := f.find(&c, nearestSignature); err != nil || f.search.Nearest() == 0 {
		return state.Value{}, err
	}
	return state.Entity(f.search.Nearest()), nil
}

// find checks a script's arguments, and leaves the answer in f.search.
func (f *finder) find(c *framework.Call, s *signature) error {
	var query spatial.Query
	if err := s.read(&query, c.Args); err != nil {
		return err
	}
	if !f.run(c.Types, &query) && len(c.Types) > 0 {
		name := c.App.Definition(c.Types[0]).Name
		return diag.Errorf(diag.Pos{}, "no entity type that %s's query matches has a position", s.name).
			WithHint(`add "CTransform" or "CTranslation" to the components of ` + name)
	}
	return nil
}
