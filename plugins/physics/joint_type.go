package physics

import (
	"fmt"
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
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

// invalidField returns the first field whose value no joint can have, and why, or else nil.
func (k *jointType) invalidField(v *jointValues) (jointField, *diag.Diagnostic) {
	refuse := func(f jointField, wanted, hint string) (jointField, *diag.Diagnostic) {
		return f, diag.Errorf(diag.Pos{}, "%s of %s must be %s, and is %.7g", k.rows[f], k.Name, wanted, v[f]).WithHint(hint)
	}
	for f := jointMotorForce; f <= jointBreakTorque; f++ {
		if f == jointMotorForce && v[f] < 0 {
			return refuse(f, "0 or more", "it is the most that the motor may use; to go the other way, make MotorSpeed negative")
		} else if v[f] < 0 || v[f] > math.MaxFloat32 {
			return refuse(f, "0 or more", "0 turns it off")
		}
	}
	switch kind := v.kind(); {
	case kind == solver.Ball && v[jointMin] != 0:
		return refuse(jointMin, "0 for a ball", "Max is how far its axis may swing, in any direction")
	case kind == solver.Ball && v[jointMax] > math.Pi+1e-4:
		return refuse(jointMax, "at most pi for a ball", "angles are in radians")
	case kind == solver.Distance && v[jointMin] < 0:
		return refuse(jointMin, "0 or more", "the limits of a distance are lengths")
	case v[jointMin] > v[jointMax]:
		f := jointMin
		if v[f] == 0 {
			f = jointMax
		}
		return f, diag.Errorf(diag.Pos{}, "%s of %s is %.7g, which is above its Max of %.7g", k.rows[jointMin], k.Name, v[jointMin], v[jointMax]).
			WithHint("set both; with both at 0 the joint has no limits")
	}
	return 0, nil
}

// check adds the faults of the type's definition and of its spawns.
func (k *jointType) check(faults diag.List, app *framework.App, bodies *mirror, component *schema.Component) diag.List {
	reported := map[diag.Pos]bool{}
	for _, d := range faults {
		reported[d.Pos] = true
	}
	report := func(d *diag.Diagnostic, pos diag.Pos) {
		if d != nil && !reported[pos] {
			d.Pos, reported[pos], faults = pos, true, append(faults, d)
		}
	}
	checkValues := func(set []schema.Init, orderMatters bool) {
		var values jointValues
		places := slices.Repeat([]*diag.Pos{&k.Pos}, len(values))
		for _, init := range slices.Concat(k.Defaults, set) {
			if f := init.Field; f.Component == component && f != component.Presence && f.Index < len(values) && init.Pos != nil {
				values[f.Index], places[f.Index] = init.Number, init.Pos
			}
		}
		if !orderMatters && values[jointMax] == 0 { // A spawn may give the other limit.
			values[jointMax] = max(values[jointMin], 0)
		}
		f, d := k.invalidField(&values)
		report(d, *places[f])
		if orderMatters && values[jointMotorSpeed] != 0 && values[jointMotorForce] == 0 {
			report(diag.Warnf(diag.Pos{}, "the motor of %s has a speed and no force, so it is off", k.Name).
				WithHint("set Joint.MotorForce to the most that it may use"), *places[jointMotorSpeed])
		}
	}
	checkValues(nil, false)
	for _, spawn := range app.Game().Spawns {
		if spawn.Entity != k.Entity {
			continue
		}
		checkValues(spawn.Set, true)
		var ends []*schema.Spawn
		for _, link := range spawn.Links {
			if link.Field.Component != component {
				continue
			}
			if t := app.Type(link.Target.Entity); t != nil {
				report(k.checkEnd(jointField(link.Field.Index), app.Definition(t), bodies.typeOf(t)), spawn.Pos)
			}
			ends = append(ends, link.Target)
		}
		if len(ends) == 0 && slices.ContainsFunc(spawn.Set, func(init schema.Init) bool { return init.Field == component.Fields[jointKind] }) {
			report(diag.Warnf(diag.Pos{}, "this %s has neither Joint.A nor Joint.B, so it holds nothing", k.Name).
				WithHint(`give the body's [[spawn]] a name, and set Joint.B to that, even if it is this one`), spawn.Pos)
		}
		if len(ends) == 2 && ends[0] == ends[1] {
			report(k.joinedToItself(), spawn.Pos)
		}
	}
	return faults
}

// checkEnd returns an error if a type, whose bodies are of another or of nil, cannot be joined.
func (k *jointType) checkEnd(f jointField, end *schema.Entity, body *bodyType) *diag.Diagnostic {
	if body != nil && body.terrain == nil {
		return nil
	}
	return diag.Errorf(diag.Pos{}, "%s of %s is an entity of type %s, which has no JoltBody", k.rows[f], k.Name, end.Name).
		WithHint(fmt.Sprintf(`add "CJoltBody" to the components of %s, or leave it nil to join to the world`, end.Name))
}

func (k *jointType) joinedToItself() *diag.Diagnostic {
	return diag.Errorf(diag.Pos{}, "Joint.A and Joint.B of %s are the same entity", k.Name).WithHint("to join a body to the world, leave one of them nil")
}

// checkValues returns an error if no joint can have them.
func (k *jointType) checkValues(v *jointValues, bodies *mirror) *diag.Diagnostic {
	if v[jointA] == v[jointB] && v[jointA] != 0 {
		return k.joinedToItself()
	}
	for _, f := range [...]jointField{jointA, jointB} {
		if end, exists := bodies.app.Store().Lookup(storage.Handle(v[f])); exists {
			if d := k.checkEnd(f, bodies.app.Definition(end.Type()), bodies.typeOf(end.Type())); d != nil {
				return d
			}
		}
	}
	_, d := k.invalidField(v)
	return d
}
