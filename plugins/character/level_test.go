package character

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/systems/geom"
)

// level adds a collider, and a static body that has it.
func (s *stage) level(collider string) *stage {
	s.toml.WriteString("[collider.level]\n" + collider + "\n[entity.Level]\nextends = 'Block'\ncomponents = ['CCollider']\ndefaults.Collider.Shape = 'level'\n")
	return s.spawn("Level", origin)
}

// strip is a mesh whose outline, seen from +Z, goes through some points. It is cut into narrow triangles.
func (s *stage) strip(outline ...geom.Vec) *stage {
	var obj strings.Builder
	for i, to := range outline[1:] {
		for z := -3.0; z < 3; z += 0.5 {
			from := outline[i]
			fmt.Fprintf(&obj, "v %v %v %v\nv %[1]v %[2]v %[4]v\nv %[5]v %[6]v %[4]v\nv %[5]v %[6]v %[3]v\nf -4 -3 -2 -1\n", from.X, from.Y, z, z+0.5, to.X, to.Y)
		}
	}
	s.files = map[string]string{"level.obj": obj.String()}
	return s.level("mesh = 'level.obj'")
}

func TestItWalksOverAMeshAtAnEvenPace(t *testing.T) {
	outline := []geom.Vec{vec(-2, 0, 0), vec(0.7, 0, 0)}
	for step := range 6 {
		x, y := 1+0.35*float64(step), 0.25*float64(step)
		outline = append(outline, vec(x, y, 0), vec(x, y+0.25, 0))
	}
	outline = append(outline, vec(4, 1.5, 0), vec(6, 0, 0), vec(8, 0, 0), vec(8, 3, 0))
	eachShape(t, func(t *testing.T, shape string) {
		w := new(stage).strip(outline...).start(t, vec(0, 0, -1), shape)
		w.run(140, 3, 0.5, w.grounded)
		w.require(math.Abs(w.soles().X-7) < 0.1 && near(w.soles().Y, 0), "it has caught on the way up and over")
		w.run(40, 3, 0.5, w.grounded)
		w.require(near(w.soles().X, 7.6) && near(w.soles().Z, 0.5) && w.fields().OnWall, "it does not slide along the wall")
		w.run(160, -3, -0.5, w.grounded)
		w.require(math.Abs(w.soles().X+0.4) < 0.1 && near(w.soles().Y, 0), "it has caught on the way back")
	})
}

func TestCoveringTooManyTrianglesIsAnError(t *testing.T) {
	row := "[" + strings.Repeat("0,", 230) + "],"
	w := new(stage).level("heights = ["+strings.Repeat(row, 230)+"]\nscale = 0.5").start(t, origin)
	if err := w.Step(); err == nil || !strings.Contains(err.Error(), "Hero cannot move: the shape covers more than 100000 triangles") {
		t.Errorf("the step gives %v", err)
	}
}

// jointed adds a dynamic block, which is its own joint to the world.
func (s *stage) jointed(at, half geom.Vec, more ...string) *stage {
	s.toml.WriteString("[patch.'game:Block']\noptional = ['CJoint']\n")
	s.block(at, half, `JoltBody.Motion = "dynamic"`, "JoltBody.Mass = 20")
	s.toml.WriteString("name = 'held'\n")
	return s.spawn("Block", vec(0, -50, 0), append(more, `Joint.B = "held"`)...)
}

func TestItsWeightPressesASpring(t *testing.T) {
	for _, mass := range []float64{20, 60} {
		s := new(stage).jointed(vec(0, -0.1, 0), vec(2, 0.1, 2), `Joint.Kind = "slider"`, "Joint.SpringStiffness = 4000", "Joint.SpringDamping = 900")
		w := s.start(t, origin, fmt.Sprint("JoltBody.Mass = ", mass))
		w.run(180, 0, 0, w.grounded)
		w.require(math.Abs(w.soles().Y+(mass+20)*20/4000) < 0.04, fmt.Sprint("the spring is not as short as it should be under ", mass))
	}
}

func TestItsWeightTipsASeeSaw(t *testing.T) {
	for _, x := range []float64{-2, 2} {
		s := new(stage).jointed(vec(0, 0, 0), vec(3, 0.1, 1), `Joint.Kind = "hinge"`, "Joint.AxisZ = 1", "Joint.Min = -0.25", "Joint.Max = 0.25")
		w := s.start(t, vec(x, 0.1, 0), "JoltBody.Mass = 60", `JoltBody.Shape = "capsule"`)
		w.run(120, 0, 0, w.grounded)
		w.require(math.Abs(w.soles().Y+0.4) < 0.05, "its end has not gone down")
		w.require(math.Abs(w.soles().X-x) < 0.1, "it has been swung along the plank")
	}
}

func TestItStandsStillOnALightCrate(t *testing.T) {
	for _, solver := range []string{"solver=soft", "solver=classic"} {
		s := new(stage).floor().block(vec(0, 0.4, 0), geom.Splat(0.4), `JoltBody.Motion = "dynamic"`)
		s.set = []string{solver}
		w := s.start(t, vec(0.3, 0.8, 0.2), "JoltBody.Mass = 80", `JoltBody.Shape = "capsule"`)
		w.run(300, 0, 0, w.grounded)
		w.require(w.soles().Sub(vec(0.3, 0.8, 0.2)).Len() < 0.03, "it has crept, with "+solver)
	}
}

func TestItPushesADoorOpen(t *testing.T) {
	s := new(stage).floor().jointed(vec(2, 1.1, 0), vec(0.04, 1, 0.7), `Joint.Kind = "hinge"`, "Joint.PosX = 2", "Joint.PosZ = -0.7", "Joint.SpringStiffness = 20", "Joint.SpringDamping = 15")
	w := s.start(t, origin, `JoltBody.Shape = "capsule"`, "Character.PushForce = 500")
	w.run(120, 3, 0, w.grounded)
	w.require(w.soles().X > 4.5 && math.Abs(w.soles().Z) < 0.4, "it has not got through")
}
