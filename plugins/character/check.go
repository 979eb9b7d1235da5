package character

import (
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// check returns the faults of the types that have the component.
func check(app *framework.App, types []*storage.Type, component *schema.Component) (faults diag.List) {
	for _, t := range types {
		e := app.Definition(t)
		fail := func(pos diag.Pos, hint, format string, args ...any) {
			faults = append(faults, diag.Errorf(pos, "%s has a Character, %s", e.Name, fmt.Sprintf(format, args...)).WithHint(hint))
		}
		if app.Rows(e, "JoltBody.") == nil {
			fail(e.Pos, `add "CJoltBody" to its components, with Motion = "kinematic"`, "and no JoltBody to give it a shape")
			continue
		}
		// A type that only sometimes is a character may be a rigid body at other times.
		if app.Velocity(e) != nil && !e.IsOptional(component) && !optionalVelocity(e) {
			fail(e.Pos, "remove CVelocity or CRigidBody, or make it optional, and write Character.VelX and so on", "and another velocity, by which physics would move it through walls")
		}
		if app.Rows(e, "Collider.") != nil && !e.IsOptional(component) {
			fail(e.Pos, `remove CCollider, and give its JoltBody a Shape, such as "capsule"`, "which walks only as a box, a sphere or a capsule, and not as its Collider")
		}
		motion := float64(dynamic)
		for _, init := range e.Defaults {
			switch name := init.Field.Name; {
			case name == "Motion" && init.Field.Component.Mod == component.Mod && init.Field.Component.Name == "JoltBody":
				motion = init.Number
			case init.Field.Component != component:
			case name == "MaxSlope" && (init.Number < 0 || init.Number > steepestSlope):
				fail(*init.Pos, "it is in degrees", "whose MaxSlope must be from 0 to %d, and is %v", steepestSlope, init.Number)
			case (name == "StepHeight" || name == "SnapDistance" || name == "PushForce") && init.Number < 0:
				fail(*init.Pos, "0 turns it off", "whose %s must be 0 or more, and is %v", name, init.Number)
			}
		}
		if motion != kinematic && !e.IsOptional(component) {
			fail(e.Pos, `set defaults.JoltBody.Motion = "kinematic"`, "which moves only a kinematic body")
		}
	}
	return faults
}

const steepestSlope = 89

func optionalVelocity(e *schema.Entity) bool {
	return slices.ContainsFunc(e.Components, func(c *schema.Component) bool {
		return e.IsOptional(c) && (c.Name == "Velocity" || c.Name == "RigidBody")
	})
}
