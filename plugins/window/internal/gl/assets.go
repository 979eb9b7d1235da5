package gl

import (
	"fmt"
	"unsafe"

	"github.com/tnxrun/tnx/plugins/render/scene"
)

// The vertex shader's inputs. columnAttribute is the column of a blended instance, from Scene.Order.
const (
	positionAttribute attribute = iota
	normalAttribute
	uvAttribute
	colorAttribute
	oneSidedAttribute
	columnAttribute
)

type mesh struct {
	array             vertexArrayID
	vertices, indices bufferID
}

// useMesh binds a mesh's vertices, and uploads it the first time.
func (r *Renderer) useMesh(m *scene.Mesh) (mesh, error) {
	if known, ok := r.meshes[m]; ok {
		r.bindVertexArray(known.array)
		return known, nil
	}
	uploaded := mesh{generate[vertexArrayID](r.api), generate[bufferID](r.api), generate[bufferID](r.api)}
	r.meshes[m] = uploaded
	r.bindVertexArray(uploaded.array)
	r.bindBuffer(elementBuffer, uploaded.indices)
	r.bindBuffer(arrayBuffer, uploaded.vertices)
	err := r.allocate(fmt.Sprintf("a mesh of %d triangles", len(m.Indices)/3), func() {
		bufferData(r.api, elementBuffer, m.Indices, staticDraw)
		bufferData(r.api, arrayBuffer, m.Vertices, staticDraw)
	})
	var v scene.Vertex
	attribPointer[scene.Vertex](r.api, positionAttribute, 3, float, unsafe.Offsetof(v.Position))
	attribPointer[scene.Vertex](r.api, normalAttribute, 3, short, unsafe.Offsetof(v.Normal))
	attribPointer[scene.Vertex](r.api, uvAttribute, 2, float, unsafe.Offsetof(v.U))
	attribPointer[scene.Vertex](r.api, colorAttribute, 4, unsignedByte, unsafe.Offsetof(v.Color))
	attribPointer[scene.Vertex](r.api, oneSidedAttribute, 1, unsignedByte, unsafe.Offsetof(v.OneSided))
	for a := range columnAttribute {
		r.enableAttrib(a)
	}
	r.attribPerInstance(columnAttribute)
	return uploaded, err
}

type texture struct {
	pyramid
	id textureID
}

// useImage gives the shader a texture, and uploads it the first time.
func (r *Renderer) useImage(p *program, img *scene.Image, smooth bool) (err error) {
	t, known := r.images[img]
	if known {
		r.bind(unitImage, t.id)
	} else {
		levels, texels, rows, pages := newPyramid(img.RGBA, smooth)
		t = texture{levels, r.newTexture(unitImage)}
		r.images[img] = t
		err = r.allocate(fmt.Sprintf("a texture of %d × %d pixels", t.size.X, t.size.Y), func() { r.texImageArray(pageSide, rows, pages, texels) })
	}
	r.uniform4i(p.imageSize, int32(t.size.X), int32(t.size.Y), int32(len(t.starts)-1), int32(bit(smooth)))
	r.uniformInts(p.levelStarts, t.starts)
	return err
}

func (r *Renderer) dropAssets() {
	for _, m := range r.meshes {
		remove(r.api, m.array)
		remove(r.api, m.vertices)
		remove(r.api, m.indices)
	}
	for _, t := range r.images {
		remove(r.api, t.id)
	}
	r.meshes, r.images = map[*scene.Mesh]mesh{}, map[*scene.Image]texture{}
}
