package character

import (
	"fmt"
	"math"
	"testing"

	"github.com/tnxrun/tnx/systems/geom"
)

var origin geom.Vec

func TestWallsAndCeilings(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		w := new(stage).floor().block(vec(3, 0, 0), vec(1, 9, 50)).block(vec(0, 4, 0), vec(50, 1, 50)).start(t, vec(0, 1, 0), shape)
		w.run(30, 0, 0)
		w.require(w.fields().Grounded && math.Abs(w.soles().Y) < 1e-3 && w.fields().GroundY == 1, "it does not rest on the floor")
		w.run(60, 4, 3, w.grounded)
		f := w.fields()
		w.require(f.OnWall && f.WallX == -1 && f.VelX == 0 && f.VelZ == 3 && near(w.soles().X, 1.6) && near(w.soles().Z, 3), "it does not slide along the wall")
		w.jump(60)
		w.run(2, 0, 0)
		f = w.fields()
		w.require(f.OnCeiling && !f.Grounded && !f.OnWall && f.VelY == 0 && near(w.soles().Y, 1.2) && near(f.AirTime, 2.0/60), "the ceiling does not stop it")
		w.run(1, 1e6, 0)
		w.require(near(w.soles().X, 1.6), "it has gone through the wall")
	})
}

func TestNoSeamCatches(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		for _, numeric := range []string{"float", "fixed"} {
			s := &stage{set: []string{"numeric=" + numeric}}
			for i := range 20 {
				s.block(vec(1000+float64(i), -0.5, 0), vec(0.5, 0.5, 2)).block(vec(1000+float64(i), 2.3, 0), vec(0.5, 0.5, 2))
				s.block(vec(1000+float64(i), 0, 0.9), vec(0.5, 2, 0.5)).block(vec(1020, -float64(i), 0), vec(0.5, 0.5, 2))
			}
			w := s.start(t, vec(1000, 0, 0), shape)
			w.run(1, 0, 0)
			w.run(120, 9, 2, w.grounded)
			w.require(math.Abs(w.soles().X-1018) < 0.02 && near(w.soles().Y, 0), "it has caught in a corridor of its own height")
			must(t, write(w.entity(), w.bodies.rows[w.entity().Type().Index()].position, vec(1021, -1, 0)))
			w.run(60, -3, 0)
			w.require(w.fields().OnWall && near(w.fields().VelY, -20), "it has caught while sliding down a wall")
		}
	})
}

func TestSlopes(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		for _, degrees := range []float64{10, 45, 50} {
			w := new(stage).floor().ramp(2, degrees).start(t, origin, shape)
			w.run(120, 5, 0, w.grounded)
			at := w.soles()
			w.require(near(at.X, 10) && near(w.fields().GroundY, math.Cos(degrees*math.Pi/180)), "a slope has slowed it")
			w.run(30, 0, 0)
			w.require(w.soles() == at, "it slides on a slope")
			w.run(20, -30, 0, w.grounded)
			w.require(near(w.soles().X, 0) && near(w.soles().Y, 0), "it has not come down")
		}
		w := new(stage).floor().ramp(2, 52).start(t, origin, shape)
		w.run(120, 5, 1, w.grounded)
		w.require(w.soles().Y < 0.01 && w.fields().OnWall && near(w.soles().Z, 2), "it climbs what is too steep")
		w.jump(10)
		w.run(200, 5, 0)
		w.require(w.soles().Y < 0.01 && w.fields().Grounded, "it has not slid back")
	})
}

func TestBetweenSteepSlopesItStands(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		w := new(stage).ramp(0, 70).ramp(0, -60).start(t, vec(0.5, 5, 0), shape)
		w.run(90, 0, 0)
		at := w.soles()
		w.run(30, 0, 0, w.grounded)
		w.require(w.soles() == at, "it trembles")
	})
}

func TestSteps(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		for _, speed := range []float64{0.1, 2, 12} {
			s := new(stage).floor()
			for i := range 4 {
				s.block(vec(20.45+0.35*float64(i), 0, 0), vec(20, 0.3*float64(i+1), 50))
			}
			w := s.block(vec(23, 0, 0), vec(20, 1.55, 50)).start(t, origin, shape)
			w.run(int(200/speed), speed, speed/2, w.grounded)
			w.require(near(w.soles().Y, 1.2) && w.soles().X > 2.5 && w.soles().X < 2.61 && w.fields().OnWall, fmt.Sprint("it is not at the top of the stairs at ", speed))
			w.run(60, -4, 0, w.grounded)
			w.require(near(w.soles().Y, 0), "it has not come down")
		}
		w := new(stage).floor().block(vec(-5, 0, 0), vec(6, 0.25, 5)).start(t, vec(0, 0.25, 0), shape, "Character.SnapDistance = 0")
		flew := false
		w.run(40, 4, 0, func() { flew = flew || !w.fields().Grounded })
		w.require(flew, "it snaps though that is off")
	})
}

func TestOneWayPlatforms(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		for _, speed := range []float64{0, 3, -1} {
			w := new(stage).floor().block(vec(0, 2, 0), vec(2, 0.1, 2), "OneWay.DirY = 1", `JoltBody.Motion = "kinematic"`, fmt.Sprint("RigidBody.VelY = ", speed)).start(t, origin, shape)
			w.change(func(f *fields) { f.Drop = true })
			w.run(1, 0, 0, w.grounded)
			w.jump(13)
			w.run(75, 0, 0)
			top := func() float64 { return w.place(w.fields().Ground).Y + 0.1 }
			w.require(w.fields().Grounded && w.soles().Y > 0.5 && near(w.soles().Y, top()), fmt.Sprint("it is not on the platform at ", speed))
			w.change(func(f *fields) { f.Drop = true })
			w.run(5, 0, 0, func() { w.require(!w.fields().Grounded && !w.fields().Drop, "it has not dropped") })
			w.run(70, 0, 0)
			w.require(near(w.soles().Y, 0), "it is not on the floor")
		}
	})
}

func TestMovingPlatforms(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		for _, velocity := range []string{"VelX = 7", "VelY = 15", "VelY = -40"} {
			w := new(stage).block(vec(0, -0.5, 0), vec(1, 0.5, 1), `JoltBody.Motion = "kinematic"`).start(t, origin, shape)
			w.run(1, 0, 0)
			platform, _ := w.Store().Lookup(w.fields().Ground)
			var axis rune
			var speed float64
			_, err := fmt.Sscanf(velocity, "Vel%c = %g", &axis, &speed)
			must(t, err)
			must(t, write(platform, w.bodies.rows[platform.Type().Index()].velocity, geom.Axis(int(axis-'X')).Scale(speed)))
			w.run(60, 0, 0.5, w.grounded)
			offset := w.soles().Sub(w.place(platform.Handle()))
			w.require(offset.Sub(vec(0, 0.5, 0.5)).Len() < 0.01, "it is left behind at "+velocity)
			w.jump(5)
			w.run(10, 0, 0, func() { w.require(!w.fields().Grounded, "it cannot jump at "+velocity) })
		}
		w := new(stage).block(vec(0, -0.5, 0), vec(4, 0.5, 4), `JoltBody.Motion = "kinematic"`, fmt.Sprint("RigidBody.AngVelY = ", math.Pi/2)).start(t, vec(2, 0, 0), shape)
		w.run(61, 0, 0, w.grounded)
		w.require(w.soles().Sub(vec(0, 0, -2)).Len() < 0.01, "a turntable does not carry it")
	})
}

func TestARiderDoesNotHoldItsCarrierDown(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		lift := new(stage).block(vec(0, -0.5, 0), vec(9, 0.5, 9), `JoltBody.Motion = "kinematic"`, "RigidBody.VelY = 3")
		for _, s := range []*stage{lift, new(stage).floor().ramp(1, 40)} {
			w := s.spawn("Hero", vec(0, 2.8, 0), shape).start(t, origin, shape) // The rider is the first in the world's order.
			w.run(20, 0, 0)
			w.run(60, 3, 0, w.grounded)
			for e, f := range w.heroes.All() {
				offset := w.place(e.Handle()).Sub(w.place(w.hero))
				w.require(e.Handle() == w.hero || f.Ground == w.hero && near(offset.X, 0) && near(offset.Y, 1.8), "its rider is left behind")
			}
			w.require(near(w.soles().X, 3) && w.soles().Y > 1.5, "it is held back")
			w.jump(8)
			w.run(10, 0, 0, func() { w.require(!w.fields().Grounded && !w.fields().OnCeiling, "it cannot jump") })
		}
	})
}

func TestItIsPushedAndThenCrushed(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		w := new(stage).floor().block(vec(3, 0, 0), vec(1, 9, 9)).
			block(vec(-2, 0, 0), vec(1, 9, 9), `JoltBody.Motion = "kinematic"`, "RigidBody.VelX = 2").start(t, origin, shape)
		w.run(60, 0, 0, w.grounded)
		w.require(near(w.soles().X, 1.4) && !w.fields().Crushed, "the wall has not pushed it")
		w.run(15, 0, 0)
		w.require(w.fields().Crushed && w.soles().X < 1.61, "it is not crushed")
	})
}

func TestItPushesWhatIsLight(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		for mass, moves := range map[int]bool{1: true, 100: false} {
			w := new(stage).floor().block(vec(7, 0, 0), vec(1, 9, 9)).
				block(vec(1, 0.5, 0), geom.Splat(0.5), `JoltBody.Motion = "dynamic"`, `JoltBody.Plane = "xy"`, fmt.Sprint("JoltBody.Mass = ", mass)).start(t, origin, shape)
			w.run(60, 3, 0)
			w.require(w.soles().X > 2.5 == moves && w.soles().X < 0.2 != moves, fmt.Sprint("it pushes wrongly at a mass of ", mass))
			w.run(120, 3, 0)
			w.require(w.soles().X < 4.62 && w.soles().Y < 0.01, "it has forced the crate into the wall")
		}
	})
}

func TestFromAboveEverythingIsAWall(t *testing.T) {
	w := new(stage).floor().ramp(2, 30).start(t, vec(0, 1, 0), "Character.UpY = 0", `JoltBody.Plane = "xy"`)
	w.run(10, 0, 5)
	w.require(w.soles().Sub(vec(0, 1, 0)).Len() < 1e-6, "it falls, or leaves its plane")
	w.run(90, 5, 0, func() { w.jump(0) })
	f := w.fields()
	w.require(f.OnWall && !f.Grounded && near(f.WallY, math.Sqrt(0.75)) && w.soles().Y > 2, "it does not slide along the wall")
}

func TestUpsideDown(t *testing.T) {
	w := new(stage).block(vec(0, 5, 0), vec(9, 1, 9)).start(t, origin, "Character.UpY = -1", "JoltBody.GravityScale = -1")
	w.run(60, 1, 0)
	w.require(w.fields().Grounded && w.fields().GroundY == -1 && near(w.soles().Y, 2.2), "it does not stand on the ceiling")
}

func TestATeleportLeavesATurntableBehind(t *testing.T) {
	s := new(stage).floor().block(vec(0, 1, 0), vec(2, 0.5, 2), `JoltBody.Motion = "kinematic"`, "RigidBody.AngVelY = 3")
	w := s.start(t, vec(0, 1.5, 0))
	w.run(5, 0, 0)
	w.grounded()
	must(t, write(w.entity(), w.bodies.rows[w.entity().Type().Index()].position, vec(80, 0.9, 0)))
	w.run(1, 0, 0)
	w.require(near(w.soles().X, 80) && near(w.soles().Z, 0), "it has been swung round")
}
