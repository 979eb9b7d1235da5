package character

import (
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

const definition = `
[component.CCharacter]
group = "phys"
[component.CCharacter.fields]
VelX = "simfloat"
VelY = "simfloat"
VelZ = "simfloat"
Drop = "bool"
MaxSlope = { type = "simfloat", default = 50 }
StepHeight = { type = "simfloat", default = 0.3 }
SnapDistance = { type = "simfloat", default = 0.3 }
PushForce = { type = "simfloat", default = 100 }
UpX = "simfloat"
UpY = { type = "simfloat", default = 1 }
UpZ = "simfloat"
Grounded = "bool"
Ground = "entity"
GroundX = "simfloat"
GroundY = "simfloat"
GroundZ = "simfloat"
AirTime = "simfloat"
OnWall = "bool"
WallX = "simfloat"
WallY = "simfloat"
WallZ = "simfloat"
OnCeiling = "bool"
Crushed = "bool"
AnchorX = "simfloat"
AnchorY = "simfloat"
AnchorZ = "simfloat"
AnchorQx = "simfloat"
AnchorQy = "simfloat"
AnchorQz = "simfloat"
AnchorQw = "simfloat"
`

// fields is CCharacter.
type fields struct {
	VelX, VelY, VelZ                              float64
	Drop                                          bool
	MaxSlope, StepHeight, SnapDistance, PushForce float64
	UpX, UpY, UpZ                                 float64

	Grounded                   bool
	Ground                     storage.Handle
	GroundX, GroundY, GroundZ  float64
	AirTime                    float64
	OnWall, OnCeiling, Crushed bool
	WallX, WallY, WallZ        float64
	// The anchor is the pose that the ground had after the last step.
	AnchorX, AnchorY, AnchorZ              float64
	AnchorQx, AnchorQy, AnchorQz, AnchorQw float64
}

// body is what matters here of CJoltBody.
type body struct {
	Shape, Motion, Plane                                 uint32
	ShapeHalfExtentX, ShapeHalfExtentY, ShapeHalfExtentZ float64
	Mass, GravityScale                                   float64
	Layer, Mask                                          uint32
}

// These are values of JoltBody.Motion.
const dynamic, kinematic = 0, 1

// free returns 1 on each axis along which the body can move.
func (b *body) free() geom.Vec {
	return [...]geom.Vec{{X: 1, Y: 1, Z: 1}, {X: 1, Y: 1}, {X: 1, Z: 1}, {Y: 1, Z: 1}}[b.Plane]
}

// A pose is a position and a rotation, just as they are stored.
type pose struct {
	position geom.Vec
	rotation geom.Quat
}

func (f *fields) anchor() pose {
	return pose{vec(f.AnchorX, f.AnchorY, f.AnchorZ), geom.Quat{V: vec(f.AnchorQx, f.AnchorQy, f.AnchorQz), W: f.AnchorQw}}
}

func (f *fields) setAnchor(p pose) {
	f.AnchorX, f.AnchorY, f.AnchorZ = parts(p.position)
	f.AnchorQx, f.AnchorQy, f.AnchorQz = parts(p.rotation.V)
	f.AnchorQw = p.rotation.W
}

// carries returns how far a point of a solid goes as the solid moves from one pose to another.
func (p pose) carries(point geom.Vec, to pose) geom.Vec {
	if p.rotation == to.rotation {
		return to.position.Sub(p.position)
	}
	before, after := p.rotation.Unit().Axes(), to.rotation.Unit().Axes()
	return to.position.Add(after.Apply(before.Local(point.Sub(p.position)))).Sub(point)
}

func vec(x, y, z float64) geom.Vec { return geom.Vec{X: x, Y: y, Z: z} }

// parts has no negative zero.
func parts(v geom.Vec) (x, y, z float64) { return v.X + 0, v.Y + 0, v.Z + 0 }
