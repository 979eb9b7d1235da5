package nearby_test

import (
	"math"
	"testing"

	"github.com/tnxrun/tnx/plugins/nearby"
	"github.com/tnxrun/tnx/systems/geom"
)

func TestImpossibleQueriesFindNothing(t *testing.T) {
	index := &nearby.Plugin{}
	app := quarry(index)
	defer func() { must(t, app.Close()) }()
	types, inf := app.Store().Types(), math.Inf(1)
	if found := index.Near(nil, nearby.Query{Types: types, Radius: inf}); len(found) != 3 {
		t.Fatalf("an infinite radius finds %v", found)
	}
	for _, q := range []nearby.Query{
		{Radius: inf},
		{Types: types, Radius: -5},
		{Types: types, Radius: math.NaN()},
		{Types: types, Radius: inf, Centre: geom.Vec{Y: inf}},
		{Types: types, Radius: inf, Centre: geom.Vec{Z: math.NaN()}},
	} {
		found := index.Near(nil, q)
		if _, ok := index.Nearest(q); ok || found != nil {
			t.Errorf("%+v finds %v, and a nearest: %v", q, found, ok)
		}
	}
}
