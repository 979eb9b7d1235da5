package gl

import (
	"cmp"
	"fmt"
	"image/color"
	"unsafe"

	"github.com/tnxrun/tnx/plugins/render/scene"
)

// A Renderer may be used only where the context is current.
type Renderer struct {
	api
	program program
	target  target
	// order is the buffer of a scene's Order.
	order uintptr

	// The rest belongs to one scene.
	scene     *scene.Scene
	instances instances
	meshes    map[*scene.Mesh]mesh
	images    map[*scene.Image]uintptr
}

// New fails if the context is too old, and says which version it is.
func New() (*Renderer, error) {
	r := &Renderer{api: api{found: map[string]uintptr{}}}
	found := r.text(version)
	header, err := dialect(found)
	if err != nil {
		return nil, err
	}
	defer r.borrow()()
	r.program, err = r.link(header)
	r.target.frame, r.target.depth, r.order = r.generate("Framebuffers"), r.generate("Renderbuffers"), r.generate("Buffers")
	err = cmp.Or(r.err, err)
	if err != nil {
		return nil, fmt.Errorf("this machine has OpenGL version %q, which should do for %s, but %w", found, Needed, err)
	}
	return r, nil
}

// A Look is how to draw a scene.
type Look struct {
	Background color.NRGBA
	Smooth     bool
	// Progress is the scene's.
	Progress float64
}

// Draw must follow every Sync of a scene, since it uploads only what that changed.
func (r *Renderer) Draw(s *scene.Scene, look Look) (err error) {
	defer r.borrow()()
	changed, reordered := s.Changed, s.Reordered
	if s != r.scene {
		r.dropAssets()
		r.removeInstances(r.instances)
		r.instances, err = r.newInstances(len(s.Instances))
		if err != nil {
			return err
		}
		r.scene, changed, reordered = s, []scene.Span{{End: len(s.Instances)}}, true
	}
	r.upload(r.instances, s.Instances, changed)
	if reordered && len(s.Order) > 0 {
		r.call("BindBuffer", arrayBuffer, r.order)
		r.call("BufferData", arrayBuffer, uintptr(4*len(s.Order)), uintptr(unsafe.Pointer(&s.Order[0])), streamDraw)
	}
	r.begin(s.Camera(look.Progress).Projection(), look)
	for _, batch := range s.Batches {
		r.draw(batch, look.Smooth)
	}
	return r.err
}

func (r *Renderer) begin(projection scene.Projection, look Look) {
	var matrix [4][4]float32
	for row, plane := range projection {
		for column, v := range [...]float64{plane.X, plane.Y, plane.Z, plane.Offset} {
			matrix[column][row] = float32(v)
		}
	}
	c := look.Background
	background, furthest := [4]float32{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255, 1}, float32(1)
	light := [4]float32{scene.Ambient, scene.Sky, scene.Direct, float32(look.Progress)}
	toSun := scene.Sun()
	sun := [3]float32{float32(toSun.X), float32(toSun.Y), float32(toSun.Z)}

	r.call("BindFramebuffer", framebuffer, r.target.frame)
	r.call("Viewport", 0, 0, uintptr(r.target.size.X), uintptr(r.target.size.Y))
	r.call("ClearBufferfv", colorBuffer, 0, uintptr(unsafe.Pointer(&background)))
	r.call("ClearBufferfv", depthBuffer, 0, uintptr(unsafe.Pointer(&furthest)))
	r.enable(depthTest, true)
	r.call("DepthFunc", lessOrEqual)
	r.call("FrontFace", clockwise) // The picture is upside down.
	r.call("BlendFunc", one, oneMinusSourceAlpha)
	r.call("BlendEquation", functionAdd)
	r.call("UseProgram", r.program.name)
	r.call("UniformMatrix4fv", r.program.projection, 1, 0, uintptr(unsafe.Pointer(&matrix)))
	r.call("Uniform4fv", r.program.light, 1, uintptr(unsafe.Pointer(&light)))
	r.call("Uniform3fv", r.program.sun, 1, uintptr(unsafe.Pointer(&sun)))
	r.bind(unitCurrent, r.instances.current)
	r.bind(unitPrevious, r.instances.previous)
}

func flag(bit uintptr, set bool) uintptr {
	if set {
		return bit
	}
	return 0
}

func (r *Renderer) draw(b scene.Batch, smooth bool) {
	m, first := r.scene.Materials[b.Material], uintptr(b.First)
	r.useMesh(m.Mesh)
	if m.Texture != nil {
		r.useImage(m.Texture, smooth)
	}
	if m.Blended {
		r.call("BindBuffer", arrayBuffer, r.order)
		r.call("EnableVertexAttribArray", listedAttribute)
		r.call("VertexAttribIPointer", listedAttribute, 1, unsignedInt, 0, 4*first)
		first = ^uintptr(0)
	} else {
		r.call("DisableVertexAttribArray", listedAttribute)
		r.call("VertexAttribI4ui", listedAttribute, 0, 0, 0, 0) // It is not read, but a strict driver checks its type.
	}
	r.enable(blend, m.Blended)
	r.enable(cullFace, m.Mesh.Solid)
	r.call("DepthMask", flag(1, !m.Blended))
	flags := flag(flagSolid, m.Mesh.Solid) | flag(flagUnlit, m.Mesh.Unlit) | flag(flagTextured, m.Texture != nil) |
		flag(flagTiled, m.Mesh.Tiled) | flag(flagBlended, m.Blended)
	r.call("Uniform4i", r.program.batch, first, uintptr(b.Material), uintptr(r.scene.Stamp), flags)
	r.call("DrawElementsInstanced", triangles, uintptr(len(m.Mesh.Indices)), unsignedInt, 0, uintptr(b.End-b.First))
}
