package compile

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/wide"
)

// RotationRows returns those that set_rotation writes: the true rotation's, or else the drawn one's, or nil.
func RotationRows(app *framework.App, e *schema.Entity) []*storage.Row {
	if rows := app.Rotation(e); rows != nil {
		return rows
	}
	return app.VisualRotation(e)
}

// Quaternion returns x, y, z and w for a turn of yaw about Y, then pitch about the
// new X, then roll about the new Z, all in radians. The interpreter calls it, and
// the compiler traces the same formula, so the two cannot differ.
func Quaternion(yaw, pitch, roll float64) [4]float64 {
	unary := func(op wide.Op, x float64) float64 { return op.Apply(x, 0) }
	return quaternion(0.5, [3]float64{yaw, pitch, roll}, unary, wide.Op.Apply)
}

func quaternion[T any](half T, angles [3]T, unary func(wide.Op, T) T, binary func(wide.Op, T, T) T) [4]T {
	var sin, cos [3]T
	for i, angle := range angles {
		angle = binary(wide.Mul, angle, half)
		sin[i], cos[i] = unary(wide.Sin, angle), unary(wide.Cos, angle)
	}
	product := func(yaw, pitch, roll [3]T) T { return binary(wide.Mul, binary(wide.Mul, yaw[0], pitch[1]), roll[2]) }
	return [4]T{
		binary(wide.Add, product(cos, sin, cos), product(sin, cos, sin)),
		binary(wide.Sub, product(sin, cos, cos), product(cos, sin, sin)),
		binary(wide.Sub, product(cos, cos, sin), product(sin, sin, cos)),
		binary(wide.Add, product(cos, cos, cos), product(sin, sin, sin)),
	}
}
