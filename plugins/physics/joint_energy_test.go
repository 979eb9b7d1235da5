package physics_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
	"github.com/tnxrun/tnx/systems/geom"
)

// A part is a box of a random linkage.
type part struct {
	mass float64
	half geom.Vec
}

func fields(prefix string, v geom.Vec) string {
	return fmt.Sprintf("%[1]sX = %[2]g, %[1]sY = %[3]g, %[1]sZ = %[4]g", prefix, v.X, v.Y, v.Z)
}

// randomLinkage returns a script that hangs a tree of boxes from the world. Nothing drives or damps them.
func randomLinkage(seed uint64, most int, kinds []string, plane string) (script string, parts []part) {
	r := rand.New(rand.NewPCG(seed, 1))
	between := func(low, high float64) float64 { return low + float64(r.Float64()*(high-low)) }
	vec := func(low, high float64) geom.Vec {
		return geom.Vec{X: between(low, high), Y: between(low, high), Z: between(low, high)}
	}
	free := geom.Splat(1).Sub(lockedAxes[plane])
	var bodies, joints strings.Builder
	places := []geom.Vec{{}}
	for i := range 2 + r.IntN(most-1) {
		parent, p := r.IntN(len(places)), part{between(0.3, 3) * between(0.3, 3), vec(0.1, 0.6)}
		at := places[parent].Add(vec(-1.5, 1.5).Mul(free))
		places, parts = append(places, at), append(parts, p)
		fmt.Fprintf(&bodies, "b[%d] = box{ Plane = %q, Mask = 0, LinearDamping = 0, AngularDamping = 0, Mass = %g, %s, %s, %s }\n",
			i+1, plane, p.mass, fields("Half", p.half), fields("Pos", at), fields("Vel", vec(-2, 2).Mul(free)))
		kind, limits := kinds[r.IntN(len(kinds))], ""
		switch limited := r.IntN(2) == 0; {
		case kind == "slider" || kind == "hinge" && limited:
			limits = fmt.Sprintf("Min = %g, Max = %g", between(-1, -0.1), between(0.1, 1))
		case kind == "ball" && limited:
			limits = fmt.Sprintf("Max = %g, TwistMin = %g, TwistMax = %g", between(0.3, 2), between(-1, -0.1), between(0.1, 1))
		case kind == "distance" && limited:
			limits = "Max = 3"
		}
		fmt.Fprintf(&joints, "join{ Kind = %q, A = b[%d], B = b[%d], %s, %s, %s }\n",
			kind, parent, i+1, fields("Pos", at.Add(places[parent]).Scale(0.5)), fields("Axis", vec(-1, 1)), limits)
	}
	return "local b = {}\n" + bodies.String() + joints.String(), parts
}

// energy returns the kinetic and the potential together.
func (s *scene) energy(parts []part) (sum float64) {
	for i, p := range parts {
		q := geom.Quat{V: geom.Vec{X: s.get(i, "Transform.RotQx"), Y: s.get(i, "Transform.RotQy"), Z: s.get(i, "Transform.RotQz")}, W: s.get(i, "Transform.RotQw")}
		sum += p.mass * (s.velocity(i).Dot(s.velocity(i))/2 + gravity*s.position(i).Y)
		for k, axis := range q.Axes() {
			spin := s.spin(i).Dot(axis)
			sum += p.mass * (p.half.Dot(p.half) - p.half.At(k)*p.half.At(k)) / 3 * spin * spin / 2
		}
	}
	return sum
}

func TestRandomLinkagesGainNoEnergy(t *testing.T) {
	all := []string{"distance", "ball", "hinge", "slider", "fixed"}
	for _, c := range []struct {
		most    int
		kinds   []string
		plane   string
		seeds   []uint64
		seconds float64
	}{
		{20, all, "none", []uint64{0, 1, 2, 3}, 3},
		{20, []string{"fixed"}, "none", []uint64{0, 1, 2, 3}, 3},
		{20, []string{"fixed"}, "xy", []uint64{1051, 1057}, 8}, // One part has many joints.
		{8, all, "none", []uint64{633, 909}, 3},                // A light part holds heavy ones.
		{8, all, "none", []uint64{413, 723}, 10},               // A thin part spins fast.
	} {
		for _, seed := range c.seeds {
			script, parts := randomLinkage(seed, c.most, c.kinds, c.plane)
			t.Run(fmt.Sprint(seed, c.kinds), func(t *testing.T) { wantNoGain(t, script, parts, c.seconds) })
		}
	}
}

func TestAFrameOfThinRodsGainsNoEnergy(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var rods []part
	script, end := "local a, b\n", geom.Vec{}
	for range 8 {
		along := geom.Vec{X: r.Float64() - 0.5, Y: r.Float64() - 0.5, Z: r.Float64() - 0.5}.Unit()
		rod, q := part{1, geom.Vec{X: 0.5, Y: 0.005, Z: 0.005}}, solver.FrameAlong(along)
		script += fmt.Sprintf("a, b = b, box{ Mask = 0, LinearDamping = 0, AngularDamping = 0, %s, %s, RotQy = %g, RotQz = %g, RotQw = %g } join{ Kind = 'fixed', A = a, B = b, %s }\n",
			fields("Half", rod.half), fields("Pos", end.Along(along, 0.5)), q.V.Y, q.V.Z, q.W, fields("Pos", end))
		rods, end = append(rods, rod), end.Add(along)
	}
	wantNoGain(t, script, rods, 8)
}

func wantNoGain(t *testing.T, script string, parts []part, seconds float64) {
	s, weight := jointScene(t, "tick_rate=60 solver=soft", script, nil), 0.0
	for _, p := range parts {
		weight += p.mass * gravity
	}
	start, gain := s.energy(parts), 0.0
	s.run(seconds, func() { gain = max(gain, s.energy(parts)-start) })
	s.near("the height to which its gain would lift it", gain/weight, 0, 0.05)
}
