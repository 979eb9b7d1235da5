package shape

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// A meeting is a plane between a piece A and a piece B that moves against it.
type meeting struct {
	// at is the part of the move before they meet, or come nearest, and gap is the distance then.
	at, gap float64
	// normal points from A to B.
	normal geom.Vec
	// point is on A's surface. Unless exact is set it is only on the plane, opposite B's deepest corner.
	point geom.Vec
	exact bool
}

// endGap returns the gap along the normal after the move.
func (m *meeting) endGap(move geom.Vec) float64 { return m.gap + float64(m.normal.Dot(move)*(1-m.at)) }

// measure returns how the pieces lie at some part of the move. It says nothing if their cores meet.
func measure(a, b *piece, move geom.Vec, at float64) (m meeting, apart bool) {
	between, onA := nearest(a, b, move.Scale(at))
	m = meeting{at: at, gap: between.Len() - a.radius - b.radius, normal: between.Unit(), exact: true}
	m.point = onA.Along(m.normal, a.radius)
	return m, between != geom.Vec{}
}

// meet follows B until it touches A, or until there is a plane that it passes by no more than the slop.
// The gap is infinite if it goes by and there is none.
//
// The distance between convex pieces is convex along a line, so Newton's method never steps over a hit.
func meet(a, b *piece, how *Approach) meeting {
	const mostSteps, halvings = 32, 10
	m, apart := measure(a, b, how.Move, 0)
	if !apart {
		return part(a, b, how)
	}
	for range mostSteps {
		if m.gap <= touching || m.endGap(how.Move) >= -how.Slop {
			break
		}
		at := m.at + m.gap/-m.normal.Dot(how.Move)
		next, apart := measure(a, b, how.Move, at)
		if !apart { // It has landed on the last plane, which therefore is a plane of contact.
			if before, apart := measure(a, b, how.Move, at+10*touching/m.normal.Dot(how.Move)); apart {
				m.point = before.point
			}
			m.at, m.gap = at, 0
			break
		}
		if next.gap > touching && next.normal.Dot(how.Move) > 0 { // It has gone by: the nearest place is between the two.
			for range halvings {
				middle, apart := measure(a, b, how.Move, float64((m.at+next.at)/2))
				if !apart || m.endGap(how.Move) >= -how.Slop {
					break
				}
				if middle.normal.Dot(how.Move) > 0 {
					next = middle
				} else {
					m = middle
				}
			}
			if m.endGap(how.Move) < -how.Slop { // No plane lets it by, so it must have none.
				return meeting{gap: math.Inf(1)}
			}
			break
		}
		m = next
	}
	return m
}
