package solver

import "github.com/tnxrun/tnx/systems/geom"

// slenderest is the most by which a body's moments of inertia may differ, where there are joints.
const slenderest = 50

func (b *Body) planar() bool { return min(b.InverseMass.X, b.InverseMass.Y, b.InverseMass.Z) == 0 }

// thicken makes a thin rod harder to spin about its length, and leaves its other moments alone.
// To a joint that twists it, it would be as light as a feather between weights.
func (b *Body) thicken() {
	if b.planar() || trace(&b.InverseInertia) == 0 {
		return
	}
	inertia := inverse(&b.InverseInertia)
	greatest, least := trace(&inertia)/2, 1/trace(&b.InverseInertia) // Both are near enough for a rod.
	if more := greatest/slenderest - least; more > 0 {
		for i := range inertia {
			inertia[i] = inertia[i].Scale(1-more/greatest).Along(geom.Axis(i), more)
		}
		b.InverseInertia = inverse(&inertia)
	}
}

// freedomToTurn returns the inverse inertia about the one axis that a Plane leaves. Without a Plane
// no direction is locked, so it is that about the row.
func (b *Body) freedomToTurn(aboutRow float64) float64 {
	if b.planar() {
		return trace(&b.turnedInertia)
	}
	return aboutRow
}

// inverse returns that of a symmetric tensor.
func inverse(m *geom.Mat) geom.Mat {
	first := m[1].Cross(m[2])
	by := 1 / m[0].Dot(first)
	return geom.Mat{first.Scale(by), m[2].Cross(m[0]).Scale(by), m[0].Cross(m[1]).Scale(by)}
}

func trace(m *geom.Mat) float64 { return m[0].X + m[1].Y + m[2].Z }
