package shape

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// A separation is how two boxes lie along an axis. A higher one overrules a lower.
type separation uint8

const (
	untried     separation = iota
	overlapping            // they overlap along it already
	closing                // they are apart along it, and will not stay so
	separated              // they stay apart along it, or within the slop
)

// An axis is a direction along which two boxes may be apart.
type axis struct {
	separation
	// score ranks axes with one separation: the shallowest overlap, the last to close or the calmest.
	score  float64
	normal geom.Vec // from A to B
	// gap is at the start of the step, and rate is how much the step adds to it.
	gap, rate float64
	// ofA and ofB are each box's own axis that it comes from, or -1.
	ofA, ofB int
}

// An axisSearch tries the fifteen axes that can separate two boxes.
type axisSearch struct {
	*Approach
	apart geom.Vec
	best  axis
}

// try takes a unit direction, and the sum of the boxes' half lengths along it. It must
// beat the best by a bias, so that a contact does not flicker between near equals.
// It returns false if the boxes cannot touch.
func (s *axisSearch) try(normal geom.Vec, span, bias float64, ofA, ofB int) bool {
	along, rate := normal.Dot(s.apart), normal.Dot(s.Move)
	if along < 0 {
		normal, along, rate = normal.Neg(), -along, -rate
	}
	gap := along - span
	var score float64
	least, v := gap+min(rate, 0), overlapping
	switch {
	case least > s.Margin:
		return false
	case least > -(s.Slop+s.Slop) && (least > 0 || normal.Mul(s.Free) != geom.Vec{}):
		// The axis that closes least is the one that they rest on. So a box slides onto the
		// top of the next tile of a floor, and not into its side.
		v, score = separated, least+min(rate, 0)-bias
	case gap > 0:
		v, score = closing, (gap-bias)/-rate
	default:
		score = escape(gap-bias, normal, s.Free)
	}
	if v > s.best.separation || v == s.best.separation && score > s.best.score {
		s.best = axis{v, score, normal, gap, rate, ofA, ofB}
	}
	return true
}

func (s *axisSearch) run(a, b *Shape) bool {
	// inA has B's axes in A's frame.
	inA := geom.Mat{a.axes.Local(b.axes[0]).Abs(), a.axes.Local(b.axes[1]).Abs(), a.axes.Local(b.axes[2]).Abs()}
	alongA, alongB := a.Half.Add(inA.Apply(b.Half)), b.Half.Add(inA.Local(a.Half))
	for _, i := range faceOrder {
		if !s.try(a.axes[i], alongA.At(i), 0, i, -1) || !s.try(b.axes[i], alongB.At(i), float64(s.Slop/8), -1, i) {
			return false
		}
	}
	halfA, halfB := [...]float64{a.Half.X, a.Half.Y, a.Half.Z}, [...]float64{b.Half.X, b.Half.Y, b.Half.Z}
	var cos [3][3]float64
	for j, column := range &inA {
		cos[0][j], cos[1][j], cos[2][j] = column.X, column.Y, column.Z
		// Boxes that share an axis have no edge axis that a face does not give.
		if max(column.X, max(column.Y, column.Z)) > 1-1e-7 {
			return true
		}
	}
	for i := range 3 {
		for j := range 3 {
			i1, i2, j1, j2 := (i+1)%3, (i+2)%3, (j+1)%3, (j+2)%3
			normal := a.axes[i].Cross(b.axes[j])
			scale := 1 / normal.Len()
			span := float64(halfA[i1]*cos[i2][j]) + float64(halfA[i2]*cos[i1][j]) + float64(halfB[j1]*cos[i][j2]) + float64(halfB[j2]*cos[i][j1])
			if !s.try(normal.Scale(scale), float64(span*scale), s.Slop, i, j) {
				return false
			}
		}
	}
	return true
}

// collideBoxes is the separating axis test, extended over the step. The best axis is the normal,
// and the points come from clipping two faces or crossing two edges.
func collideBoxes(m *Manifold, a, b *Shape, how *Approach) {
	s := axisSearch{Approach: how, apart: b.Centre.Sub(a.Centre)}
	if !s.run(a, b) {
		return
	}
	best, at := &s.best, 0.0
	if best.separation == closing {
		at = best.gap / -best.rate
	}
	// Points are found where the boxes meet, and their gaps then put back to the start.
	closed := float64(best.rate * at)
	far := how.Margin - min(best.rate-closed, 0)
	m.At, m.Normal, m.Apart = at, best.normal, s.apart.Along(how.Move, at)
	switch {
	case best.ofB < 0:
		m.face(a, b, best.ofA, far)
	case best.ofA < 0:
		m.flip()
		m.face(b, a, best.ofB, far)
		m.flip()
	default:
		m.edges(a, b, best, best.gap+closed, how.Margin)
	}
	for i := range m.Points[:m.Count] {
		m.Points[i].Gap -= closed
	}
}

// edge returns the middle of the edge along an axis that is furthest in a direction, from the centre.
func (s *Shape) edge(along int, towards geom.Vec) (middle geom.Vec) {
	for i, axis := range s.axes {
		if i != along {
			middle = middle.Along(axis, sign(axis.Dot(towards))*s.Half.At(i))
		}
	}
	return middle
}

// edges makes the contact of two edges that cross.
func (m *Manifold) edges(a, b *Shape, best *axis, gap, margin float64) {
	u, v := a.axes[best.ofA], b.axes[best.ofB]
	onA := a.edge(best.ofA, m.Normal)
	between := m.Apart.Add(b.edge(best.ofB, m.Normal.Neg())).Sub(onA)
	cos := u.Dot(v)
	sin2 := 1 - float64(cos*cos)
	s := (between.Dot(u) - float64(cos*between.Dot(v))) / sin2
	t := float64(cos*s) - between.Dot(v)
	halfU, halfV := a.Half.At(best.ofA), b.Half.At(best.ofB)
	if gap >= 0 && (math.Abs(s) > halfU+margin || math.Abs(t) > halfV+margin) {
		return // Only their lines cross.
	}
	m.Count, m.Points[0] = 1, Point{onA.Along(u, max(-halfU, min(s, halfU))), gap}
}
