package gl

import (
	"fmt"
	"unsafe"

	"github.com/tnxrun/tnx/plugins/render/scene"
)

// The inputs of plane.vert, which has an instance for each quad.
const (
	edgesAttribute attribute = iota
	pixelsAttribute
	flipsAttribute
	quadAttributes
)

// A quadBuffer is some scene.Quads on the GPU.
type quadBuffer struct {
	id bufferID
	// used is set if the picture that is being drawn has needed it.
	used bool
}

func (g *api) newQuadArray() vertexArrayID {
	array := generate[vertexArrayID](g)
	g.bindVertexArray(array)
	for a := range quadAttributes {
		g.enableAttrib(a)
		g.attribPerInstance(a)
	}
	return array
}

func (r *Renderer) drawPlane(plane *scene.Plane) error {
	if err := r.use(variant{planar: true, textured: true}); err != nil {
		return err
	}
	tint := plane.Tint
	r.bindVertexArray(r.quadArray)
	r.enable(blend, true)
	r.enable(cullFace, false)
	r.depthMask(false)
	alpha := float32(tint.At(3)) / 255
	r.uniform4f(r.uniform("planeTint"), [4]float32{float32(tint.At(0)) / 255 * alpha, float32(tint.At(1)) / 255 * alpha, float32(tint.At(2)) / 255 * alpha, alpha})
	r.uniformMatrix(r.uniform("planeProjection"), matrix(plane.Projection(r.pass.camera)))
	r.uniform3f(r.uniform("origin"), vec3(plane.Origin))
	r.uniform3f(r.uniform("right"), vec3(plane.Right))
	r.uniform4i(r.uniform("batch"), 0, 0, 0, flagUnlit)
	var last scene.Run
	for _, run := range plane.Runs {
		if run.Image != last.Image {
			if err := r.useTextures(&scene.Surface{Sampler: scene.Sampler{Texture: run.Image, Scale: run.Repeats, Wrap: run.Wrap}}); err != nil {
				return err
			}
		}
		if run.Quads != last.Quads {
			if err := r.useQuads(run.Quads); err != nil {
				return err
			}
		}
		var q scene.Quad
		first := uintptr(run.First) * unsafe.Sizeof(q)
		attribPointer[scene.Quad](r.api, edgesAttribute, 4, float, first+unsafe.Offsetof(q.Left))
		uintAttribPointer[scene.Quad](r.api, pixelsAttribute, 4, unsignedInt, first+unsafe.Offsetof(q.Pixels))
		uintAttribPointer[scene.Quad](r.api, flipsAttribute, 1, unsignedInt, first+unsafe.Offsetof(q.Flips))
		r.drawQuads(run.End - run.First)
		last = run
	}
	return nil
}

// useQuads binds a buffer of quads, and uploads it the first time.
func (r *Renderer) useQuads(quads *scene.Quads) error {
	buffer, known := r.quads[quads]
	if !known {
		buffer.id = generate[bufferID](r.api)
	}
	r.quads[quads] = quadBuffer{buffer.id, true}
	r.bindBuffer(arrayBuffer, buffer.id)
	if known {
		return nil
	}
	return r.allocate(fmt.Sprintf("room for %d tiles", len(quads.List)), func() { bufferData(r.api, arrayBuffer, quads.List, staticDraw) })
}

// dropUnusedQuads frees the buffers that have not been needed since the last call.
func (r *Renderer) dropUnusedQuads() {
	for quads, buffer := range r.quads {
		if buffer.used {
			r.quads[quads] = quadBuffer{id: buffer.id}
		} else {
			remove(r.api, buffer.id)
			delete(r.quads, quads)
		}
	}
}
