package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/systems/geom"
)

func TestEveryShapeRestsOnTheFloorAndIsFound(t *testing.T) {
	component, err := newScene(t, "", "", nil).Game().Builtin.Component("JoltBody")
	must(t, err)
	for _, name := range component.Fields[0].Values {
		s := newScene(t, "tick_rate=60", fmt.Sprintf("floor() box{ Shape = %q, PosY = 2 }", name), nil)
		s.run(2)
		s.wantAwake(0)
		hit, _ := s.physics.Raycast(geom.Vec{Y: 9}, geom.Vec{Y: -1}, math.Inf(1), physics.Filter{})
		if hit.Entity != s.bodies[1].Handle() {
			t.Fatalf("a ray at a %s gives %+v", name, hit)
		}
		s.near("the top of a "+name, hit.Point.Y, 2*s.position(1).Y, 0.01)
	}
}

func TestImpossibleQueriesFindNothing(t *testing.T) {
	p, all := newScene(t, "", "floor() ball{}", nil).physics, physics.Filter{}
	above, down, nan, inf := geom.Vec{Y: 9}, geom.Vec{Y: -1}, math.NaN(), math.Inf(1)
	if _, ok := p.Raycast(above, down, inf, all); !ok || len(p.Overlap(nil, above, inf, all)) != 2 {
		t.Fatal("possible queries find nothing")
	}
	for _, bad := range []geom.Vec{{X: nan, Y: -1}, {Y: inf}, {Y: -inf}} {
		_, from := p.Raycast(bad, down, inf, all)
		_, along := p.Raycast(above, bad, inf, all)
		if found := p.Overlap(nil, bad, inf, all); from || along || found != nil {
			t.Errorf("%v: hit from it %v, hit along it %v, overlaps %v", bad, from, along, found)
		}
	}
	for _, bad := range []float64{-0.1, nan} {
		_, hit := p.Raycast(above, down, bad, all)
		if found := p.Overlap(nil, geom.Vec{}, bad, all); hit || found != nil {
			t.Errorf("within %v: hit %v, overlaps %v", bad, hit, found)
		}
	}
}
