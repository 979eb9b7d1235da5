package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/tnxrun/tnx/systems/geom"
)

func TestFreeFall(t *testing.T) {
	for _, interval := range []float64{1, 4} {
		inBothModes(t, fmt.Sprint(interval), fmt.Sprint("physics_interval=", interval),
			`box{ Mass = 50 } ball{ PosX = 5, GravityScale = 0.5, VelX = 3 } ball{ PosX = -5, GravityScale = 0, VelZ = 4, LinearDamping = 1 }`, func(s *scene) {
				s.run(2)
				lag := gravity * interval * s.Delta() // What a step's gravity, taken at its start, adds in two seconds.
				if s.Game().Engine.Solver == "soft" {
					lag = gravity / 256 // That is the rate of its substeps.
				}
				s.near("the speed", s.velocity(0).Y, -2*gravity, 0.003)
				s.near("the drop", s.position(0).Y, -2*gravity-lag, 0.004)
				s.near("half the drop", s.position(1).Y, -gravity-lag/2, 0.004)
				s.near("the range", s.position(1).X, 11, 0.002)
				s.near("the damped speed", s.velocity(2).Z, 4*math.Exp(-2), 0.02)
			})
	}
}

func TestMomentumIsConserved(t *testing.T) {
	const script = `for i = 1, 40 do
    local x, y, z = i % 4 * 2 - 3, math.floor(i / 4) % 4 * 2 - 3, math.floor(i / 16) * 2 - 2
    local shape = i % 2 == 0 and box or ball
    shape{ PosX = x, PosY = y, PosZ = z, VelX = 1 - x, VelY = -y, VelZ = math.random() - z, Mass = 1 + i % 5, Restitution = 0.5 }
      :set_rotation(math.random(), math.random(), math.random())
  end`
	inBothModes(t, "cloud", "gravity=0", script, func(s *scene) {
		totals := func() (linear, angular geom.Vec, energy float64) {
			for i := range s.bodies {
				mass, v, w := s.get(i, "JoltBody.Mass"), s.velocity(i), s.spin(i)
				inertia := mass * [...]float64{1.0 / 6, 0.1}[int(s.get(i, "JoltBody.Shape"))]
				linear, angular = linear.Along(v, mass), angular.Along(s.position(i).Cross(v), mass).Along(w, inertia)
				energy += (mass*v.Dot(v) + inertia*w.Dot(w)) / 2
			}
			return linear, angular, energy
		}
		linear, angular, energy := totals()
		s.run(3)
		linearAfter, angularAfter, energyAfter := totals()
		s.near("the change of momentum", linearAfter.Sub(linear).Len(), 0, 0.01)
		s.near("the change of angular momentum", angularAfter.Sub(angular).Len(), 0, 0.02*angular.Len())
		s.near("the energy that is left", energyAfter/energy, 0.35, 0.3)
	})
}

func TestElasticCollisions(t *testing.T) {
	for _, shapes := range [][2]string{{"ball", "ball"}, {"ball", "box"}, {"box", "ball"}, {"box", "box"}} {
		for _, c := range []struct{ mass, speed float64 }{{1, 3}, {3, 3}, {1, 0.4}, {1, 400}} {
			script := fmt.Sprintf(`%s{ VelX = %v, Restitution = 1 } %s{ PosX = 1.3, Mass = %v, Restitution = 1 }`, shapes[0], c.speed, shapes[1], c.mass)
			inBothModes(t, fmt.Sprint(shapes, c), "gravity=0", script, func(s *scene) {
				s.run(1)
				s.near("the striker's speed", s.velocity(0).X, c.speed*(1-c.mass)/(1+c.mass), c.speed/1000)
				s.near("the target's speed", s.velocity(1).X, c.speed*2/(1+c.mass), c.speed/1000)
				s.near("the spin", s.spin(0).Len()+s.spin(1).Len(), 0, c.speed/1000)
			})
		}
	}
	inBothModes(t, "glancing", "gravity=0", `ball{ VelX = 5, Restitution = 1, Friction = 0 } ball{ PosX = 3, PosZ = 0.5 }`, func(s *scene) {
		s.run(1)
		s.near("the cosine between the two", s.velocity(0).Unit().Dot(s.velocity(1).Unit()), 0, 0.002)
		s.near("the sine of the target's angle", s.velocity(1).Unit().Z, 0.5, 0.005)
	})
}

func TestBounceHeight(t *testing.T) {
	for _, rate := range []string{"tick_rate=30", "tick_rate=128"} {
		for _, e := range []float64{0, 0.5, 0.8, 1} {
			for _, shape := range []string{"ball", "box"} {
				inBothModes(t, fmt.Sprint(rate, shape, e), rate, fmt.Sprintf(`floor() %s{ PosY = 5.5, Restitution = %v }`, shape, e), func(s *scene) {
					s.run(1.05)
					top := 0.0
					s.run(1.2, func() { top = max(top, s.position(1).Y-0.5) })
					s.near("the height", top, 5*e*e, 0.025)
				})
			}
		}
	}
}

func TestSlope(t *testing.T) {
	const friction = 0.5 // It holds up to 26.6°.
	for _, c := range []struct {
		shape   string
		degrees float64
	}{{"box", 15}, {"box", 26}, {"box", 28}, {"box", 40}, {"ball", 20}} {
		sin, cos := math.Sincos(c.degrees * math.Pi / 180)
		want := max(gravity*(sin-friction*cos), 0)
		if c.shape == "ball" {
			want = gravity * sin * 5 / 7
		}
		script := fmt.Sprintf(`local a = math.rad(%v) floor{ PosY = 0 }:set_rotation(0, 0, a)
      %s{ PosX = -math.sin(a), PosY = math.cos(a) }:set_rotation(0, 0, a)`, c.degrees, c.shape)
		inBothModes(t, fmt.Sprint(c), "", script, func(s *scene) {
			from := s.position(1)
			s.run(2)
			s.near("the acceleration", s.velocity(1).Len()/2, want, 0.01)
			s.near("the distance", s.position(1).Sub(from).Len(), 2*want, 0.002+want/50)
		})
	}
}

func TestFrictionStopsASlideAndATwist(t *testing.T) {
	inBothModes(t, "", "", `floor() box{ PosY = 0.5, VelX = 3, VelZ = 4 } box{ PosX = -9, PosY = 0.5, AngVelY = 8 }`, func(s *scene) {
		s.run(2)
		const distance = 5 * 5 / (2 * 0.5 * gravity)
		s.near("x", s.position(1).X, distance*3/5, 0.02)
		s.near("z", s.position(1).Z, distance*4/5, 0.02)
		s.near("the twist", s.spin(2).Len(), 0, 0)
	})
}

func TestTheSeamsOfAFloorTripNothing(t *testing.T) {
	const script = `box{ PosY = 0.5, VelX = 6, Friction = 0 } ball{ PosY = 0.5, PosZ = 2, VelX = 6, Friction = 0 }
    for x = -1, 20 do for z = -1, 3 do box{ PosX = x, PosY = -0.5, PosZ = z, Motion = "static" } end end`
	inBothModes(t, "", "tick_rate=60", script, func(s *scene) {
		s.run(3, func() { s.near("the hop", max(s.position(0).Y, s.position(1).Y), 0.5, 0.006) })
		s.near("the box's speed", s.velocity(0).X, 6, 0.01)
		s.near("the ball's speed", s.velocity(1).X, 6, 0.01)
	})
}

func TestTumbledBoxesComeToRestOnAFace(t *testing.T) {
	const script = `floor() for i = 1, 30 do
    box{ PosX = i * 6, PosY = 3, HalfY = 0.25, HalfZ = 0.75, AngVelZ = math.random(-9, 9) }:set_rotation(i, i * 2, i * 3) end`
	inBothModes(t, "", "", script, func(s *scene) {
		s.run(8)
		s.wantAwake(0)
		for i := 1; i < len(s.bodies); i++ {
			y := s.position(i).Y
			s.near("the height", y, min(max(math.Round(y*4)/4, 0.25), 0.75), 0.007)
		}
	})
}

func TestCrossedEdgesBear(t *testing.T) {
	const script = `box{ Motion = "static", HalfZ = 3 }:set_rotation(0, 0, math.pi / 4)
    box{ PosY = 2, HalfX = 3, Plane = "xy" }:set_rotation(0, math.pi / 4, 0)`
	inBothModes(t, "", "", script, func(s *scene) {
		s.run(1)
		s.near("the height", s.position(1).Y, math.Sqrt2, 0.006)
	})
}

func TestATowerStands(t *testing.T) {
	for rate, height := range map[string]int{"tick_rate=128": 20, "tick_rate=60": 10, "tick_rate=30": 6} {
		inBothModes(t, rate, rate, fmt.Sprintf(`floor() for i = 1, %d do box{ PosY = i * 1.01 - 0.5, PosX = i %% 2 / 20 } end`, height), func(s *scene) {
			s.run(5)
			s.wantAwake(0)
			s.near("the top's distance from its place", s.position(height).Sub(geom.Vec{Y: float64(height) - 0.5}).Len(), 0, 0.08)
		})
	}
}

func TestAFastSphereDoesNotPassAThinWall(t *testing.T) {
	for name, script := range map[string]string{
		"static":    `ball{ HalfX = 0.05, VelX = 3000, VelY = 100 } box{ PosX = 30, HalfX = 0.005, HalfY = 900, HalfZ = 9, Motion = "static" }`,
		"kinematic": `ball{ HalfX = 0.05, VelX = 50 } box{ PosX = 30, HalfX = 0.005, VelX = -2000, Motion = "kinematic" }`,
		"struck": `ball{ HalfX = 0.1 } box{ PosX = 1, HalfX = 0.005, Motion = "static", Layer = 2 }
      ball{ PosX = -9, VelX = 900, Mass = 50, Mask = 1, Restitution = 1 }`,
		"between two": `ball{ HalfX = 0.05, VelX = -2000, Restitution = 1 } for x = 1, -1, -2 do box{ PosX = x, HalfX = 0.005, Motion = "static" } end`,
	} {
		inBothModes(t, name, "gravity=0", script, func(s *scene) {
			s.run(0.25, func() {
				if s.position(0).X > s.position(1).X {
					s.t.Fatalf("at tick %d the ball is at %v, past the wall at %v", s.Tick(), s.position(0), s.position(1))
				}
			})
		})
	}
	inBothModes(t, "a near miss", "gravity=0", `ball{ VelX = 900, PosY = 1.01 } box{ PosX = 3, Motion = "static" }`, func(s *scene) {
		s.run(0.1)
		s.near("the change of velocity", s.velocity(0).Sub(geom.Vec{X: 900}).Len(), 0, 0)
	})
}

func TestAKinematicBodyCarriesAndIsNotPushed(t *testing.T) {
	inBothModes(t, "", "", `floor{ Motion = "kinematic", VelX = 1, VelY = 0.5 } box{ PosY = 0.5, Mass = 1000 }`, func(s *scene) {
		s.run(4)
		s.near("the platform's error", s.position(0).Sub(geom.Vec{X: 4, Y: 1.5}).Len(), 0, 0.001)
		s.near("the load's error", s.velocity(1).Sub(s.velocity(0)).Len(), 0, 0.001)
	})
}

func TestLayers(t *testing.T) {
	inBothModes(t, "", "", `floor{ Layer = 2, Mask = 3 } ball{ PosY = 1 } ball{ PosX = 2, PosY = 1, Mask = 1 } ball{ PosX = 4, PosY = 1, Layer = 4 }`, func(s *scene) {
		s.run(2)
		s.near("the ball that matches", s.position(1).Y, 0.5, 0.006)
		s.near("the ball whose mask does not", s.velocity(2).Y, -2*gravity, 0.01)
		s.near("the ball whose layer does not", s.velocity(3).Y, -2*gravity, 0.01)
	})
}

func TestAPlaneIsKept(t *testing.T) {
	const script = `floor() for i = 1, 20 do
    (i % 2 == 0 and box or ball){ Plane = "xy", HalfZ = 0.05, PosX = math.random(), PosY = i * 0.8, PosZ = i % 3 / 100, VelZ = 1, AngVelX = 1 } end`
	inBothModes(t, "", "", script, func(s *scene) {
		s.run(4)
		turned := 0.0
		for i := 1; i < len(s.bodies); i++ {
			s.near("z", s.position(i).Z, float64(i%3)/100, 1e-5)
			rotation := s.vec(i, "Transform.RotQ")
			s.near("the turn out of the plane", math.Hypot(rotation.X, rotation.Y), 0, 0)
			turned += math.Abs(rotation.Z)
			for j := 1; j < i; j++ {
				s.near("an overlap", min(s.position(i).Sub(s.position(j)).Len(), 0.98), 0.98, 0)
			}
		}
		s.near("the turns in the plane", min(turned, 1), 1, 0)
	})
}

func TestCoincidentBodiesPart(t *testing.T) {
	for _, shape := range []string{"ball", "box", "(i % 2 == 0 and box or ball)"} {
		for _, plane := range []string{"none", "xz"} {
			inBothModes(t, shape+plane, "gravity=0", fmt.Sprintf(`for i = 1, 8 do %s{ Plane = %q } end`, shape, plane), func(s *scene) {
				s.run(3)
				for i := range s.bodies {
					s.near("the speed that parting gave", s.velocity(i).Len(), 0, 0)
					for j := range i {
						s.near("the distance", min(s.position(i).Sub(s.position(j)).Len(), 0.98), 0.98, 0)
					}
				}
			})
		}
	}
}

func TestAnElasticGasKeepsItsEnergy(t *testing.T) {
	const script = `for i = 0, 63 do
      ball{ PosX = i % 8 * 1.2 - 4.2, PosY = math.floor(i / 8) * 1.2 - 4.2, VelX = math.random(-9, 9), VelY = math.random(-9, 9), Restitution = 1, Friction = 0, Plane = "xy" }
    end
    for side = -5.5, 5.5, 11 do box{ PosX = side, HalfY = 6, Motion = "static" } box{ PosY = side, HalfX = 6, Motion = "static" } end`
	inBothModes(t, "", "gravity=0", script, func(s *scene) {
		energy := func() (sum float64) {
			for i := range s.bodies {
				sum += s.velocity(i).Dot(s.velocity(i))
			}
			return sum
		}
		before := energy()
		s.run(10)
		s.near("the energy", energy()/before, 0.98, 0.021)
	})
}

func TestPressingOnTilesCatchesNoSeam(t *testing.T) {
	for _, shape := range []string{"box", "ball"} {
		script := shape + `{ PosX = 1, Friction = 0, VelY = 10, Plane = "xy" } for y = -2, 9 do box{ PosY = y, Motion = "static" } end`
		inBothModes(t, "a jump/"+shape, "tick_rate=60", script, func(s *scene) {
			s.run(1, func() { s.set(0, "RigidBody.VelX", -6) })
			s.near("the height", s.position(0).Y, 10-gravity/2, 0.1)
		})
	}
	const bricks = `for i = 1, 100 do ball{ PosX = i / 50, PosY = 1 + i / 77, HalfX = 0.2, VelX = 20, VelY = -22, Restitution = 1, Friction = 0, Layer = 2, Mask = 1 } end
    for x = -2, 9 do box{ PosX = x, Motion = "static" } end`
	inBothModes(t, "a bounce", "gravity=0 physics_interval=4", bricks, func(s *scene) {
		s.run(0.25)
		for i := range 100 {
			s.near("the error", s.velocity(i).Sub(geom.Vec{X: 20, Y: 22}).Len(), 0, 0.01)
		}
	})
}
