package scene

import (
	"image"
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// A Float3 is a vector as the GPU takes it.
type Float3 [3]float32

// Vec returns it in double precision.
func (v Float3) Vec() geom.Vec { return geom.Vec{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])} }

// A Normal is a unit vector, multiplied by 32,767.
type Normal [3]int16

// Vec returns the unit vector.
func (n Normal) Vec() geom.Vec {
	return geom.Vec{X: float64(n[0]), Y: float64(n[1]), Z: float64(n[2])}.Scale(1.0 / math.MaxInt16)
}

// A Vertex is laid out as the GPU takes it. It has as much of a file's material as a vertex can
// hold, so that a model of many plain colours is still one draw call.
type Vertex struct {
	Position Float3
	// Normal points out of the front of the triangle. The back is lit by its reverse.
	Normal Normal
	// OneSided is set on all the corners of a triangle whose back is not drawn.
	OneSided bool
	// Color is not multiplied by its alpha, and counts only on a Colored surface.
	Color Bytes4
	// V runs from the top of a texture down.
	U, V float32
}

// A Mesh is triangles, which wind anticlockwise as seen from the front. It never changes, so a
// renderer can upload it once and know it by its address.
type Mesh struct {
	Vertices []Vertex
	// EmissionUV has the coordinates of each vertex in emissive textures. If it is nil, they are its U and V.
	EmissionUV [][2]float32
	// Indices has three indices into Vertices for each triangle.
	Indices []uint32
	// Parts divides Indices, in order, among the mesh's own surfaces.
	Parts  []Part
	Bounds geom.Bounds
	// Solid meshes are closed and symmetric, so their backs need not be drawn, and the signs of a scale are ignored.
	Solid bool
	// SingleLayer meshes never cover a pixel twice, so their triangles can be blended in any order.
	SingleLayer bool
	// Unlit meshes show their colour exactly.
	Unlit bool
	// Tiled meshes have texture coordinates outside 0 to 1, and repeat an entity's texture.
	Tiled bool
	// Skin is nil for a rigid mesh. Otherwise Bounds is that of the pose at rest.
	Skin *Skin
}

// A Part is a run of indices, and how their triangles are painted. It is one draw call.
type Part struct {
	Span
	Surface
}

// An Image has 8 bits a channel, multiplied by alpha. Like a Mesh, it never changes.
type Image struct {
	*image.RGBA
	// Translucent is set if some pixel is neither clear nor opaque.
	Translucent bool
}
