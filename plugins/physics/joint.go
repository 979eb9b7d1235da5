package physics

import (
	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A joint is one entity's CJoint, decoded.
type joint struct {
	typ    *jointType
	chunk  *jointChunk
	lane   int
	handle storage.Handle
	values jointValues
	// ends has the bodies while the joint holds them, with nil for the world. The world is always the first.
	ends       [2]*body
	constraint solver.Joint
	// reused is set during a step if the constraint has its results from an earlier run of the tick.
	reused bool
	jointRecord
}

// A jointRecord is a joint's part of the simulation state that is in no field.
type jointRecord struct {
	// holds has the handles of its ends, and is zero while it holds nothing.
	holds [2]storage.Handle
	// madeFrom and settings are hashes of the fields. madeFrom is 0 until it is made.
	madeFrom, settings uint64
	// Each end's anchor and frame are in the axes of its body, from its position.
	anchors [2]geom.Vec
	frames  [2]geom.Quat
	length  float64
	state   solver.JointState
}

func (j *joint) entity() storage.Entity { return j.chunk.chunk.Entity(j.lane) }

func hashOf(values []float64) uint64 {
	var buffer [8 * jointFields]byte
	return xxhash.Sum64(appendFloats(buffer[:0], values...)) | 1
}

// sides returns the fields of the first end and of the second. A body that is joined to the world is
// the second whichever field has it, so that its angle and its motor go the way that it does.
func (j *joint) sides() (bodies, offsets [2]jointField) {
	if j.values[jointB] == 0 {
		return [...]jointField{jointB, jointA}, [...]jointField{jointEndB, jointEndA}
	}
	return [...]jointField{jointA, jointB}, [...]jointField{jointEndA, jointEndB}
}

// pose returns a body's position and rotation, or the world's for nil.
func (b *body) pose() (geom.Vec, geom.Quat) {
	if b == nil {
		return geom.Vec{}, geom.Quat{W: 1}
	}
	return b.vec(slotPosition), b.rotation()
}

// fasten makes the joint, with the bodies as they now stand.
func (j *joint) fasten(ends [2]*body) {
	v := &j.values
	_, offsets := j.sides()
	frame := solver.FrameAlong(v.axis())
	var places [2]geom.Vec
	for i, b := range ends {
		position, rotation := b.pose()
		j.anchors[i], j.frames[i] = solver.Rotate(solver.Inverse(rotation), v.vec(jointPos).Sub(position)), frame.Then(solver.Inverse(rotation))
		if v.kind() == solver.Distance && b != nil {
			j.anchors[i] = v.vec(offsets[i])
		}
		places[i] = position.Add(solver.Rotate(rotation, j.anchors[i]))
	}
	j.length, j.state = places[1].Sub(places[0]).Len(), solver.JointState{}
	if v.kind() == solver.Distance {
		j.state.Value = j.length
	}
}

// awake reports whether the step must solve the joint.
func (j *joint) awake() bool {
	a, b := j.ends[0], j.ends[1]
	return a.movable() && a.awake || b.movable() && b.awake
}

// other returns the end that is not b.
func (j *joint) other(b *body) *body {
	if j.ends[0] == b {
		return j.ends[1]
	}
	return j.ends[0]
}

// passesThrough reports whether a joint keeps two bodies from colliding.
func (b *body) passesThrough(other *body) bool {
	if len(b.joints) > len(other.joints) {
		b, other = other, b
	}
	for _, j := range b.joints {
		if j.other(b) == other && j.values[jointCollide] == 0 {
			return true
		}
	}
	return false
}

// toSolver describes the joint to the solver, between two of its bodies.
func (j *joint) toSolver(a, b *solver.Body) *solver.Joint {
	var centres, arms [2]geom.Vec
	var frames [2]geom.Quat
	for i, end := range j.ends {
		position, rotation := end.pose()
		if end != nil {
			centres[i] = end.Centre
		}
		arms[i], frames[i] = position.Sub(centres[i]).Add(solver.Rotate(rotation, j.anchors[i])), j.frames[i].Then(rotation)
	}
	v := &j.values
	var shifts [2]geom.Vec
	if v.kind() == solver.Fixed || v.kind() == solver.Slider {
		// These move alike wherever their anchor is, and a far one would lose the bodies' freedom to rounding.
		// So they are solved at the centre of the smaller body.
		small := 1
		if j.ends[0] != nil && j.ends[0].Radius() < j.ends[1].Radius() {
			small = 0
		}
		shift := solver.Rotate(solver.Inverse(frames[small]), arms[small].Neg())
		shifts = [...]geom.Vec{solver.Rotate(frames[0], shift), solver.Rotate(frames[1], shift)}
	}
	j.constraint = solver.Joint{
		A: a, B: b, Kind: v.kind(), Apart: centres[1].Sub(centres[0]),
		ArmA: arms[0].Add(shifts[0]), ArmB: arms[1].Add(shifts[1]), Lever: shifts[1], FrameA: frames[0], FrameB: frames[1],
		JointState: j.state, Drive: solver.Drive{
			Length: j.length, Min: v[jointMin], Max: v[jointMax], TwistMin: v[jointTwistMin], TwistMax: v[jointTwistMax],
			MotorSpeed: v[jointMotorSpeed], MotorForce: v[jointMotorForce], Stiffness: v[jointStiffness], Damping: v[jointDamping], Target: v[jointTarget],
			BreakForce: v[jointBreakForce], BreakTorque: v[jointBreakTorque],
		},
	}
	if v.kind() == solver.Distance && v[jointTarget] == 0 {
		j.constraint.Target = j.length
	}
	return &j.constraint
}

// report writes the fields that scripts read.
func (j *joint) report(force, torque float64) error {
	var angle, travel float64
	if kind := j.values.kind(); kind == solver.Ball || kind == solver.Hinge {
		angle = j.state.Value
	} else {
		travel = j.state.Value
	}
	e := j.entity()
	for i, v := range [...]float64{j.values[jointBroken], angle, travel, force, torque} {
		row := j.typ.rows[jointBroken+jointField(i)]
		if row.Round(v) == e.Get(row) {
			continue
		}
		if err := e.Set(row, row.Round(v)+0); err != nil {
			return err
		}
	}
	return nil
}
