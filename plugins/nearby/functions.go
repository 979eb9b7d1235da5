package nearby

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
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
		Name: "near", Run: f.near, TakesQuery: true, Purity: framework.Pure, Cost: searchCost, Options: options,
		Doc:    "Returns the living entities within a radius of a point, by distance and then id, leaving out `except`.\nA table of options may stand in place of `except`, or of the radius too.",
		Params: params(framework.Param{Name: "radius", Type: "number", Optional: true}), Returns: "tnx.AnyEntity[]",
	}, {
		Name: "nearest", Run: f.nearest, TakesQuery: true, Purity: framework.Pure, Cost: searchCost, Options: options,
		Doc:    "Returns the living entity nearest to a point, other than `except`, or nil. With no radius, it may be at any distance.\nA table of options may stand in place of `except`, or of the radius too.",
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
	r := &f.request
	r.reset(c.Query)
	args, options := splitOptions(c.Args)
	if err := s.read(&r.Query, args, options != nil); err != nil {
		return err
	}
	if options != nil {
		if arg(c.Args, len(args)+1).Kind() != state.KindNil {
			return s.errorf("the table of options must be the last argument")
		}
		if err := f.readOptions(c, options); err != nil {
			return err
		}
	}
	// The types have no cosmetic one unless the caller may see it. A plain call under api 1
	// turns to those only if no other has a position.
	r.cosmetic = options != nil || c.Mod != nil && c.Mod.API > 1
	if f.run(c.Types) || len(c.Types) == 0 {
		return nil
	}
	r.cosmetic = true
	if f.run(c.Types) {
		return nil
	}
	wanted := `"CTransform" or "CTranslation"`
	if c.Types[0].Cosmetic() {
		wanted = `"CVisualTransform"`
	}
	return fault("add "+wanted+" to the components of "+c.App.Definition(c.Types[0]).Name,
		"no entity type that %s's query matches has a position", s.name)
}
