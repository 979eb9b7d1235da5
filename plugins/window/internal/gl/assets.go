package gl

import (
	"fmt"
	"unsafe"

	"github.com/tnxrun/tnx/plugins/render/scene"
)

// The inputs of mesh.vert. columnAttribute is the column of a listed instance, from Scene.Order, and the next four are for a skin.
const (
	positionAttribute attribute = iota
	normalAttribute
	uvAttribute
	colorAttribute
	oneSidedAttribute
	columnAttribute
	jointsAttribute
	weightsAttribute
	poseAttribute
	poseBlendAttribute
	emissionUVAttribute
)

type mesh struct {
	array vertexArrayID
	// influences is 0 without a skin, and emissionUV without coordinates of its own.
	vertices, indices, influences, emissionUV bufferID
}

// useMesh binds a mesh's vertices, and uploads it the first time.
func (r *Renderer) useMesh(m *scene.Mesh) (mesh, error) {
	if known, ok := r.meshes[m]; ok {
		r.bindVertexArray(known.array)
		return known, nil
	}
	uploaded := mesh{generate[vertexArrayID](r.api), generate[bufferID](r.api), generate[bufferID](r.api), 0, 0}
	if m.EmissionUV != nil {
		uploaded.emissionUV = generate[bufferID](r.api)
	}
	if m.Skin != nil {
		uploaded.influences = generate[bufferID](r.api)
	}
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
	r.enableAttrib(emissionUVAttribute)
	attribPointer[scene.Vertex](r.api, emissionUVAttribute, 2, float, unsafe.Offsetof(v.U))
	if m.EmissionUV != nil && err == nil {
		r.bindBuffer(arrayBuffer, uploaded.emissionUV)
		attribPointer[[2]float32](r.api, emissionUVAttribute, 2, float, 0)
		err = r.allocate(fmt.Sprintf("the coordinates of %d vertices", len(m.EmissionUV)), func() { bufferData(r.api, arrayBuffer, m.EmissionUV, staticDraw) })
	}
	if m.Skin == nil || err != nil {
		return uploaded, err
	}
	return uploaded, r.uploadSkin(m.Skin, uploaded.influences)
}

func (r *Renderer) uploadSkin(skin *scene.Skin, to bufferID) error {
	r.bindBuffer(arrayBuffer, to)
	var i scene.Influence
	uintAttribPointer[scene.Influence](r.api, jointsAttribute, 4, unsignedShort, unsafe.Offsetof(i.Joints))
	attribPointer[scene.Influence](r.api, weightsAttribute, 4, float, unsafe.Offsetof(i.Weights))
	for a := jointsAttribute; a <= poseBlendAttribute; a++ {
		r.enableAttrib(a)
	}
	r.attribPerInstance(poseAttribute)
	r.attribPerInstance(poseBlendAttribute)
	return r.allocate(fmt.Sprintf("a skin of %d vertices", len(skin.Influences)), func() { bufferData(r.api, arrayBuffer, skin.Influences, staticDraw) })
}

type texture struct {
	pyramid
	id textureID
}

// A textureSlot is where the shader has one of a surface's textures, and the names of the uniforms that describe it.
type textureSlot struct {
	unit                         textureUnit
	size, levelStarts, placement string
}

var (
	baseSlot     = textureSlot{unitImage, "imageSize[0]", "levelStarts[0]", "placement[0]"}
	emissionSlot = textureSlot{unitEmission, "imageSize[1]", fmt.Sprintf("levelStarts[%d]", maxLevels), "placement[1]"}
)

// useTextures gives the shader those that a surface has.
func (r *Renderer) useTextures(s *scene.Surface) (err error) {
	r.uniform4i(r.uniform("wraps"), int32(s.Wrap[0]), int32(s.Wrap[1]), int32(s.Emission.Wrap[0]), int32(s.Emission.Wrap[1]))
	if s.Texture != nil {
		err = r.useSampler(&baseSlot, &s.Sampler)
	}
	if s.Emissive == (scene.Float3{}) || err != nil {
		return err
	}
	r.uniform3f(r.uniform("emissive"), s.Emissive)
	if s.Emission.Texture == nil {
		r.uniform4i(r.uniform(emissionSlot.size), 0, 0, 0, 0)
		return nil
	}
	return r.useSampler(&emissionSlot, &s.Emission)
}

// useSampler uploads its texture the first time.
func (r *Renderer) useSampler(slot *textureSlot, s *scene.Sampler) (err error) {
	t, known := r.images[s.Texture]
	if known {
		r.bind(slot.unit, t.id)
	} else {
		levels, texels, rows, pages := newPyramid(s.Texture.RGBA, r.smooth)
		t = texture{levels, r.newTexture(slot.unit)}
		r.images[s.Texture] = t
		err = r.allocate(fmt.Sprintf("a texture of %d × %d pixels", t.size.X, t.size.Y), func() { r.texImageArray(pageSide, rows, pages, texels) })
	}
	r.uniform4i(r.uniform(slot.size), int32(t.size.X), int32(t.size.Y), int32(len(t.starts)-1), int32(bit(r.smooth && !s.Nearest)))
	r.uniformInts(r.uniform(slot.levelStarts), t.starts)
	r.uniform4f(r.uniform(slot.placement), [4]float32{s.Scale[0], s.Scale[1], s.Offset[0], s.Offset[1]})
	return err
}

func (r *Renderer) dropAssets() {
	for _, m := range r.meshes {
		remove(r.api, m.array)
		remove(r.api, m.vertices)
		remove(r.api, m.indices)
		remove(r.api, m.influences)
		remove(r.api, m.emissionUV)
	}
	for _, t := range r.images {
		remove(r.api, t.id)
	}
	r.meshes, r.images = map[*scene.Mesh]mesh{}, map[*scene.Image]texture{}
}
