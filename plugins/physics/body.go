package physics

import (
	"cmp"
	"sync/atomic"

	"github.com/tnxrun/tnx/plugins/physics/internal/broad"
	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// freedoms has the axes along which a body can move, for each value of JoltBody.Plane.
var freedoms = [...]geom.Vec{{X: 1, Y: 1, Z: 1}, {X: 1, Y: 1}, {X: 1, Z: 1}, {Y: 1, Z: 1}}

const (
	// Bodies may overlap by maxSlop, and small ones by slopShare of their radius.
	maxSlop, slopShare = 0.005, 0.02
	// Contacts are made this many slops before they touch.
	marginSlops = 4
)

// A body is one entity, decoded. It is kept small, and much is decoded anew when it is needed,
// because a step of a large world waits on memory.
type body struct {
	broad.Node[*body]
	// cells has its fields, and the velocity that physics keeps for a type that has none.
	cells [slots]uint32
	typ   *bodyType
	// block is nil once it has left the store.
	block *block
	lane  int32
	// island is its number in the island graph during a step, plus 1, or else 0.
	island int32
	// queued is set while it is in mirror.changed, and broken if its fields are not valid.
	queued, broken bool
	// searched is set during a step if it has looked for walls to keep it from tunnelling.
	searched bool
	// absent is set while its entity does not pass the type's filter. Only a step forgets what it had, so
	// that it makes no difference whether a query saw it between a remove and an add.
	absent bool

	shape.Shape
	// swamped is set, by any worker, if this step has found it near more pieces than a pair may have.
	swamped atomic.Bool
	// fitting is nil if it has none.
	fitting *fitting
	// joints has those that hold it.
	joints []*joint
	// slop is how far it may overlap, and margin is its share of shape.Approach.Margin.
	slop, margin float64
	// Velocity and Move are those of this step, and zero between steps.
	Velocity, Move solver.Motion

	handle storage.Handle
	bodyState
}

type proxy = broad.Proxy[*body]

// rankOf orders bodies as their entities are ordered.
func rankOf(e storage.Entity) uint64 { return uint64(e.Type().Index())<<32 | uint64(e.Position()) }

func byRank(a, b *body) int { return cmp.Compare(a.Rank, b.Rank) }

func (b *body) entity() storage.Entity { return b.block.chunk.Entity(int(b.lane)) }

func (b *body) real(s slot) float64 { return b.typ.real.Decode(b.cells[s]) }

func (b *body) vec(s slot) geom.Vec {
	return geom.Vec{X: b.real(s), Y: b.real(s + 1), Z: b.real(s + 2)}
}

func (b *body) rotation() geom.Quat {
	return geom.Quat{V: b.vec(slotRotation), W: b.real(slotRotation + 3)}.Unit()
}

// freeMoves has 1 on each axis of the world along which the body can move.
func (b *body) freeMoves() geom.Vec { return freedoms[b.cells[slotPlane]] }

// decode reads all the cells.
func (b *body) decode() {
	b.Motion, b.Trigger = broad.Motion(b.cells[slotMotion]), b.cells[slotTrigger] != 0
	b.Layer, b.Mask = b.cells[slotLayer], b.cells[slotMask]
	switch {
	case b.typ.terrain != nil:
		b.SetForm(terrainForm{b}, false)
	case b.fitting != nil && b.fitting.collider != nil:
		b.SetForm(b.fitting.collider.form, b.Motion == broad.Dynamic)
	default:
		b.Set(shape.Kind(b.cells[slotShape]), b.vec(slotExtentX))
	}
	if b.fitting != nil && b.fitting.oneWay != (geom.Vec{}) {
		b.SetOneWay(b.fitting.oneWay)
	}
	b.slop = min(maxSlop, slopShare*b.Radius())
	b.readPose()
}

// readPose reads the pose, and leaves the body still until predict is next called.
func (b *body) readPose() {
	b.Centre = b.vec(slotPosition)
	if b.Kind != shape.Sphere {
		b.Orient(b.rotation())
	}
	if b.Kind == shape.Formed { // Its Centre is that of its mass, which need not be at its position.
		b.MoveOrigin(b.Centre)
	}
	b.Velocity, b.Move, b.margin = solver.Motion{}, solver.Motion{}, float64(marginSlops/2*b.slop)
	if b.typ.terrain != nil {
		b.Swept = everywhere // It can grow at any time.
		return
	}
	b.Swept = b.Bounds().Grow(b.margin)
}

// gravityStep returns what gravity adds to a dynamic body's velocity in a step.
func (b *body) gravityStep(e *env) geom.Vec {
	return e.gravity.Scale(b.real(slotGravityScale) * e.dt).Mul(b.freeMoves())
}

// dampedGravity returns what is left of that at the end of the step.
func (b *body) dampedGravity(e *env) geom.Vec {
	if b.cells[slotLinearDamping] == 0 {
		return b.gravityStep(e)
	}
	return b.gravityStep(e).Scale(1 / (1 + float64(b.real(slotLinearDamping)*e.dt)))
}

// predict works out how an awake body would move if it hit nothing, and sweeps its bounds that far.
// It must follow readPose.
func (b *body) predict(e *env) {
	if b.Motion != broad.Dynamic && b.typ.ownVelocity {
		clear(b.cells[slotVelocity:slotShape]) // No script could stop it.
	}
	if b.Motion == broad.Static {
		return
	}
	linear, angular := b.vec(slotVelocity).Mul(b.freeMoves()), b.vec(slotSpin).Mul(b.freeTurns())
	if b.Motion == broad.Dynamic {
		linear = linear.Add(b.gravityStep(e)).Scale(1 / (1 + float64(b.real(slotLinearDamping)*e.dt)))
		angular = angular.Scale(1 / (1 + float64(b.real(slotAngularDamping)*e.dt)))
	}
	b.Velocity = solver.Motion{Linear: linear, Angular: angular}
	b.Move = b.Velocity.Over(e.dt)
	if e.soft && b.Motion == broad.Dynamic {
		b.Move.Linear = b.Move.Linear.Along(b.dampedGravity(e), -e.lag)
	}
	b.Swept = b.Swept.Sweep(b.Move.Linear)
	if b.Kind != shape.Sphere {
		sway := float64(b.Radius() * min(b.Move.Angular.Len(), 1))
		b.margin, b.Swept = b.margin+sway, b.Swept.Grow(sway)
	}
}

// freeTurns has 1 on each axis of the world about which the body can turn.
func (b *body) freeTurns() geom.Vec {
	switch {
	case !b.typ.turns:
		return geom.Vec{}
	case b.cells[slotPlane] == 0:
		return b.freeMoves()
	}
	return geom.Splat(1).Sub(b.freeMoves())
}

// toSolver describes the body to the solver.
func (b *body) toSolver(to *solver.Body, e *env, soft bool) {
	*to = solver.Body{Velocity: b.Velocity, Move: b.Move}
	if !b.movable() {
		return
	}
	mass := b.real(slotMass)
	to.InverseMass, to.Gravity = b.freeMoves().Scale(1/mass), b.gravityStep(e)
	if soft {
		to.Gravity = b.dampedGravity(e)
	}
	to.InverseInertia = b.InverseInertia(mass, b.freeTurns())
}
