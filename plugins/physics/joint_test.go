package physics_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/systems/geom"
)

const jointTOML = sceneTOML + `
[entity.Link]
components = ["CJoint"]
entities_per_chunk = 16
`

// jointFiles gives a scene's script join, and adds some TOML that may name ears.lua. Joints come after all the bodies in scene.bodies.
func jointFiles(toml, script, ears string) fstest.MapFS {
	const join = `local function join(fields) return tnx.spawn("Link", { Joint = fields }) end`
	return fstest.MapFS{
		"scene/mod.toml": {Data: []byte(jointTOML + toml)}, "scene/main.lua": {Data: []byte(join + sceneLua + script + " end }")}, "scene/ears.lua": {Data: []byte(ears)},
	}
}

func jointScene(t *testing.T, settings, script string, save *framework.Save) *scene {
	t.Helper()
	return openFiles(t, jointFiles("", script, ""), settings, save)
}

func withJoints(t *testing.T, name, settings, script string, check func(*scene)) {
	t.Helper()
	modes := []string{"numeric=float solver=soft", "numeric=fixed solver=classic"}
	if testing.Short() {
		modes = modes[:1]
	}
	for _, mode := range modes {
		t.Run(name+"/"+mode, func(t *testing.T) { check(jointScene(t, "tick_rate=60 "+mode+" "+settings, script, nil)) })
	}
}

// period runs for a time, and returns the mean time between a value's upward crossings of zero.
func (s *scene) period(seconds float64, value func() float64) float64 {
	var crossings []float64
	before := value()
	s.run(seconds, func() {
		now := value()
		if before < 0 && now >= 0 {
			crossings = append(crossings, s.Time()-s.Delta()*now/(now-before))
		}
		before = now
	})
	if len(crossings) < 2 {
		s.t.Fatalf("it crossed zero %d times", len(crossings))
	}
	return (crossings[len(crossings)-1] - crossings[0]) / float64(len(crossings)-1)
}

func TestAPendulumsPeriod(t *testing.T) {
	const length, angle, radius = 2.0, 0.1, 0.5
	for kind, inertia := range map[string]float64{"distance": 0, "ball": 0.4 * radius * radius, "hinge": 0.4 * radius * radius} {
		for _, plane := range []string{"none", "xy"} {
			script := fmt.Sprintf(`join{ Kind = %q, AxisZ = 1, A = ball{ Plane = %q, PosX = %v, PosY = %v } }`, kind, plane, length*math.Sin(angle), -length*math.Cos(angle))
			withJoints(t, kind+"/"+plane, "", script, func(s *scene) {
				want := 2 * math.Pi * math.Sqrt((length*length+inertia)/(gravity*length)) * (1 + angle*angle/16)
				s.near("the period", s.period(9, func() float64 { return s.position(0).X }), want, want/500)
				reach := 0.0
				s.run(3, func() { reach = max(reach, s.position(0).X) })
				s.near("the swing that is left", reach/(length*math.Sin(angle)), 1, 0.03)
				s.near("the length", s.position(0).Len(), length, 0.001)
			})
		}
	}
}

func TestAMotorsSpeedAndForce(t *testing.T) {
	// About its edge, the door's inertia is 3 × (1/6 + 1/4).
	const door = `join{ Kind = "hinge", PosX = -0.5, MotorSpeed = 2, MotorForce = 1.25, %s = box{ Mass = 3 } }`
	for _, side := range []string{"A", "B"} {
		withJoints(t, "hinge/"+side, "", fmt.Sprintf(door, side), func(s *scene) {
			s.run(1)
			s.near("the speed that the torque has given", s.spin(0).Y, 1, 0.01)
			s.run(5)
			s.near("the speed", s.spin(0).Y, 2, 0.002)
			s.near("the angle", s.get(1, "Joint.Angle"), 10, 0.05)
			s.near("the distance from the hinge", s.position(0).Sub(geom.Vec{X: -0.5}).Len(), 0.5, 0.002)
		})
	}
	withJoints(t, "a slow lift", "", `join{ Kind = "slider", MotorSpeed = 1 / 64, MotorForce = 100, B = box{ Mass = 5 } }`, func(s *scene) {
		s.run(4)
		s.near("the travel", s.get(1, "Joint.Travel"), 4.0/64, 0.002)
		s.near("the force", s.get(1, "Joint.Force"), 5*gravity, 0.01)
	})
	withJoints(t, "a winch", "", `join{ MotorSpeed = -1, MotorForce = 100, Min = 1, Max = 9, B = ball{ PosY = -4 } }`, func(s *scene) {
		s.run(2)
		s.near("the length", s.get(1, "Joint.Travel"), 2, 0.01)
		s.run(3)
		s.near("the height at the limit", s.position(0).Y, -1, 0.002)
		s.wantAwake(0)
	})
	withJoints(t, "two free bodies", "gravity=0", `join{ Kind = "hinge", AxisX = 1, MotorSpeed = 150, MotorForce = 900, A = ball{ Mass = 2 }, B = ball{ PosX = 2 } }`, func(s *scene) {
		s.run(1)
		s.near("A's spin", s.spin(0).X, -50, 0.05)
		s.near("B's spin", s.spin(1).X, 100, 0.05)
	})
}

func TestAHingeHoldsAndTurnsAThinRod(t *testing.T) {
	const rod = `join{ Kind = "hinge", MotorSpeed = 1, MotorForce = 1000, B = box{ PosX = 2, HalfX = 2, HalfY = %[1]g, HalfZ = %[1]g } }`
	for _, half := range []float64{0.01, 0.002} {
		withJoints(t, fmt.Sprint(half), "", fmt.Sprintf(rod, half), func(s *scene) {
			s.run(2)
			s.near("the angle", s.get(1, "Joint.Angle"), 2, 0.02)
			s.near("the height", s.position(0).Y, 0, 0.002)
		})
	}
}

func TestAMotorOfAnyForceStopsAtALimit(t *testing.T) {
	for kind, c := range map[string]struct {
		fields string
		end    geom.Vec
	}{
		"hinge":    {"AxisZ = 1, MotorSpeed = -2, Min = -1", geom.Vec{X: math.Cos(1), Y: -math.Sin(1)}},
		"ball":     {"AxisZ = 1, MotorSpeed = 2, TwistMax = 1", geom.Vec{X: math.Cos(1), Y: math.Sin(1)}},
		"slider":   {"AxisX = 1, MotorSpeed = 2, Max = 1", geom.Vec{X: 2}},
		"distance": {"MotorSpeed = 2, Max = 3", geom.Vec{X: 3}},
	} {
		script := fmt.Sprintf(`join{ Kind = %q, B = box{ PosX = 1 }, MotorForce = 1e9, %s }`, kind, c.fields)
		withJoints(t, kind, "gravity=0", script, func(s *scene) {
			s.run(3)
			s.near("the distance from the limit", s.position(0).Sub(c.end).Len(), 0, 0.002)
			s.wantAwake(0)
		})
	}
}

func TestASpringsPeriodAndSag(t *testing.T) {
	for name, fields := range map[string]string{"slider": `Kind = "slider"`, "distance": `PosY = 3`} {
		withJoints(t, name, "", `join{ SpringStiffness = 50, B = box{ Mass = 2 }, `+fields+` }`, func(s *scene) {
			const sag = 2 * gravity / 50
			s.near("the period", s.period(4, func() float64 { return s.position(0).Y + sag }), 2*math.Pi/5, 0.005)
			s.set(1, "Joint.SpringDamping", 20)
			s.run(4)
			s.near("the sag", s.position(0).Y, -sag, 0.003)
			s.wantAwake(0)
		})
	}
	for _, kind := range []string{"hinge", "ball"} {
		withJoints(t, kind, "", `join{ Kind = "`+kind+`", SpringStiffness = 6, SpringTarget = 1, B = box{} }`, func(s *scene) {
			s.near("the period", s.period(4, func() float64 { return s.get(0, "Transform.RotQy") - math.Sin(0.5) }), 2*math.Pi/6, 0.005)
		})
	}
}

func TestLimits(t *testing.T) {
	for name, c := range map[string]struct {
		fields, read string
		want         float64
	}{
		"a hinge":  {`Kind = "hinge", AxisZ = 1, Min = -0.5, Max = 1`, "Angle", -0.5},
		"a cone":   {`Kind = "ball", AxisX = 1, Max = 0.7`, "Angle", 0.7},
		"a slider": {`Kind = "slider", AxisX = 1, AxisY = -1, Max = 1.5`, "Travel", 1.5},
		"a rope":   {`Max = 3`, "Travel", 3},
		"a rod":    {`Min = 1, Max = 1`, "Travel", 1},
	} {
		withJoints(t, name, "", `join{ B = box{ PosX = 2, LinearDamping = 3, AngularDamping = 3 }, `+c.fields+` }`, func(s *scene) {
			s.run(0.25)
			s.run(6, func() { s.near("the overshoot", max(s.get(1, "Joint."+c.read)/c.want, 1), 1, 0.005) })
			s.near("the end", s.get(1, "Joint."+c.read), c.want, 0.002)
			s.wantAwake(0)
		})
	}
}

func TestABallTwistsWithinItsLimits(t *testing.T) {
	const limb = `join{ Kind = "ball", AxisX = 1, Max = 1.2, TwistMin = -0.3, TwistMax = 0.6, %s, B = box{ PosX = 1, HalfY = 0.1, HalfZ = 0.2, %s } }`
	twist := func(s *scene) float64 {
		return 2 * math.Atan(s.get(0, "Transform.RotQx")/s.get(0, "Transform.RotQw"))
	}
	for want, speed := range map[float64]string{-0.3: "-3", 0.6: "3"} {
		withJoints(t, "a motor at "+speed, "", fmt.Sprintf(limb, "MotorForce = 0.5, MotorSpeed = "+speed, "AngularDamping = 3"), func(s *scene) {
			s.run(4)
			s.near("the twist", twist(s), want, 0.005)
			s.near("the swing", s.get(1, "Joint.Angle"), 1.2, 0.005)
		})
	}
	withJoints(t, "thrown about", "", fmt.Sprintf(limb, "Collide = false", "AngVelX = 30, VelZ = 8"), func(s *scene) {
		s.run(4, func() {
			s.near("the twist", twist(s), 0.15, 0.46)
			s.near("the speed", s.velocity(0).Len(), 0, 9)
		})
	})
}

func TestAChainStretchesLittle(t *testing.T) {
	for _, c := range []struct {
		kind, plane string
		load        float64
	}{{"ball", "none", 1}, {"hinge", "xy", 1}, {"distance", "none", 1}, {"ball", "none", 100}} {
		script := fmt.Sprintf(`local last for i = 1, 30 do
      local link = box{ PosX = i / 2 - 0.25, HalfX = 0.25, HalfY = 0.05, HalfZ = 0.05, Mask = 0, Plane = %q, Mass = i == 30 and %v or 1 }
      join{ Kind = %q, A = last, B = link, PosX = i / 2 - 0.5, AxisZ = 1 } last = link end`, c.plane, c.load, c.kind)
		withJoints(t, fmt.Sprint(c), "", script, func(s *scene) {
			worst := 0.0
			s.run(3, func() {
				length := s.position(0).Len()
				for i := 1; i < 30; i++ {
					length += s.position(i).Sub(s.position(i - 1)).Len()
				}
				worst = max(worst, length/14.75-1)
			})
			s.t.Logf("it stretches by %.2f%%", 100*worst)
			s.near("the stretch, as it swings down from level", worst, 0, 0.02)
		})
	}
}

func TestAFixedJointBearsAndBreaks(t *testing.T) {
	const beam = `join{ Kind = "fixed", B = box{ PosX = 2, Mass = 10 }, %s }`
	withJoints(t, "bears", "", fmt.Sprintf(beam, "BreakForce = 110, BreakTorque = 220"), func(s *scene) {
		s.run(1)
		s.near("the droop", s.position(0).Y, 0, 0.001)
		s.near("the force", s.get(1, "Joint.Force"), 10*gravity, 0.1)
		s.near("the torque", s.get(1, "Joint.Torque"), 20*gravity, 0.1)
		s.wantAwake(0)
	})
	for _, limit := range []string{"BreakForce = 90", "BreakTorque = 180"} {
		withJoints(t, limit, "", fmt.Sprintf(beam, limit), func(s *scene) {
			s.run(1)
			s.near("Broken", s.get(1, "Joint.Broken"), 1, 0)
			s.near("the fall", s.velocity(0).Y, -gravity, 0.05)
		})
	}
	withJoints(t, "a blow goes through", "gravity=0", `join{ Kind = "fixed", B = box{}, BreakForce = 50 } ball{ PosX = -3, VelX = 20, Mass = 9 }`, func(s *scene) {
		s.run(0.5)
		s.near("the momentum", s.velocity(0).X+9*s.velocity(1).X, 180, 1)
	})
}

func TestAWeldOrASliderNeedsNoAnchor(t *testing.T) {
	const pebbles = `local function pebble(f) f.PosX, f.HalfX, f.HalfY, f.HalfZ = 900, 0.05, 0.05, 0.05 return box(f) end
    join{ Kind = %q, AxisX = 1, A = pebble{} } join{ Kind = %[1]q, AxisX = 1, A = pebble{ PosZ = 1, VelY = 3 }, B = pebble{ PosZ = 1.25 } }`
	for _, kind := range []string{"fixed", "slider"} {
		withJoints(t, kind, "", fmt.Sprintf(pebbles, kind), func(s *scene) {
			s.run(1)
			s.near("the drop", s.position(0).Y, 0, 0.001)
			s.near("the distance", s.position(1).Sub(s.position(2)).Len(), 0.25, 0.005)
		})
	}
}

func TestAnInfiniteAnchorIsRefused(t *testing.T) {
	s := jointScene(t, "", `join{ B = box{} }`, nil)
	s.set(1, "Joint.PosY", math.Inf(1))
	if err := s.Step(); err == nil || !strings.Contains(err.Error(), "Joint.PosY of Link must be within") {
		t.Error(err)
	}
}

func TestJoinedBodiesCollideOnlyIfAsked(t *testing.T) {
	withJoints(t, "", "", `join{ Kind = "slider", A = floor(), B = box{ PosY = 1 }, Collide = true }`, func(s *scene) {
		s.run(2)
		s.near("the height", s.position(1).Y, 0.5, 0.006)
		s.wantAwake(0)
		s.set(2, "Joint.Collide", 0)
		s.run(1)
		s.near("the fall", s.velocity(1).Y, -gravity, 0.01)
	})
}

func TestWhatWakesAJoinedBody(t *testing.T) {
	const script = `local hook, top = box{ Motion = "static", PosY = 2 }, ball{} join{ A = hook, B = top } join{ A = top, B = ball{ PosY = -2 } }`
	for name, c := range map[string]struct {
		change func(*scene)
		awake  int
		lowest float64
	}{
		"nothing":           {func(*scene) {}, 0, -2},
		"a limit":           {func(s *scene) { s.set(3, "Joint.Max", 3) }, 2, -3},
		"a moved support":   {func(s *scene) { s.set(0, "Transform.PosY", 3) }, 2, -1},
		"a destroyed joint": {func(s *scene) { s.Store().Destroy(s.bodies[3]) }, 2, -2 - gravity/2},
		"a destroyed body":  {func(s *scene) { s.Store().Destroy(s.bodies[0]) }, 2, -2 - gravity/2},
		"Broken":            {func(s *scene) { s.set(3, "Joint.Broken", 1) }, 2, -2 - gravity/2},
	} {
		withJoints(t, name, "", script, func(s *scene) {
			s.run(1)
			c.change(s)
			s.run(s.Delta())
			s.wantAwake(c.awake)
			s.run(1 - s.Delta())
			s.near("the lowest", s.position(2).Y, c.lowest, 0.03)
		})
	}
}

func TestAKinematicBodyCarriesWhatIsJoinedToIt(t *testing.T) {
	withJoints(t, "", "", `join{ Kind = "fixed", A = box{ Motion = "kinematic", VelY = 1, AngVelY = math.pi / 2 }, B = box{ PosX = 3, Trigger = true } }`, func(s *scene) {
		s.run(1)
		s.near("the error", s.position(1).Sub(geom.Vec{Y: 1, Z: -3}).Len(), 0, 0.005)
	})
}

// car has a body, and then for each wheel a strut, a knuckle at the front, and the wheel. Its joints are in that order too.
const car = `floor{ Friction = 1 }
  local body = box{ PosY = 0.9, HalfX = 0.8, HalfY = 0.25, HalfZ = 1.8, Mass = 800, Layer = 2, Mask = 1 }
  for z = -1.3, 1.3, 2.6 do for x = -0.9, 0.9, 1.8 do
    local function part(mask) return ball{ PosX = x, PosY = 0.4, PosZ = z, HalfX = 0.4, Mass = 25, Friction = 1, Layer = 2, Mask = mask } end
    local function at(fields) fields.PosX, fields.PosY, fields.PosZ = x, 0.4, z join(fields) return fields.B end
    local hub = at{ Kind = "slider", A = body, B = part(0), SpringStiffness = 25000, SpringDamping = 2500, Min = -0.2, Max = 0.25 }
    if z < 0 then hub = at{ Kind = "hinge", A = hub, B = part(0), SpringStiffness = 50000, SpringDamping = 2000 } end
    at{ Kind = "hinge", AxisX = -1, A = hub, B = part(1), MotorForce = 400 }
  end end`

func TestACarDrivesAndSteers(t *testing.T) {
	const body = 1
	steering, wheels := []int{13, 16}, []int{14, 17, 19, 21}
	withJoints(t, "", "", car, func(s *scene) {
		set := func(joints []int, field string, v float64) {
			for _, j := range joints {
				s.set(j, field, v)
			}
		}
		upright := func() {
			s.near("the tilt", math.Hypot(s.get(body, "Transform.RotQx"), s.get(body, "Transform.RotQz")), 0, 0.05)
		}
		s.run(2)
		s.near("the sag", s.get(12, "Joint.Travel"), 200*gravity/25000, 0.002)
		s.wantAwake(0)
		set(wheels, "Joint.MotorSpeed", 75)
		s.run(10, upright)
		s.near("the speed", s.velocity(body).Z, -30, 0.1)
		s.near("the drift", s.position(body).X, 0, 0.5)
		set(wheels, "Joint.MotorSpeed", 15)
		s.run(8, upright)
		set(wheels[:2], "Joint.MotorForce", 0)
		set(wheels[2:], "Joint.MotorForce", 60)
		set(steering, "Joint.SpringTarget", 0.2)
		s.run(3, upright)
		radius := 2.6 / math.Tan(0.2)
		s.near("the turning circle", s.velocity(body).Len()/s.spin(body).Y, radius, radius/10)
		set(wheels, "Joint.MotorSpeed", 0)
		set(wheels, "Joint.MotorForce", 1000)
		s.run(4, upright)
		s.wantAwake(0)
	})
}

// Joints that are made at rest, between bodies in any planes, may fight gravity but add no energy.
func TestRandomJointsAddNoEnergy(t *testing.T) {
	const script = `local function pick(...) return (select(math.random(select("#", ...)), ...)) end
    local function around(by) return (math.random() * 2 - 1) * by end
    for _ = 1, %d do math.random() end
    local bodies, usual = {}, pick("none", "xy")
    for i = 1, 6 do
      bodies[i] = box{ PosX = around(3), PosY = around(3), PosZ = around(1), HalfX = 0.1 + math.random(), Mass = 0.2 + math.random() * 5, Mask = 0, Plane = pick(usual, usual, "none", "yz") }
    end
    for i = 1, 7 do
      local a, b, tilt = math.random(0, 6), math.min(i, 6), pick(0, 1e-4, 1)
      join{ Kind = pick("distance", "ball", "hinge", "slider", "fixed"), A = a ~= b and bodies[a] or nil, B = bodies[b], PosX = around(3), PosY = around(3),
        AxisX = around(tilt), AxisY = around(tilt), AxisZ = 1, SpringStiffness = pick(0, 0, 30, 1e9), MotorForce = pick(0, 0, 5) }
    end`
	for seed := range 24 {
		s := jointScene(t, "tick_rate=60", fmt.Sprintf(script, seed*200), nil)
		energy := func() (sum float64) { // It leaves out that of turning.
			for i := range 6 {
				sum += s.get(i, "JoltBody.Mass") * (s.velocity(i).Dot(s.velocity(i))/2 + gravity*s.position(i).Y)
			}
			return sum
		}
		start, most := energy(), 0.0
		s.run(2, func() { most = max(most, energy()-start) })
		s.near(fmt.Sprint("the energy that scene ", seed, " gains"), most, 0, 1)
	}
}
