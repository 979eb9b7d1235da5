package gl

import (
	"unsafe"

	"github.com/tnxrun/tnx/plugins/render/scene"
)

// listedAttribute is the vertex shader's input for a column.
const listedAttribute = 3

type mesh struct{ array, vertices, indices uintptr }

// useMesh binds a mesh, and uploads it the first time.
func (r *Renderer) useMesh(m *scene.Mesh) {
	if known, ok := r.meshes[m]; ok {
		r.call("BindVertexArray", known.array)
		return
	}
	uploaded := mesh{r.generate("VertexArrays"), r.generate("Buffers"), r.generate("Buffers")}
	r.meshes[m] = uploaded
	var v scene.Vertex
	r.call("BindVertexArray", uploaded.array)
	r.call("BindBuffer", elementBuffer, uploaded.indices)
	r.call("BufferData", elementBuffer, uintptr(4*len(m.Indices)), uintptr(unsafe.Pointer(&m.Indices[0])), staticDraw)
	r.call("BindBuffer", arrayBuffer, uploaded.vertices)
	r.call("BufferData", arrayBuffer, uintptr(len(m.Vertices))*unsafe.Sizeof(v), uintptr(unsafe.Pointer(&m.Vertices[0])), staticDraw)
	for i, attribute := range [...]struct{ parts, offset uintptr }{{3, unsafe.Offsetof(v.Position)}, {3, unsafe.Offsetof(v.Normal)}, {2, unsafe.Offsetof(v.U)}} {
		r.call("EnableVertexAttribArray", uintptr(i))
		r.call("VertexAttribPointer", uintptr(i), attribute.parts, float, 0, unsafe.Sizeof(v), attribute.offset)
	}
	r.call("VertexAttribDivisor", listedAttribute, 1)
}

// useImage binds a texture, and uploads it the first time.
func (r *Renderer) useImage(img *scene.Image, smooth bool) {
	if known, ok := r.images[img]; ok {
		r.bind(unitImage, known)
		return
	}
	if smooth {
		r.images[img] = r.newTexture(unitImage, linearMipmaps, linear)
	} else {
		r.images[img] = r.newTexture(unitImage, nearest, nearest)
	}
	r.call("TexImage2D", texture2D, 0, rgba8, uintptr(img.Rect.Dx()), uintptr(img.Rect.Dy()), 0, rgba, unsignedByte, uintptr(unsafe.Pointer(&img.Pix[0])))
	if smooth {
		r.call("GenerateMipmap", texture2D)
	}
}

func (r *Renderer) dropAssets() {
	for _, m := range r.meshes {
		r.remove("VertexArrays", m.array)
		r.remove("Buffers", m.vertices)
		r.remove("Buffers", m.indices)
	}
	for _, texture := range r.images {
		r.remove("Textures", texture)
	}
	r.meshes, r.images = map[*scene.Mesh]mesh{}, map[*scene.Image]uintptr{}
}
