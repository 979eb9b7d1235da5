package scene

import (
	"math"

	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/systems/geom"
)

// An Instance is one entity as the GPU has it: three texels of four words.
type Instance struct {
	Position [3]float32
	// Stamp is the Scene's when the entity last moved, or 0 if it has no earlier pose to move from.
	Stamp uint32
	// Rotation is a quaternion in four int16s, X lowest.
	Rotation uint64
	Color    Quartet
	// Material is 0 for a column with nothing to draw.
	Material MaterialID
	Scale    [3]float32
	// Cell is the column and row of a sprite sheet, and then the last of each.
	Cell Quartet
}

// Axes returns where the instance's mesh has its X, Y and Z, before scaling.
func (i *Instance) Axes() geom.Mat {
	part := func(n int) float64 { return float64(int16(i.Rotation >> (16 * n))) }
	return geom.Quat{V: geom.Vec{X: part(0), Y: part(1), Z: part(2)}, W: part(3)}.Unit().Axes()
}

// A Quartet is four bytes, the first lowest.
type Quartet uint32

func quartet(a, b, c, d uint8) Quartet {
	return Quartet(a) | Quartet(b)<<8 | Quartet(c)<<16 | Quartet(d)<<24
}

// At returns one of the bytes.
func (q Quartet) At(n int) uint8 { return uint8(q >> (8 * n)) }

// A MaterialID is an index into Scene.Materials.
type MaterialID uint32

// A Material is what entities must share to be drawn together.
type Material struct {
	Mesh *asset.Mesh
	// Texture is nil for plain colour.
	Texture *asset.Image
	Blended bool
}

// A Span is the columns from First up to End.
type Span struct{ First, End int }

// A Batch is instances of one material. For a blended one, its Span is of Scene.Order.
type Batch struct {
	Span
	Material MaterialID
}

// Sun points towards the light.
var Sun = geom.Vec{X: 0.35, Y: 0.8, Z: 0.5}.Unit()

// Light is Ambient from all round, more or less by Sky as a surface faces up or down, and up
// to Direct from the Sun.
const (
	Ambient = 0.45
	Sky     = 0.12
	Direct  = 0.52
)

// Shade returns the light on a surface with a unit normal.
func Shade(normal geom.Vec) float64 {
	return min(Ambient+Sky*normal.Y+Direct*max(normal.Dot(Sun), 0), 1)
}

const unturned = uint64(math.MaxInt16) << 48

func packRotation(x, y, z, w float32) uint64 {
	scale := float32(math.MaxInt16)
	// Whatever draws it makes it a unit, so it need only be in range.
	if square := x*x + y*y + z*z + w*w; !(square > 0.9 && square < 1.00001) {
		scale /= float32(math.Sqrt(float64(square)))
		if !(scale > 0 && scale < math.MaxFloat32) {
			return unturned
		}
	}
	part := func(v float32) uint64 { return uint64(uint16(int32(v * scale))) }
	return part(x) | part(y)<<16 | part(z)<<32 | part(w)<<48
}

// packChannel takes the bits of a float32, which as integers are in the same order.
func packChannel(cell uint32) uint8 {
	const one = 0x3f80_0000
	return uint8(math.Float32frombits(uint32(min(max(int32(cell), 0), one)))*math.MaxUint8 + 0.5)
}

// packCell wraps a frame into its sheet, so that an animation need only count up.
func packCell(frame, columns, rows int32) Quartet {
	columns, rows = min(max(columns, 1), 256), min(max(rows, 1), 256)
	frame %= columns * rows
	if frame < 0 {
		frame += columns * rows
	}
	return quartet(uint8(frame%columns), uint8(frame/columns), uint8(columns-1), uint8(rows-1))
}
