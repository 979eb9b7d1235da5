package solver

import "github.com/tnxrun/tnx/systems/geom"

// A JointKind is a value of Joint.Kind.
type JointKind uint8

// The kinds, in the order of that field's values.
const (
	Distance JointKind = iota
	Ball
	Hinge
	Slider
	Fixed
)

// A Joint holds a frame on B to a frame on A. The X of each is its axis. What it leaves free has a
// value: a length, the angle between the axes, the angle about them, or the travel along them.
type Joint struct {
	A, B *Body
	Kind JointKind
	// Apart is B's centre less A's, and the arms lead from the centres to the frames. All are in the world's axes.
	Apart, ArmA, ArmB geom.Vec
	FrameA, FrameB    geom.Quat
	// Lever leads to B's frame from the point about which torque is measured.
	Lever geom.Vec
	Drive
	JointState
	// Force and Torque are the results, as means over the step. If it has Broken, they are what broke it.
	Force, Torque float64
	Broken        bool
	// Driving says that the motor is moving the joint, however slowly: it has neither stalled nor met a limit.
	Driving bool
}

// A Drive is what acts on a joint's value. A zero turns each part off.
type Drive struct {
	// Length is that of a Distance with nothing else here.
	Length                     float64
	Min, Max                   float64
	TwistMin, TwistMax         float64
	MotorSpeed, MotorForce     float64
	Stiffness, Damping, Target float64
	BreakForce, BreakTorque    float64
}

func (d *Drive) limited() bool      { return d.Min != 0 || d.Max != 0 }
func (d *Drive) twistLimited() bool { return d.TwistMin != 0 || d.TwistMax != 0 }
func (d *Drive) sprung() bool       { return d.Stiffness > 0 || d.Damping > 0 }

// A JointState is carried from step to step.
type JointState struct {
	// Value counts a hinge's whole turns.
	Value float64
	// Load is the whole force and torque on B, and the rest are the drive's parts of it.
	Load          Motion
	Spring, Motor [3]float64
	// Limit and Twist have those of a lower limit and of an upper one.
	Limit, Twist [2]float64
}

func (s *JointState) scale(by float64) {
	s.Load = s.Load.Over(by)
	for i := range s.Limit {
		s.Limit[i], s.Twist[i] = float64(s.Limit[i]*by), float64(s.Twist[i]*by)
	}
	for i := range s.Spring {
		s.Spring[i], s.Motor[i] = float64(s.Spring[i]*by), float64(s.Motor[i]*by)
	}
}

// sizes returns the force and the torque of a load.
func (j *Joint) sizes(load Motion) (force, torque float64) {
	return load.Linear.Len(), load.Angular.Add(j.Lever.Cross(load.Linear)).Len()
}
