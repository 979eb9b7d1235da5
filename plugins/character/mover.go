package character

import (
	"math"

	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
	"github.com/tnxrun/tnx/systems/portable"
)

// A mover takes one character through one step.
type mover struct {
	probe
	dt float64
	// hasOneWay is set if the game has any type of body that can be one-way.
	hasOneWay bool
	// yields reports whether a body can be pushed.
	yields func(storage.Handle) bool
	// up is a unit vector, or zero if every surface is a wall.
	up geom.Vec
	// flat is the cosine of the steepest slope that is ground.
	flat                     float64
	stepHeight, snapDistance float64
	// legs is how far the soles are below the centre.
	legs float64

	at geom.Vec
	// The velocity is in two parts: at right angles to up, and along it.
	across geom.Vec
	climb  float64
	// lift is how fast its ground has taken it up in this step.
	lift float64
	outcome
}

// An outcome is what a step has met.
type outcome struct {
	grounded, onWall, onCeiling, crushed bool
	ground                               storage.Handle
	groundNormal, wallNormal             geom.Vec
	bumps                                []bump
}

func (m *mover) begin(f *fields, b *body, p pose, gravity geom.Vec) {
	m.set(b, p.rotation)
	m.at, m.up = p.position, vec(f.UpX, f.UpY, f.UpZ).Mul(m.free).Unit()
	// A slope that is just at the limit is ground, however it has been rounded.
	m.flat = portable.Cos(float64(min(max(f.MaxSlope, 0), steepestSlope)*(math.Pi/180))) - 1e-4
	m.stepHeight, m.snapDistance, m.legs = max(f.StepHeight, 0), max(f.SnapDistance, 0), m.reach(m.up)
	velocity := vec(f.VelX, f.VelY, f.VelZ)
	m.across = m.level(velocity.Mul(m.free))
	m.climb = velocity.Along(gravity, b.GravityScale*m.dt).Dot(m.up)
	m.outcome = outcome{bumps: m.bumps[:0]}
}

// level returns the part of a vector that is at right angles to up.
func (m *mover) level(v geom.Vec) geom.Vec { return v.Along(m.up, -v.Dot(m.up)) }

func (m *mover) velocity() geom.Vec { return m.across.Along(m.up, m.climb) }

func (m *mover) soles() geom.Vec { return m.at.Along(m.up, -m.legs) }

func (m *mover) walkable(normal geom.Vec) bool { return normal.Dot(m.up) >= m.flat }

// height returns how far a point is above the soles of a character.
func (m *mover) height(point, at geom.Vec) float64 { return point.Sub(at).Dot(m.up) + m.legs }

// footing reports whether a character at a place can stand on what is under it, and the normal of that. The
// edge of a step is ground to a round foot, though it touches the foot at a slant.
func (m *mover) footing(hit *physics.Hit, at geom.Vec) (normal geom.Vec, ok bool) {
	if m.walkable(hit.Face) && (m.walkable(hit.Normal) || m.height(hit.Point, at) <= m.stepHeight+m.skin) {
		return hit.Face, true
	}
	return hit.Normal, m.walkable(hit.Normal)
}

func (m *mover) land(hit *physics.Hit, normal geom.Vec) {
	m.noteBump(hit, true)
	m.grounded, m.ground, m.groundNormal, m.climb = true, hit.Entity, normal, 0
}

// move is the whole step, for a character that stood on ground which has since moved by some amount, or else did not.
func (m *mover) move(stood bool, ground storage.Handle, carried geom.Vec, drop bool) {
	if carried != (geom.Vec{}) && !m.carry(ground, carried) {
		carried = geom.Vec{}
	}
	m.at, m.crushed = m.escape(m.at)
	m.lift += carried.Dot(m.up) / m.dt
	if drop && m.drop() {
		stood, m.climb = false, min(m.climb, 0)+min(m.lift, 0)
	}
	if !stood && !drop {
		m.boardLift()
	}
	staying := stood && m.climb <= 0
	if stood && !staying {
		m.climb += max(m.lift, 0) // Or else a lift would catch up with a jump.
	}
	start := m.at
	m.walk(staying)
	switch {
	case m.up == (geom.Vec{}):
	case staying && m.snap(m.snapReach(m.level(m.at.Sub(start)).Len())):
	case m.climb > 0:
		m.rise()
	case m.climb < 0:
		m.fall()
	default:
		m.snap(m.skin)
	}
}

// carry moves with the ground, and reports false if that is no longer underfoot, as after a teleport.
func (m *mover) carry(ground storage.Handle, by geom.Vec) bool {
	at := m.at.Add(by)
	// With one foot on something else, it is that which may be found.
	if _, under, stands := m.sweep(at, m.up.Neg(), 4*m.skin); !stands || under.Entity != ground && !m.isNear(at, ground) {
		return false
	}
	m.slide(by, func(*physics.Hit, geom.Vec) bool { return true })
	return true
}

// slide goes along whatever is in the way, for as long as proceed says to. That is also given the motion
// that the surfaces so far would leave of the whole.
func (m *mover) slide(whole geom.Vec, proceed func(hit *physics.Hit, clipped geom.Vec) bool) {
	var met planes
	clipped, left := whole, 1.0
	for range mostHits {
		dir, length := clipped.Unit(), float64(clipped.Len()*left)
		if length == 0 {
			return
		}
		travel, hit, stopped := m.sweep(m.at, dir, length)
		m.at = m.at.Along(dir, travel)
		if !stopped {
			return
		}
		met.add(hit.Normal)
		clipped, left = met.clip(whole), left*(1-travel/length)
		if !proceed(&hit, clipped) {
			return
		}
	}
}
