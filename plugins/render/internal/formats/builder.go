package formats

import (
	"math"
	"slices"
	"unsafe"

	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/systems/geom"
)

// An rgba runs from 0 to 1, and is not multiplied by its alpha.
type rgba [4]float32

var white = rgba{1, 1, 1, 1}

// A material is how a file paints some of its faces.
type material struct {
	color rgba
	// surface has the texture. The builder decides the rest.
	surface scene.Surface
}

var plain = material{color: white}

// A point is a corner of a face, as a file gives it.
type point struct {
	position, normal geom.Vec
	// V runs from the top of a texture down.
	u, v  float32
	color rgba
}

// A polygon is a face that has been cut into triangles.
type polygon struct {
	points []point
	// triangles has three indices into points for each.
	triangles []int32
	material  *material
	oneSided  bool
	// flat is set if the points have the face's own normal, and so are not worth sharing.
	flat bool
}

// A builder makes a mesh of polygons. A material's colour goes into the vertices, and the
// triangles of each surface become one part, in the order that they were added.
type builder struct {
	mesh    scene.Mesh
	shared  map[scene.Vertex]uint32
	parts   map[scene.Surface]int
	indices [][]uint32 // by part
	// corners is the vertices of the polygon that is being added.
	corners []uint32
}

func newBuilder() *builder {
	return &builder{shared: map[scene.Vertex]uint32{}, parts: map[scene.Surface]int{}}
}

func (b *builder) add(p *polygon) {
	surface := p.material.surface
	surface.Colored = true
	b.corners = b.corners[:0]
	for _, at := range p.points {
		v := scene.Vertex{Position: narrow(at.position), Normal: packNormal(at.normal), OneSided: p.oneSided, U: at.u, V: at.v}
		for i, channel := range at.color {
			v.Color |= scene.Bytes4(min(max(channel, 0), 1)*p.material.color[i]*255+0.5) << (8 * i)
		}
		surface.Clear = surface.Clear || v.Color.At(3) < 255
		b.corners = append(b.corners, b.vertex(v, !p.flat))
	}
	part := b.part(surface)
	for _, i := range p.triangles {
		b.indices[part] = append(b.indices[part], b.corners[i])
	}
}

// part returns the index of a surface's part.
func (b *builder) part(surface scene.Surface) int {
	part, known := b.parts[surface]
	if !known {
		part = len(b.indices)
		b.parts[surface], b.indices, b.mesh.Parts = part, append(b.indices, nil), append(b.mesh.Parts, scene.Part{Surface: surface})
	}
	return part
}

func (b *builder) vertex(v scene.Vertex, share bool) uint32 {
	m := &b.mesh
	index := uint32(len(m.Vertices))
	if share {
		if known, ok := b.shared[v]; ok {
			return known
		}
		b.shared[v] = index
	}
	bounds := geom.Bounds{Lo: v.Position.Vec(), Hi: v.Position.Vec()}
	if index == 0 {
		m.Bounds = bounds
	}
	m.Vertices, m.Bounds = append(m.Vertices, v), m.Bounds.Union(&bounds)
	m.Tiled = m.Tiled || outsideTexture(v.U) || outsideTexture(v.V)
	return index
}

// outsideTexture allows for the rounding of a coordinate that is meant to be on the edge.
func outsideTexture(coordinate float32) bool { return math.Abs(float64(coordinate)-0.5) > 0.501 }

// finish returns the mesh, and the bytes that it takes.
func (b *builder) finish() (*scene.Mesh, int) {
	m, end := b.mesh, 0
	m.Indices = slices.Concat(b.indices...)
	for i := range m.Parts {
		part := &m.Parts[i]
		part.First, part.End = end, end+len(b.indices[i])
		end = part.End
		// A texture that is shown just once must not blend with its opposite edge.
		if !m.Tiled && part.Scale == [2]float32{1, 1} && part.Offset == [2]float32{} {
			part.Wrap = scene.Tiling(false)
		}
	}
	return &m, meshBytes(&m)
}

// meshBytes returns the memory that a mesh's vertices and indices take.
func meshBytes(m *scene.Mesh) int {
	return len(m.Vertices)*int(unsafe.Sizeof(scene.Vertex{})) + 4*len(m.Indices)
}

func narrow(v geom.Vec) scene.Float3 { return scene.Float3{float32(v.X), float32(v.Y), float32(v.Z)} }

func packNormal(unit geom.Vec) scene.Normal {
	part := func(v float64) int16 { return int16(math.Round(v * math.MaxInt16)) }
	return scene.Normal{part(unit.X), part(unit.Y), part(unit.Z)}
}
