package scene

import (
	"image"

	"github.com/tnxrun/tnx/systems/geom"
)

// A Float3 is a vector as the GPU takes it.
type Float3 [3]float32

// Vec returns it in double precision.
func (v Float3) Vec() geom.Vec { return geom.Vec{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])} }

// A Vertex is laid out as the GPU takes it. V runs from the top of a texture down.
type Vertex struct {
	Position, Normal Float3
	U, V             float32
}

// A Mesh is triangles, which wind anticlockwise as seen from the front. It never changes, so a
// renderer can upload it once and know it by its address.
type Mesh struct {
	Vertices []Vertex
	// Indices has three indices into Vertices for each triangle.
	Indices []uint32
	Bounds  geom.Bounds
	// Solid meshes are closed and symmetric, so their backs need not be drawn, and the signs of a scale are ignored.
	Solid bool
	// Unlit meshes show their colour exactly.
	Unlit bool
	// Tiled meshes have texture coordinates outside 0 to 1, and repeat the texture.
	Tiled bool
}

// An Image has 8 bits a channel, multiplied by alpha. Like a Mesh, it never changes.
type Image struct {
	*image.RGBA
	// Translucent is set if some pixel is neither clear nor opaque.
	Translucent bool
}
