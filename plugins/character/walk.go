package character

import (
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/systems/geom"
)

// walk goes across. It plans in the level plane, where a slope that is ground takes nothing from the speed
// and any other surface is an upright wall, and then tilts the plan to lie on the last slope that it has met.
func (m *mover) walk(grounded bool) {
	var walls, firm planes
	whole, slope := m.across.Scale(m.dt), m.up
	plan, left := whole, 1.0
	for range mostHits {
		steepness := 1 / max(slope.Dot(m.up), m.flat)
		motion := plan.Along(m.up, -plan.Dot(slope)*steepness).Scale(left)
		dir, length := motion.Unit(), motion.Len()
		if length < m.skin*1e-6 {
			break
		}
		travel, hit, stopped := m.sweep(m.at, dir, length)
		m.at, left = m.at.Along(dir, travel), left*(1-travel/length)
		if !stopped {
			break
		}
		if m.walkable(hit.Normal) {
			slope = hit.Normal
			continue
		}
		// This is the wall's normal as a plan meets it, which under a ceiling is down the slope.
		wall := m.level(hit.Normal.Along(slope, -hit.Normal.Dot(m.up)*steepness)).Unit()
		if grounded {
			if done, ok := m.step(plan.Scale(left), wall); ok {
				slope, left = m.up, left*(1-done)
				continue
			}
		}
		m.noteBump(&hit, false)
		m.onWall, m.wallNormal = true, hit.Normal
		walls.add(wall)
		plan = walls.clip(whole)
		if !m.yields(hit.Entity) {
			firm.add(wall)
		}
	}
	m.across = firm.clip(m.across)
}

// step tries to go up, across by some of a motion, and down onto ground. It returns the part of the motion that is done.
func (m *mover) step(motion, wall geom.Vec) (done float64, ok bool) {
	if m.stepHeight == 0 {
		return 0, false
	}
	// However slow or glancing the approach, the shape must get over the edge, which is a skin away.
	motion = motion.Along(wall, -max(float64(3*m.skin)+motion.Dot(wall), 0))
	lift, _, _ := m.sweep(m.at, m.up, m.stepHeight+m.skin)
	at := m.at.Along(m.up, lift)
	dir, length := motion.Unit(), motion.Len()
	travel, _, _ := m.sweep(at, dir, length)
	if float64(-travel*dir.Dot(wall)) < 2*m.skin {
		return 0, false
	}
	at = at.Along(dir, travel)
	fall, hit, found := m.sweep(at, m.up.Neg(), lift)
	at = at.Along(m.up, -fall)
	if found && !m.canStep(&hit, at) {
		return 0, false
	}
	m.at = at
	return travel / length, true
}

func (m *mover) canStep(onto *physics.Hit, at geom.Vec) bool {
	_, ok := m.footing(onto, at)
	return ok && m.height(onto.Point, m.at) <= m.stepHeight+float64(2*m.skin)
}
