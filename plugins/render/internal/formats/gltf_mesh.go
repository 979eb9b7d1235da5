package formats

import (
	"math"
	"slices"
	"strings"
	"unsafe"

	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/render/internal/gltf"
	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/systems/geom"
)

// A gltfBuilder makes one mesh of all a file's primitives. If any node moves, the mesh has a skin.
type gltfBuilder struct {
	*gltfSource
	*builder
	scene      *gltf.Scene
	influences []scene.Influence
	textures   *texturePool
	paints     map[int]*paint
	images     map[imageUse]*scene.Image
	// imageBytes counts those of the image files that have been read.
	imageBytes int
}

func gltfMesh(src *asset.Source, textures *texturePool, hidden []string) (*scene.Mesh, int, error) {
	s, err := openGLTF(src)
	if err != nil {
		return nil, 0, err
	}
	if err := s.file.Animate(s.skeleton); err != nil {
		return nil, 0, err
	}
	b := &gltfBuilder{
		gltfSource: s, builder: newBuilder(), scene: s.file.Scene(s.skeleton, true),
		textures: textures, paints: map[int]*paint{}, images: map[imageUse]*scene.Image{},
	}
	if err := b.scene.Hide(hidden); err != nil {
		return nil, 0, err
	}
	if err := b.scene.Primitives(b.addPrimitive); err != nil {
		return nil, 0, err
	}
	if skipped := s.file.Skipped(); len(skipped) > 0 {
		b.warn("export it without them, to make it smaller", "these parts of the model are not drawn: %s", strings.Join(skipped, "; "))
	}
	mesh, size := b.finish()
	size += 8 * len(mesh.EmissionUV)
	if b.scene.Joints != nil {
		mesh.Skin = newSkin(s.skeleton, b.scene.Joints, b.influences)
		size += s.skeleton.Bytes + len(b.influences)*int(unsafe.Sizeof(scene.Influence{}))
	}
	return mesh, size, nil
}

func (b *gltfBuilder) warn(hint, format string, args ...any) {
	b.Warn(*diag.Warnf(diag.Pos{File: b.Mod.Path(b.Path)}, format, args...).WithHint(hint))
}

func (b *gltfBuilder) addPrimitive(p *gltf.Primitive) {
	m, paint := &b.mesh, b.paint(p.Material)
	surface := paint.surface
	if !p.Mapped && (surface.Texture != nil || surface.Emission.Texture != nil) {
		b.warn("export the model with its UVs", "a textured mesh has no texture coordinates, so it shows one pixel of its texture")
	}
	if len(m.Vertices) == 0 {
		m.Bounds = p.Bounds
	}
	m.Bounds = geom.Bounds{Lo: narrow(m.Bounds.Lo.Min(p.Bounds.Lo)).Vec(), Hi: narrow(m.Bounds.Hi.Max(p.Bounds.Hi)).Vec()}
	if m.EmissionUV == nil && surface.Emission.Texture != nil && paint.Mappings[0] != paint.Mappings[1] {
		m.EmissionUV = make([][2]float32, len(m.Vertices))
		for i, v := range m.Vertices {
			m.EmissionUV[i] = [2]float32{v.U, v.V}
		}
	}
	add := func(from *gltf.Vertex, normal geom.Vec) uint32 {
		v := paint.vertex(from)
		v.Normal = packNormal(normal)
		surface.Clear = surface.Clear || v.Color.At(3) < 255
		m.Vertices, m.Tiled = append(m.Vertices, v), m.Tiled || outsideTexture(v.U) || outsideTexture(v.V)
		if m.EmissionUV != nil {
			m.EmissionUV = append(m.EmissionUV, paint.coordinates(from, 1))
		}
		if b.scene.Joints != nil {
			b.influences = append(b.influences, scene.Influence{Joints: from.Joints, Weights: from.Weights})
		}
		return uint32(len(m.Vertices) - 1)
	}
	// A vertex with a normal is added once, and known by 1 + its index. One without is added for each of its triangles, which are flat.
	added := make([]uint32, len(p.Vertices))
	for t := range slices.Chunk(p.Indices, 3) {
		first, second, third := p.Vertices[t[0]].Position, p.Vertices[t[1]].Position, p.Vertices[t[2]].Position
		for k, index := range t {
			v := &p.Vertices[index]
			if !(v.Normal.Dot(v.Normal) > 0.5) {
				t[k] = add(v, second.Sub(first).Cross(third.Sub(first)).Unit())
				continue
			}
			if added[index] == 0 {
				added[index] = 1 + add(v, v.Normal)
			}
			t[k] = added[index] - 1
		}
	}
	part := b.part(surface)
	b.indices[part] = append(b.indices[part], p.Indices...)
}

func newSkin(s *gltf.Skeleton, joints []gltf.Joint, influences []scene.Influence) *scene.Skin {
	skin := &scene.Skin{Influences: influences, Joints: len(joints), Rig: &rig{s, joints, s.AtRest()}}
	for _, c := range s.Clips {
		skin.Clips, skin.Lengths = append(skin.Clips, c.Name), append(skin.Lengths, c.Length)
	}
	return skin
}

// A rig poses a skeleton for a renderer.
type rig struct {
	skeleton *gltf.Skeleton
	joints   []gltf.Joint
	// places has the transform of each node in the last pose.
	places []gltf.Affine
}

func (r *rig) Pose(a scene.Animation, joints []scene.Joint) {
	r.skeleton.PlaceAll(r.places, gltf.Pose{Moment: gltf.Moment(a.Moment), From: gltf.Moment(a.From), Fading: a.Fading})
	for i := range r.joints {
		m := gltf.Identity
		if j := &r.joints[i]; j.Node >= 0 {
			m = r.places[j.Node].After(&j.Bind)
		}
		if !m.Bounded() {
			m = gltf.Affine{}
		}
		x, y, z, at := narrow(m.Axes[0]), narrow(m.Axes[1]), narrow(m.Axes[2]), narrow(m.Origin)
		for row := range joints[i] {
			joints[i][row] = [4]float32{x[row], y[row], z[row], at[row]}
		}
	}
}

// coordinate narrows a number that a file's transform may have made too large for a renderer.
func coordinate(v float64) float32 {
	const furthest = 1e9
	if !(math.Abs(v) < furthest) {
		return 0
	}
	return float32(v)
}
