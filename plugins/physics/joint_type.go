package physics

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// Forces and angles are f32, since they outgrow a Fixed32.
const jointComponent = `
# Joins body B to body A. Either may be nil, for the world.
[component.CJoint.fields]
Kind = { type = "enum", values = ["distance", "ball", "hinge", "slider", "fixed"] }
A = "entity"
B = "entity"
PosX = "simfloat"
PosY = "simfloat"
PosZ = "simfloat"
AxisX = "simfloat"
AxisY = "simfloat"
AxisZ = "simfloat"
EndAX = "simfloat"
EndAY = "simfloat"
EndAZ = "simfloat"
EndBX = "simfloat"
EndBY = "simfloat"
EndBZ = "simfloat"
Min = "simfloat"
Max = "simfloat"
TwistMin = "simfloat"
TwistMax = "simfloat"
MotorSpeed = "simfloat"
SpringTarget = "simfloat"
MotorForce = "f32"
SpringStiffness = "f32"
SpringDamping = "f32"
BreakForce = "f32"
BreakTorque = "f32"
Collide = "bool"
Broken = "bool"
Angle = "f32"
Travel = "simfloat"
Force = "f32"
Torque = "f32"
`

// A jointField is one of CJoint's, in order.
type jointField int

const (
	jointKind jointField = 0
	jointA    jointField = 1
	jointB    jointField = 2
	jointPos  jointField = 3
	jointAxis jointField = 6
	jointEndA jointField = 9
	jointEndB jointField = 12
)

// A change to a field before jointMin makes the joint anew, and one before jointAngle wakes its bodies.
// Physics writes those from jointBroken on.
const (
	jointMin = jointEndB + 3 + iota
	jointMax
	jointTwistMin
	jointTwistMax
	jointMotorSpeed
	jointTarget
	jointMotorForce
	jointStiffness
	jointDamping
	jointBreakForce
	jointBreakTorque
	jointCollide
	jointBroken
	jointAngle
	jointTravel
	jointForce
	jointTorque
	jointFields
)

// jointValues has the fields that scripts set.
type jointValues [jointAngle]float64

func (v *jointValues) kind() solver.JointKind    { return solver.JointKind(v[jointKind]) }
func (v *jointValues) vec(f jointField) geom.Vec { return vec([3]float64(v[f:])) }

// axis is Y if none is given. A default of that in the fields would tilt an axis given as AxisZ = 1.
func (v *jointValues) axis() geom.Vec {
	if v.vec(jointAxis) == (geom.Vec{}) {
		return geom.Vec{Y: 1}
	}
	return v.vec(jointAxis).Unit()
}

// A jointType is an entity type that has CJoint.
type jointType struct {
	*schema.Entity
	stored *storage.Type
	rows   [jointFields]*storage.Row
	filter storage.Filter
	chunks []*jointChunk // by ordinal
}

func newJointType(app *framework.App, t *storage.Type, component *schema.Component) *jointType {
	k := &jointType{Entity: app.Definition(t), stored: t}
	for i, f := range component.Fields {
		k.rows[i] = t.Row(framework.FieldID(f))
	}
	k.filter = storage.Requiring(k.rows[jointKind])
	return k
}

func (k *jointType) read(e storage.Entity) (v jointValues) {
	for f := range v {
		v[f] = e.Get(k.rows[f]) + 0
	}
	return v
}
