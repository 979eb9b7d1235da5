package character

import (
	"math"

	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/systems/geom"
)

func (m *mover) rise() {
	m.slide(m.up.Scale(m.climb*m.dt), func(hit *physics.Hit, clipped geom.Vec) bool {
		m.noteBump(hit, false)
		m.onCeiling = m.walkable(hit.Normal.Neg()) || m.gentle(clipped)
		if m.onCeiling {
			m.climb = 0
		}
		return !m.onCeiling
	})
}

// fall slides down what is too steep. Between two such slopes the character stands, or it could never jump out.
func (m *mover) fall() {
	m.slide(m.up.Scale(m.climb*m.dt), func(hit *physics.Hit, clipped geom.Vec) bool {
		switch normal, ok := m.footing(hit, m.at); {
		case ok:
			m.land(hit, normal)
		case m.gentle(clipped):
			m.land(hit, m.up)
		default:
			m.noteBump(hit, false)
		}
		return !m.grounded
	})
}

// gentle reports whether a motion is zero, or no steeper than ground.
func (m *mover) gentle(v geom.Vec) bool { return m.level(v).Len() >= float64(m.flat*v.Len()) }

// snapReach is how far to look for the ground after going some way across, which may have been down a slope.
func (m *mover) snapReach(across float64) float64 {
	const steepest = 3
	if m.snapDistance == 0 {
		return m.skin
	}
	slope := min(math.Sqrt(1-float64(m.flat*m.flat))/m.flat, steepest)
	return m.snapDistance + m.skin + float64(across*slope)
}

// snap goes down to ground that is within reach, and reports whether there is any.
func (m *mover) snap(reach float64) bool {
	travel, hit, found := m.sweep(m.at, m.up.Neg(), reach)
	at := m.at.Along(m.up, -travel)
	if normal, ok := m.footing(&hit, at); found && ok {
		m.at = at
		m.land(&hit, normal)
	}
	return m.grounded
}

// dropDepth takes a character further into a one-way surface than physics lets one hold.
const dropDepth = 0.03

// drop has the rest of the step ignore one-way surfaces. If only they are underfoot it sinks into them, and reports that.
func (m *mover) drop() bool {
	_, _, held := m.sweep(m.at, m.up.Neg(), 2*m.skin)
	m.filter.SkipOneWay = true
	depth := dropDepth + m.skin
	travel, _, solid := m.sweep(m.at, m.up.Neg(), depth)
	if held && !solid {
		m.at = m.at.Along(m.up, -travel)
	}
	return held && !solid
}

// boardLift steps up onto a one-way body that has risen past the soles during the step of physics.
func (m *mover) boardLift() {
	if m.legs == 0 || !m.hasOneWay {
		return
	}
	travel, hit, found := m.sweep(m.at.Along(m.up, m.legs), m.up.Neg(), m.legs)
	depth := m.legs - travel
	if !found || !hit.OneWay || depth < m.skin/2 {
		return
	}
	if speed := m.world.VelocityAt(hit.Entity, hit.Point).Dot(m.up); speed > max(m.climb, 0) && depth <= float64(speed*m.dt)+m.skin {
		travel, _, _ = m.sweep(m.at, m.up, depth)
		m.at, m.climb = m.at.Along(m.up, travel), min(m.climb, 0)
	}
}
