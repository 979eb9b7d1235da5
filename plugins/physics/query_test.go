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

// Enough turns of writing and asking make a type be watched. Its queries must then still miss nothing.
func TestQueriesSeeEachChangeBetweenThem(t *testing.T) {
	const toml = "[mod]\nname = 'scene'\napi = 2\nmain = 'main.lua'\n[entity.Body]\ncomponents = ['CTransform']\noptional = ['CJoltBody', 'COneWay']\nentities_per_chunk = 72"
	s := openScene(t, toml, `
		local bodies = {}
		local function make(i) bodies[i] = tnx.spawn("Body", { Transform = { PosX = 2 * i }, JoltBody = { Motion = "kinematic" } }) end
		local function expect(i, e, distance)
			local hit = tnx.physics.raycast{ origin = { x = 2 * i, y = 9 }, dir = { y = -1 }, mask = 1 } or {}
			assert(hit.entity == e and hit.distance == distance, i)
		end
		return {
			on_start = function() for i = 1, 100 do make(i) end end,
			update = function()
				for i, e in ipairs(bodies) do
					e.Transform.PosY = 1; expect(i, e, 7.5)
					e.JoltBody.Layer = 2; expect(i)
					e.JoltBody.Layer = 1; expect(i, e, 7.5)
					e:add("OneWay"); expect(i, e, 7.5)
					e.OneWay.DirY = -1; expect(i)
					e:remove("OneWay"); expect(i, e, 7.5)
					e:remove("JoltBody"); expect(i)
					e:add("JoltBody", { Motion = "kinematic" }); expect(i, e, 7.5)
					e:destroy(); expect(i)
					make(i); expect(i, bodies[i], 8.5)
				end
			end,
		}`, "", nil)
	s.run(4 * s.Delta())
}

func TestAnImpulseOffCentreTurnsABody(t *testing.T) {
	s := newScene(t, "", `box{ Mass = 2 } box{ PosX = 5, Motion = "kinematic" }`, nil)
	for _, e := range s.bodies {
		must(t, s.physics.ApplyImpulse(e.Handle(), geom.Vec{X: 0.5}, geom.Vec{Y: 4}))
	}
	s.near("its speed", s.velocity(0).Y, 2, 1e-6)
	s.near("its spin", s.spin(0).Z, 4*0.5/(2.0/6), 1e-6)
	s.near("a kinematic body's speed", s.velocity(1).Len(), 0, 0)
}
