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
	*api
	// header is the first lines of every shader.
	header   string
	programs map[variant]*program
	target   target
	shadows  shadowMaps
	// These have a scene's Order, Sorted, Poses, Joints and lamps.
	order, sorted, poses bufferID
	skeletons, lamps     table
	quadArray            vertexArrayID
	quads                map[*scene.Quads]quadBuffer

	// pass is the one being drawn, which passes counts, and program is in use.
	pass    pass
	passes  int
	program *program

	// The rest belongs to one scene.
	scene     *scene.Scene
	smooth    bool
	instances instances
	meshes    map[*scene.Mesh]mesh
	images    map[*scene.Image]texture
}

func newRenderer(g *api) *Renderer {
	return &Renderer{api: g, programs: map[variant]*program{}, quads: map[*scene.Quads]quadBuffer{}}
}

// New fails if the context is too old, and says which version it is. It calls warn with each sort
// of error from the driver that need not stop the drawing.
func New(warn func(error)) (*Renderer, error) {
	r := newRenderer(newAPI(lookUp, warn))
	found := r.getString(version)
	header, err := dialect(found)
	if err != nil {
		return nil, err
	}
	defer r.saveState()()
	r.header = header
	err = r.use(variant{})
	r.quadArray = r.newQuadArray()
	r.target.frame, r.target.depth = generate[framebufferID](r.api), generate[renderbufferID](r.api)
	r.order, r.sorted, r.poses = generate[bufferID](r.api), generate[bufferID](r.api), generate[bufferID](r.api)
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
}

// Draw must follow every Sync of a scene, since it uploads only what that changed.
func (r *Renderer) Draw(s *scene.Scene, o DrawOptions) error {
	if err := r.check("in drawing the HUD and the window"); err != nil {
		return err
	}
	defer r.saveState()()
	r.smooth = o.Smooth
	if err := r.follow(s); err != nil {
		return err
	}
	r.enable(depthTest, true)
	r.depthFunc(lessOrEqual)
	r.frontFace(clockwise) // The picture is upside down.
	r.blendFunc(one, oneMinusSourceAlpha, one, oneMinusSourceAlpha)
	r.blendEquation(functionAdd, functionAdd)
	r.bind(unitCurrent, r.instances.current)
	r.bind(unitPrevious, r.instances.previous)
	if err := r.drawShadows(&s.Picture); err != nil {
		return err
	}
	if err := r.drawPicture(&s.Picture, s.Picture.Background(o.Background)); err != nil {
		return err
	}
	r.dropUnusedQuads()
	return cmp.Or(r.err, r.check("in drawing the scene"))
}

// follow uploads what has changed in a scene, or all of a new one.
func (r *Renderer) follow(s *scene.Scene) (err error) {
	changed, order, jointsKept := s.Changed, s.Order, s.JointsKept
	if s != r.scene {
		r.dropAssets()
		r.removeInstances(r.instances)
		r.instances, err = r.newInstances(len(s.Instances))
		if err != nil {
			return err
		}
		r.scene, changed, jointsKept = s, []scene.Span{{End: len(s.Instances)}}, 0
	} else if !s.Reordered {
		order = nil
	}
	r.upload(r.instances, s.Instances, changed)
	return cmp.Or(
		stream(r.api, r.order, order, "the list of the entities in view"),
		stream(r.api, r.sorted, s.Sorted, "the order of the blended triangles"),
		stream(r.api, r.poses, s.Poses, "the poses of the models"),
		fillTable(r.api, &r.skeletons, unitSkeletons, s.Joints, jointsKept, "joints"),
		fillTable(r.api, &r.lamps, unitLamps, s.Picture.Light.Lamps, 0, "texels of point lights"),
	)
}

// stream replaces the contents of a buffer, unless there is nothing to put in it.
func stream[T any](g *api, to bufferID, data []T, what string) error {
	if len(data) == 0 {
		return nil
	}
	g.bindBuffer(arrayBuffer, to)
	return g.allocate(what, func() { bufferData(g, arrayBuffer, data, streamDraw) })
}

func (r *Renderer) drawPicture(p *scene.Picture, c color.NRGBA) error {
	t := &r.target
	if !p.Antialias {
		r.bindFramebuffer(t.frame)
	} else if err := r.bindSamples(); err != nil {
		return err
	}
	r.clearBuffer(colorBuffer, [4]float32{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255, 1})
	err := r.drawPass(pass{camera: p.Camera, size: t.size, perPixel: p.PerPixel, shadowed: len(p.Shadows) > 0}, r.scene.Batches)
	if p.Antialias {
		r.blit(t.frame, uintptr(t.size.X), uintptr(t.size.Y))
	}
	return err
}

func flag(mask int32, set bool) int32 { return mask * int32(bit(set)) }

func (r *Renderer) draw(b scene.Batch) error {
	material := &r.scene.Materials[b.Material]
	m, first := material.Mesh, int32(b.First)
	if err := r.useBatch(b, m); err != nil {
		return err
	}
	if b.Listed {
		first = -1 // The shader then takes each column from the attribute.
	}
	r.enable(blend, b.Blended)
	r.enable(cullFace, m.Solid)
	r.depthMask(!b.Blended)
	for _, part := range b.Parts {
		cutoff, cuts := part.Cutoff(b.Blended)
		v := variant{skinned: m.Skin != nil, textured: part.Texture != nil, cuts: cuts, glows: part.Emissive != scene.Float3{}}
		if err := r.use(v); err != nil {
			return err
		}
		if v.textured || v.cuts || v.glows {
			if err := r.useTextures(&part.Surface); err != nil {
				return err
			}
			r.uniform4i(r.uniform("sheet"), material.Sheet.Columns, material.Sheet.Rows, 0, 0)
			r.uniform1f(r.uniform("cutoff"), float32(cutoff))
		}
		flags := flag(flagSolid, m.Solid) | flag(flagUnlit, part.Unlit) | flag(flagColored, part.Colored)
		r.uniform4i(r.uniform("batch"), first, int32(b.Material), int32(r.scene.Stamp), flags)
		r.drawTriangles(part.First, part.End-part.First, b.End-b.First)
	}
	return nil
}

// useBatch binds a batch's vertices and indices, and what it has for each instance.
func (r *Renderer) useBatch(b scene.Batch, m *scene.Mesh) error {
	uploaded, err := r.useMesh(m)
	if b.Sorted {
		r.bindBuffer(elementBuffer, r.sorted)
	} else {
		r.bindBuffer(elementBuffer, uploaded.indices)
	}
	if b.Listed {
		r.bindBuffer(arrayBuffer, r.order)
		r.enableAttrib(columnAttribute)
		uintAttribPointer[uint32](r.api, columnAttribute, 1, unsignedInt, 4*uintptr(b.First))
	} else {
		r.disableAttrib(columnAttribute)
		r.zeroUintAttrib(columnAttribute) // It is not read, but a strict driver checks its type.
	}
	if m.Skin != nil {
		var p scene.Pose
		first := uintptr(b.FirstPose) * unsafe.Sizeof(p)
		r.bindBuffer(arrayBuffer, r.poses)
		uintAttribPointer[scene.Pose](r.api, poseAttribute, 2, unsignedInt, first+unsafe.Offsetof(p.From))
		attribPointer[scene.Pose](r.api, poseBlendAttribute, 1, float, first+unsafe.Offsetof(p.Blend))
	}
	return err
}
