package physics_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// heaps has piles of every shape, far enough apart that most never meet, with joints, a trigger and a lift.
// Its hooks keep a sum of all that they hear.
const heaps = `floor() box{ Motion = "kinematic", PosX = -4, VelY = 0.25 } box{ Motion = "static", Trigger = true, HalfX = 12, PosY = 1 }
  for i = 0, %d do
    local x, z = i %% 8 * 4 - 4, math.floor(i / 8) * 4
    local low = box{ PosX = x, PosZ = z, PosY = 1.1, Restitution = i %% 2 / 2 }
    local high = box{ PosX = x + 0.2, PosZ = z, PosY = 2.5, HalfX = 0.3, Shape = ({ "box", "sphere", "capsule" })[i %% 3 + 1], AngularDamping = 3 }
    if i %% 4 == 1 then join{ Kind = "hinge", A = low, B = high, PosX = x, PosY = 2, PosZ = z, AxisZ = 1, BreakForce = 900 } end
  end`

func heapScene(t *testing.T, settings string, piles int) *scene {
	const hooks = `local function hear(v) tnx.state.heard = ((tnx.state.heard or 0) * 3 + v) % 1000 end
    return { on_contact = function(self, other, c) hear(other.id + c.impulse + c.point.x + c.normal.y) end,
      on_separate = function(self, other) hear(other.id) end, on_joint_break = function(self, force) hear(force) end }`
	return openFiles(t, jointFiles("[system.ears]\nscript = 'ears.lua'", fmt.Sprintf(heaps, piles-1), hooks), "tick_rate=60 "+settings, nil)
}

// correctBoth changes a field of a body in the past, and has one scene redo what that reaches and the other everything.
func correctBoth(partial, full *scene, at storage.Tick, body int, component, name string, v float64) {
	t := partial.t
	t.Helper()
	for _, s := range []*scene{partial, full} {
		c, err := s.Game().Builtin.Component(component)
		must(t, err)
		field, err := c.Field(name)
		must(t, err)
		must(t, s.Correct(at, s.bodies[body].Handle(), field, schema.Value{Number: v}))
	}
	must(t, partial.Resimulate())
	must(t, full.Redo(at-1))
	if partial.Checksum() != full.Checksum() {
		t.Fatalf("at tick %d, correcting %s gives %+v", full.Tick(), name, full.Compare(partial.App))
	}
}

func TestRedoingOnlyTheIslandsReachedEqualsAFullRedo(t *testing.T) {
	const piles = 12
	for _, solver := range []string{"solver=soft", "solver=classic numeric=fixed"} {
		r := rand.New(rand.NewPCG(10, 0))
		partial, full := heapScene(t, solver, piles), heapScene(t, solver, piles)
		for range 60 {
			partial.run(0.1)
			full.run(0.1)
			at, body := full.Tick()-1-storage.Tick(r.IntN(4)), 3+r.IntN(2*piles)
			switch r.IntN(8) {
			case 0:
				correctBoth(partial, full, at, 0, "JoltBody", "Friction", r.Float64())
			case 1:
				correctBoth(partial, full, at, body, "RigidBody", "VelX", 40)
			case 2:
				correctBoth(partial, full, at, 3+2*piles+r.IntN(piles/4), "Joint", "Max", r.Float64())
			case 3:
				correctBoth(partial, full, at, body, "JoltBody", "Mass", 0.5+r.Float64())
			default:
				correctBoth(partial, full, at, body, "RigidBody", "VelY", 4*r.Float64())
			}
		}
		if partial.physics.Reused() < 1000 || full.physics.Reused() > 0 {
			t.Errorf("%s: %d bodies were reused, and %d in full redos", solver, partial.physics.Reused(), full.physics.Reused())
		}
	}
}

func TestACorrectionReachesOnlyItsOwnPile(t *testing.T) {
	partial, full := heapScene(t, "solver=soft", 8), heapScene(t, "solver=soft", 8)
	before := 0
	for range 2 { // Offline, the first resimulation is what starts the keeping.
		partial.run(0.4)
		full.run(0.4)
		before = partial.physics.Reused()
		correctBoth(partial, full, full.Tick()-5, 7, "RigidBody", "VelZ", 1)
	}
	partial.near("the bodies that were spared", float64(partial.physics.Reused()-before), 5*14, 0)
}

func TestWorkersChangeNoBit(t *testing.T) {
	for _, solver := range []string{"solver=soft", "solver=classic"} {
		if testing.Short() && solver != "solver=soft" {
			continue
		}
		one, three := heapScene(t, solver+" workers=1", 400), heapScene(t, solver+" workers=3", 400)
		one.run(0.6)
		three.run(0.6)
		if one.Checksum() != three.Checksum() {
			t.Errorf("%s: three workers give %+v", solver, one.Compare(three.App))
		}
	}
}

func TestACorrectionThatDigsReachesWhatStandsThere(t *testing.T) {
	const script = `self.digger = box{ PosX = 20, PosY = 2.5 } box{ PosX = 2.5, PosY = 2.5, HalfX = 0.4 } box{ PosX = 9, PosY = 2.5 } end,
		update = function(self) if self.digger.JoltBody.Mass > 2 then tnx.dig(2, 1) end`
	partial, full := onTiles(t, &tiles{rows: flatMap}, script, nil), onTiles(t, &tiles{rows: flatMap}, script, nil)
	for _, mass := range []float64{2, 3} {
		partial.run(0.15)
		full.run(0.15)
		correctBoth(partial, full, full.Tick()-6, 0, "JoltBody", "Mass", mass)
	}
	if partial.velocity(1).Y > -0.5 || partial.physics.Reused() == 0 {
		t.Errorf("the box falls at %v, and %d bodies were reused", partial.velocity(1), partial.physics.Reused())
	}
}

func TestACorrectionEqualsAFullRedoWhileThingsComeAndGo(t *testing.T) {
	const piles = 24
	script := fmt.Sprintf(heaps, piles-1) + strings.TrimPrefix(tinkering, "floor()")
	for _, solver := range []string{"solver=soft", "solver=classic numeric=fixed"} {
		r := rand.New(rand.NewPCG(11, 0))
		partial, full := jointScene(t, "tick_rate=60 "+solver, script, nil), jointScene(t, "tick_rate=60 "+solver, script, nil)
		for range 40 {
			partial.run(0.1)
			full.run(0.1)
			if body := 3 + r.IntN(2*piles); full.bodies[body].Alive() {
				correctBoth(partial, full, full.Tick()-1-storage.Tick(r.IntN(4)), body, "RigidBody", "VelY", 6*r.Float64())
			}
		}
		if partial.physics.Reused() < 100 {
			t.Errorf("%s: only %d bodies were reused", solver, partial.physics.Reused())
		}
	}
}
