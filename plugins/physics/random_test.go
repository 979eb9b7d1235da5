package physics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"github.com/tnxrun/tnx/systems/geom"
)

// lockedAxes has 1 on the axis that each Plane keeps a body from moving along.
var lockedAxes = map[string]geom.Vec{"none": {}, "xy": {Z: 1}, "xz": {Y: 1}, "yz": {X: 1}}

// randomScene returns a script that drops a crowd of bodies on a floor, and each body's Plane.
// Many are square to the axes, or nearly so, since those meet along a locked one.
func randomScene(seed uint64) (script string, planes []string) {
	r := rand.New(rand.NewPCG(seed, 0))
	between := func(low, high float64) float64 { return low + float64(r.Float64()*(high-low)) }
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	anyPlane := func() string { return pick("none", "xy", "xz", "yz") }
	var text strings.Builder
	text.WriteString("floor()\n")
	planes = []string{"none"}
	usual, tilt, bounce := anyPlane(), []float64{0, 0, 1e-4, 1e-2, 1}[r.IntN(5)], float64(r.IntN(2))
	for range 16 {
		plane := pick(usual, usual, anyPlane())
		planes = append(planes, plane)
		fmt.Fprintf(&text, "box{ Plane = %q, Shape = %q, Motion = %q, Mass = %g, Friction = %g, Restitution = %g", plane,
			pick("box", "box", "sphere", "capsule"), pick("dynamic", "dynamic", "dynamic", "dynamic", "kinematic", "static"),
			between(0.2, 5), max(between(-0.3, 1), 0), bounce*between(0, 0.8))
		for _, axis := range "XYZ" {
			fmt.Fprintf(&text, ", Half%[1]c = %[2]g, Pos%[1]c = %[3]g, Vel%[1]c = %[4]g, RotQ%[6]c = %[5]g",
				axis, between(0.2, 0.4)+float64(axis-'X')/5, between(0.5, 4), between(-2, 2), tilt*between(-1, 1), unicode.ToLower(axis))
		}
		text.WriteString(" }\n")
	}
	return text.String(), planes
}

func TestRandomScenesStayFiniteAndInTheirPlanes(t *testing.T) {
	for seed := range uint64(40) {
		script, planes := randomScene(seed)
		inBothModes(t, fmt.Sprint(seed), "tick_rate=60", script, func(s *scene) {
			start := make([]geom.Vec, len(planes))
			for i := range planes {
				start[i] = s.position(i)
			}
			s.run(2)
			for i, plane := range planes {
				if size := s.position(i).Len() + s.velocity(i).Len() + s.spin(i).Len(); math.IsNaN(size) || math.IsInf(size, 0) {
					s.t.Errorf("body %d is at %v, with velocity %v and spin %v", i, s.position(i), s.velocity(i), s.spin(i))
				}
				s.near("the distance from plane "+plane, s.position(i).Sub(start[i]).Dot(lockedAxes[plane]), 0, 0)
			}
		})
	}
}

func TestBoxesAtStaggeredDepthsSettle(t *testing.T) {
	const script = `floor() for i = 0, 39 do box{ Plane = "xy", PosX = i % 8 * 1.1, PosY = 1 + i * 0.3, PosZ = i % 3 * 0.51 } end`
	inBothModes(t, "xy", "", script, func(s *scene) {
		s.run(8)
		s.wantAwake(0)
	})
}
