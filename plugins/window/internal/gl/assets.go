package gl

import (
	"unsafe"

	"github.com/tnxrun/tnx/plugins/render/scene"
)

// The vertex shader's inputs. columnAttribute is the column of a blended instance, from Scene.Order.
const (
	positionAttribute attribute = iota
	normalAttribute
	uvAttribute
	columnAttribute
)

type mesh struct {
	array             vertexArrayID
	vertices, indices bufferID
}

// useMesh binds a mesh, and uploads it the first time.
func (r *Renderer) useMesh(m *scene.Mesh) {
	if known, ok := r.meshes[m]; ok {
		r.bindVertexArray(known.array)
		return
	}
	uploaded := mesh{generate[vertexArrayID](r.api), generate[bufferID](r.api), generate[bufferID](r.api)}
	r.meshes[m] = uploaded
	r.bindVertexArray(uploaded.array)
	r.bindBuffer(elementBuffer, uploaded.indices)
	bufferData(r.api, elementBuffer, m.Indices, staticDraw)
	r.bindBuffer(arrayBuffer, uploaded.vertices)
	bufferData(r.api, arrayBuffer, m.Vertices, staticDraw)
	var v scene.Vertex
	r.floatAttribPointer(positionAttribute, 3, unsafe.Sizeof(v), unsafe.Offsetof(v.Position))
	r.floatAttribPointer(normalAttribute, 3, unsafe.Sizeof(v), unsafe.Offsetof(v.Normal))
	r.floatAttribPointer(uvAttribute, 2, unsafe.Sizeof(v), unsafe.Offsetof(v.U))
	for a := range columnAttribute {
		r.enableAttrib(a)
	}
	r.attribPerInstance(columnAttribute)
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
	r.texImage(rgba8, img.Rect.Dx(), img.Rect.Dy(), rgba, unsignedByte, img.Pix)
	if smooth {
		r.generateMipmap()
	}
}

func (r *Renderer) dropAssets() {
	for _, m := range r.meshes {
		remove(r.api, m.array)
		remove(r.api, m.vertices)
		remove(r.api, m.indices)
	}
	for _, texture := range r.images {
		remove(r.api, texture)
	}
	r.meshes, r.images = map[*scene.Mesh]mesh{}, map[*scene.Image]textureID{}
}
