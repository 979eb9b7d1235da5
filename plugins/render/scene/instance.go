package scene

import (
	"cmp"
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// An Instance is one entity as the GPU has it: three texels of four words.
type Instance struct {
	Position Float3
	// Stamp equals Scene.Stamp if the entity has moved in the newest frame, and should be drawn
	// part of the way from its earlier pose. It is 0 if there is no pose to move from.
	Stamp uint32
	// Rotation is a quaternion in four int16s, X lowest.
	Rotation uint64
	// Color is red, green, blue and alpha, not multiplied.
	Color Bytes4
	// Material is 0 for a column with nothing to draw.
	Material MaterialID
	Scale    Float3
	// Frame is a cell of its material's Sheet, from 0 at the top left, along each row.
	Frame uint32
}

// Axes returns where the instance's mesh has its X, Y and Z, before scaling.
func (i *Instance) Axes() geom.Mat {
	part := func(n int) float64 { return float64(int16(i.Rotation >> (16 * n))) }
	return geom.Quat{V: geom.Vec{X: part(0), Y: part(1), Z: part(2)}, W: part(3)}.Unit().Axes()
}

// InverseScale returns 1 over the scale of each axis, and a large number for an axis that is flattened.
func (i *Instance) InverseScale() geom.Vec {
	inverse := func(v float32) float64 { return 1 / cmp.Or(float64(v), 1e-9) }
	return geom.Vec{X: inverse(i.Scale[0]), Y: inverse(i.Scale[1]), Z: inverse(i.Scale[2])}
}

// A Bytes4 is four bytes, the first lowest.
type Bytes4 uint32

func packBytes(a, b, c, d uint8) Bytes4 {
	return Bytes4(a) | Bytes4(b)<<8 | Bytes4(c)<<16 | Bytes4(d)<<24
}

// At returns one of the bytes.
func (q Bytes4) At(n int) uint8 { return uint8(q >> (8 * n)) }

const noRotation = uint64(math.MaxInt16) << 48

func packRotation(x, y, z, w float32) uint64 {
	scale := float32(math.MaxInt16)
	// A renderer normalises the quaternion, so it is only scaled here if it would not fit.
	if square := x*x + y*y + z*z + w*w; !(square > 0.9 && square < 1.00001) {
		scale /= float32(math.Sqrt(float64(square)))
		if !(scale > 0 && scale < math.MaxFloat32) {
			return noRotation
		}
	}
	part := func(v float32) uint64 { return uint64(uint16(int32(v * scale))) }
	return part(x) | part(y)<<16 | part(z)<<32 | part(w)<<48
}

// packChannel turns the bits of a float32 from 0 to 1 into a byte. It clamps them as integers,
// which are in the same order.
func packChannel(cell uint32) uint8 {
	const one = 0x3f80_0000
	return uint8(math.Float32frombits(uint32(min(max(int32(cell), 0), one)))*math.MaxUint8 + 0.5)
}
