package solver

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/systems/geom"
)

const dt, slop = 1.0 / 64, 0.005

var up = geom.Vec{Y: 1}

// ball returns a uniform sphere of radius 1.
func ball(mass float64, velocity geom.Vec) Body {
	turn := 2.5 / mass
	return Body{Velocity: Motion{Linear: velocity}, InverseMass: geom.Splat(1 / mass), InverseInertia: geom.Mat{{X: turn}, {Y: turn}, {Z: turn}}}
}

// touching returns the contact of two such spheres.
func touching(a, b *Body, normal geom.Vec, gap float64) *Contact {
	return &Contact{A: a, B: b, Slop: slop, Manifold: shape.Manifold{
		Normal: normal, Apart: normal.Scale(2), Count: 1, Points: [4]shape.Point{{Arm: normal, Gap: gap}},
	}}
}

func solve(bodies []Body, contacts ...*Contact) { new(Classic).Solve(bodies, contacts, dt) }

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-4) {
		t.Fatalf("%s is %.9g, want %.9g", what, got, want)
	}
}

func TestAHeadOnImpactObeysRestitution(t *testing.T) {
	for _, e := range []float64{0, 0.5, 1} {
		bodies := []Body{ball(1, up.Scale(4)), ball(3, geom.Vec{})}
		c := touching(&bodies[0], &bodies[1], up, 0)
		c.Restitution = e
		solve(bodies, c)
		near(t, "the light ball's speed", bodies[0].Velocity.Linear.Y, 1-3*e)
		near(t, "the heavy ball's speed", bodies[1].Velocity.Linear.Y, 1+e)
		near(t, "the impulse", c.Impulse, 3*(1+e))
	}
}

func TestAGapClosesAndAnOverlapEases(t *testing.T) {
	for name, c := range map[string]struct{ gap, speed, move, speedAfter float64 }{
		"out of reach": {gap: 1, speed: -32, move: -0.5, speedAfter: -32},
		"arrives":      {gap: 0.25, speed: -32, move: -0.25},
		"leaves":       {speed: 32, move: 0.5, speedAfter: 32},
		"overlaps":     {gap: -0.1 - slop, move: 0.1 * correctionShare},
	} {
		bodies := []Body{ball(2, up.Scale(c.speed))}
		solve(bodies, touching(&Body{}, &bodies[0], up, c.gap))
		near(t, name+": the move", bodies[0].Move.Linear.Y, c.move)
		near(t, name+": the speed", bodies[0].Velocity.Linear.Y, c.speedAfter)
	}
}

// A ball that slides at 7 and lands at 1 is slowed by the coefficient, until it rolls at 5/7 of that.
func TestFrictionSlidesAndThenRolls(t *testing.T) {
	for friction, want := range map[float64]float64{0: 7, 0.5: 6.5, 10: 5} {
		bodies := []Body{ball(2, geom.Vec{X: 7, Y: -1})}
		c := touching(&Body{}, &bodies[0], up, 0)
		c.Friction = friction
		solve(bodies, c)
		near(t, "the speed", bodies[0].Velocity.Linear.X, want)
		near(t, "the spin", bodies[0].Velocity.Angular.Z, -2.5*(7-want))
	}
}

// One step's iterations cannot hold up this many, so it takes warm starting.
func TestAStackComesToCarryItsWeight(t *testing.T) {
	const height, fall = 12, 0.15
	bodies, contacts, below := make([]Body, height), make([]*Contact, height), &Body{}
	for i := range bodies {
		contacts[i], below = touching(below, &bodies[i], up, 0), &bodies[i]
	}
	for range 60 {
		for i := range bodies {
			bodies[i] = ball(1, up.Scale(-fall))
		}
		solve(bodies, contacts...)
	}
	for i, c := range contacts {
		near(t, "the share of the weight above", c.Impulse/(fall*float64(height-i)), 1)
	}
}

func TestImpactsKeepMomentumAndAddNoEnergy(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	vec := func() geom.Vec { return geom.Vec{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()} }
	for range 2000 {
		masses, normal := [...]float64{0.1 + r.Float64(), 0.1 + r.Float64()}, vec().Unit()
		bodies := []Body{ball(masses[0], vec()), ball(masses[1], vec())}
		bodies[0].Velocity.Angular, bodies[1].Velocity.Angular = vec(), vec()
		totals := func() (linear, angular geom.Vec, energy float64) {
			for i, mass := range masses {
				v, centre := bodies[i].Velocity, normal.Scale(float64(2*i))
				linear, angular = linear.Along(v.Linear, mass), angular.Along(centre.Cross(v.Linear), mass).Along(v.Angular, 0.4*mass)
				energy += mass / 2 * (v.Linear.Dot(v.Linear) + 0.4*v.Angular.Dot(v.Angular))
			}
			return linear, angular, energy
		}
		c := touching(&bodies[0], &bodies[1], normal, 0)
		c.Friction, c.Restitution = r.Float64(), r.Float64()
		linear, angular, energy := totals()
		solve(bodies, c)
		linearAfter, angularAfter, energyAfter := totals()
		near(t, "the change of momentum", linearAfter.Sub(linear).Len(), 0)
		near(t, "the change of angular momentum", angularAfter.Sub(angular).Len(), 0)
		near(t, "the energy gained", max(energyAfter-energy, 0), 0)
		near(t, "the closing speed", min(normal.Dot(bodies[1].Velocity.Linear.Sub(bodies[0].Velocity.Linear)), 0), 0)
	}
}
