package schema

import "github.com/tnxrun/tnx/framework/diag"

// DynamicMotion is the index of "dynamic" among the values of JoltBody.Motion.
const DynamicMotion = 0

// DynamicChild returns the error for a child that has a dynamic body, and is not a trigger.
func DynamicChild(pos diag.Pos, child string) *diag.Diagnostic {
	return diag.Errorf(pos, "%s is a child and has a dynamic body: physics would move it, and its parent would put it back", child).
		WithHint(`set JoltBody.Motion = "kinematic" for as long as it has a parent`)
}
