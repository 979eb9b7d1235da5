package gl

import (
	"cmp"
	"fmt"
	"image/color"

	"github.com/tnxrun/tnx/plugins/render/scene"
)

// A Renderer may be used only where the context is current.
type Renderer struct {
	*api
	plain, textured, planar program
	target                  target
	// order is the buffer of a scene's Order, and sorted that of its Sorted.
	order, sorted bufferID
	quadArray     vertexArrayID
	quads         map[*scene.Quads]quadBuffer

	// The rest belongs to one scene.
	scene     *scene.Scene
	instances instances
	meshes    map[*scene.Mesh]mesh
	images    map[*scene.Image]texture
}

// New fails if the context is too old, and says which version it is. It calls warn with each sort
// of error from the driver that need not stop the drawing.
func New(warn func(error)) (*Renderer, error) {
	r := &Renderer{api: newAPI(lookUp, warn), quads: map[*scene.Quads]quadBuffer{}}
	found := r.getString(version)
	header, err := dialect(found)
	if err != nil {
		return nil, err
	}
	defer r.saveState()()
	r.plain, err = r.link(header, meshSource, false)
	if err == nil {
		r.textured, err = r.link(header, meshSource, true)
	}
	if err == nil {
		r.planar, err = r.link(header, planeSource, true)
	}
	r.quadArray = r.newQuadArray()
	r.target.frame, r.target.depth = generate[framebufferID](r.api), generate[renderbufferID](r.api)
	r.order, r.sorted = generate[bufferID](r.api), generate[bufferID](r.api)
	err = cmp.Or(r.err, err)
	if err != nil {
		return nil, fmt.Errorf("this machine has OpenGL version %q, which should do for %s, but %w", found, Needed, err)
	}
	return r, nil
}

// DrawOptions says how to draw a scene.
type DrawOptions struct {
	Background color.NRGBA
	Smooth     bool
	// Progress is what Scene.Progress returned, or 1 for the latest poses.
	Progress float64
}

// Draw must follow every Sync of a scene, since it uploads only what that changed.
func (r *Renderer) Draw(s *scene.Scene, o DrawOptions) (err error) {
	if err := r.check("in drawing the HUD and the window"); err != nil {
		return err
	}
	defer r.saveState()()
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
	if reordered {
		err = r.stream(r.order, s.Order, "the order of the blended entities")
	}
	if err != nil {
		return err
	}
	if err := r.stream(r.sorted, s.Sorted, "the order of the blended triangles"); err != nil {
		return err
	}
	r.begin(s.Camera(o.Progress).Projection(), o)
	for _, batch := range s.Batches {
		if batch.Plane != nil {
			err = r.drawPlane(batch.Plane, s.Camera(o.Progress), o.Smooth)
		} else {
			err = r.draw(batch, o.Smooth)
		}
		if err != nil {
			return err
		}
	}
	r.dropUnusedQuads()
	return cmp.Or(r.err, r.check("in drawing the scene"))
}

// stream replaces the contents of a buffer.
func (r *Renderer) stream(to bufferID, data []uint32, what string) error {
	if len(data) == 0 {
		return nil
	}
	r.bindBuffer(arrayBuffer, to)
	return r.allocate(what, func() { bufferData(r.api, arrayBuffer, data, streamDraw) })
}

func matrix(projection scene.Projection) (columns [4][4]float32) {
	for row, plane := range projection {
		for column, v := range [...]float64{plane.X, plane.Y, plane.Z, plane.Offset} {
			columns[column][row] = float32(v)
		}
	}
	return columns
}

func (r *Renderer) begin(projection scene.Projection, o DrawOptions) {
	c, sun := o.Background, scene.Sun()
	r.bindFramebuffer(r.target.frame)
	r.viewport(rect{width: uintptr(r.target.size.X), height: uintptr(r.target.size.Y)})
	r.clearBuffer(colorBuffer, [4]float32{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255, 1})
	r.clearBuffer(depthBuffer, [4]float32{1})
	r.enable(depthTest, true)
	r.depthFunc(lessOrEqual)
	r.frontFace(clockwise) // The picture is upside down.
	r.blendFunc(one, oneMinusSourceAlpha, one, oneMinusSourceAlpha)
	r.blendEquation(functionAdd, functionAdd)
	for _, p := range [...]*program{&r.plain, &r.textured} {
		r.useProgram(p.id)
		r.uniformMatrix(p.projection, matrix(projection))
		r.uniform4f(p.light, [4]float32{scene.Ambient, scene.Sky, scene.Direct, float32(o.Progress)})
		r.uniform3f(p.sun, [3]float32{float32(sun.X), float32(sun.Y), float32(sun.Z)})
	}
	r.bind(unitCurrent, r.instances.current)
	r.bind(unitPrevious, r.instances.previous)
}

func flag(mask int32, set bool) int32 { return mask * int32(bit(set)) }

func (r *Renderer) draw(b scene.Batch, smooth bool) error {
	material := &r.scene.Materials[b.Material]
	m, first := material.Mesh, int32(b.First)
	uploaded, err := r.useMesh(m)
	if err != nil {
		return err
	}
	if b.Sorted {
		r.bindBuffer(elementBuffer, r.sorted)
	} else {
		r.bindBuffer(elementBuffer, uploaded.indices)
	}
	if b.Blended {
		r.bindBuffer(arrayBuffer, r.order)
		r.enableAttrib(columnAttribute)
		uintAttribPointer[uint32](r.api, columnAttribute, 1, unsignedInt, 4*uintptr(b.First))
		first = -1 // The shader then takes each column from the attribute.
	} else {
		r.disableAttrib(columnAttribute)
		r.zeroUintAttrib(columnAttribute) // It is not read, but a strict driver checks its type.
	}
	r.enable(blend, b.Blended)
	r.enable(cullFace, m.Solid)
	r.depthMask(!b.Blended)
	for _, part := range b.Parts {
		p := &r.plain
		if part.Texture != nil {
			p = &r.textured
		}
		r.useProgram(p.id)
		if part.Texture != nil {
			if err := r.useImage(p, part.Texture, smooth); err != nil {
				return err
			}
			r.uniform4i(p.sheet, material.Sheet.Columns, material.Sheet.Rows, int32(part.Wrap[0]), int32(part.Wrap[1]))
			r.uniform4f(p.placement, [4]float32{part.Scale[0], part.Scale[1], part.Offset[0], part.Offset[1]})
			r.uniform1f(p.cutoff, float32(part.Cutoff()))
		}
		flags := flag(flagSolid, m.Solid) | flag(flagUnlit, m.Unlit) | flag(flagBlended, b.Blended) |
			flag(flagColored, part.Colored)
		r.uniform4i(p.batch, first, int32(b.Material), int32(r.scene.Stamp), flags)
		r.drawTriangles(part.First, part.End-part.First, b.End-b.First)
	}
	return nil
}
