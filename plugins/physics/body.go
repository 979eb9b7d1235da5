package physics

import (
	"cmp"

	"github.com/tnxrun/tnx/plugins/physics/internal/bvh"
	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A motion is a value of JoltBody.Motion.
type motion uint8

const (
	dynamic motion = iota
	kinematic
	static
)

// freedoms has the axes along which a body can move, for each value of JoltBody.Plane.
var freedoms = [...]geom.Vec{{X: 1, Y: 1, Z: 1}, {X: 1, Y: 1}, {X: 1, Z: 1}, {Y: 1, Z: 1}}

const (
	// Bodies may overlap by maxSlop, and small ones by slopShare of their radius.
	maxSlop, slopShare = 0.005, 0.02
	// Contacts are made this many slops before they touch.
	marginSlops = 4
)

// A proxy is what a body's neighbours look at: one cache line, in an array of its own.
type proxy struct {
	// reach holds all that the body can touch in this step.
	reach geom.Bounds
	// rank orders bodies as their entities are ordered.
	rank uint64
	body *body
}

// A body is one entity, decoded. It is kept small, and much is decoded anew when it is needed,
// because a step of a large world waits on memory.
type body struct {
	*proxy
	// neighbours has the bodies whose room meets this one's, by rank. While they are few, it is in few.
	neighbours []*proxy
	few        [10]*proxy
	// room is the bounds of its leaf in the tree.
	room geom.Bounds
	// cells has its fields, and the velocity that physics keeps for a hidden kind.
	cells [slots]uint32
	leaf  bvh.Leaf
	// island is its place among the islands' members during a step, from 1, or else 0.
	island int32
	kind   *kind
	// block is nil once it has left the store.
	block *block
	lane  int32
	nature
	// queued is set while it is in world.changed, and broken if its fields are no body's.
	queued, broken bool
	layer, mask    uint32

	shape.Shape
	// margin is the body's part of an Approach's.
	slop, margin float64
	// Velocity and Move are those of this step, and zero between steps.
	Velocity, Move solver.Motion

	handle storage.Handle
	memory
}

func rankOf(e storage.Entity) uint64 { return uint64(e.Type().Index())<<32 | uint64(e.Position()) }

func byRank(a, b *body) int { return cmp.Compare(a.rank, b.rank) }

func proxiesByRank(p, q *proxy) int { return cmp.Compare(p.rank, q.rank) }

func (b *body) entity() storage.Entity { return b.block.chunk.Entity(int(b.lane)) }

func (b *body) real(s slot) float64 { return b.kind.real.Decode(b.cells[s]) }

func (b *body) vec(s slot) geom.Vec {
	return geom.Vec{X: b.real(s), Y: b.real(s + 1), Z: b.real(s + 2)}
}

func (b *body) rotation() geom.Quat {
	return geom.Quat{V: b.vec(slotRotation), W: b.real(slotRotation + 3)}.Unit()
}

// free has 1 on each axis of the world along which the body can move.
func (b *body) free() geom.Vec { return freedoms[b.cells[slotPlane]] }

// decode reads all the cells.
func (b *body) decode() {
	b.motion, b.trigger = motion(b.cells[slotMotion]), b.cells[slotTrigger] != 0
	b.layer, b.mask = b.cells[slotLayer], b.cells[slotMask]
	b.Set(shape.Kind(b.cells[slotShape]), b.vec(slotExtentX))
	b.slop = min(maxSlop, slopShare*b.Radius())
	b.rest()
}

// rest reads the pose, and leaves the body still until it is next launched.
func (b *body) rest() {
	b.Centre = b.vec(slotPosition)
	if b.Kind != shape.Sphere {
		b.Orient(b.rotation())
	}
	b.Velocity, b.Move, b.margin = solver.Motion{}, solver.Motion{}, float64(marginSlops/2*b.slop)
	b.reach = b.Bounds().Grow(b.margin)
}

// fall returns what gravity adds to a dynamic body's velocity in a step.
func (b *body) fall(gravity geom.Vec, dt float64) geom.Vec {
	return gravity.Scale(b.real(slotGravityScale) * dt).Mul(b.free())
}

// launch gives an awake body that is at rest its velocity, with this step's gravity, and its reach.
func (b *body) launch(gravity geom.Vec, dt float64) {
	if b.motion != dynamic && b.kind.hidden {
		clear(b.cells[slotVelocity:slotShape]) // No script could stop it.
	}
	if b.motion == static {
		return
	}
	linear, angular := b.vec(slotVelocity).Mul(b.free()), b.vec(slotSpin).Mul(b.hinge())
	if b.motion == dynamic {
		linear = linear.Add(b.fall(gravity, dt)).Scale(1 / (1 + float64(b.real(slotLinearDamping)*dt)))
		angular = angular.Scale(1 / (1 + float64(b.real(slotAngularDamping)*dt)))
	}
	b.Velocity = solver.Motion{Linear: linear, Angular: angular}
	b.Move = b.Velocity.Over(dt)
	b.reach = b.reach.Sweep(b.Move.Linear)
	if b.Kind != shape.Sphere {
		sway := float64(b.Radius() * min(b.Move.Angular.Len(), 1))
		b.margin, b.reach = b.margin+sway, b.reach.Grow(sway)
	}
}

// hinge has 1 on each axis of the world about which the body can turn.
func (b *body) hinge() geom.Vec {
	switch {
	case !b.kind.turns:
		return geom.Vec{}
	case b.cells[slotPlane] == 0:
		return b.free()
	}
	return geom.Splat(1).Sub(b.free())
}

// weigh describes the body to the solver.
func (b *body) weigh(to *solver.Body, gravity geom.Vec, dt float64) {
	*to = (solver.Body{Velocity: b.Velocity, Move: b.Move})
	if !b.pushable() {
		return
	}
	mass := b.real(slotMass)
	to.InverseMass, to.Gravity = b.free().Scale(1/mass), b.fall(gravity, dt)
	to.InverseInertia = b.InverseInertia(mass, b.hinge())
}

// meets reports whether two bodies are of sorts that collide.
func (b *body) meets(other *body) bool {
	return b.layer&other.mask != 0 && other.layer&b.mask != 0 && b.nature.meets(other.nature)
}

// pushable reports whether contacts move the body.
func (b *body) pushable() bool { return b.motion == dynamic && !b.trigger }
