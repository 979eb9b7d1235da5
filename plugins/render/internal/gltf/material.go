package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/systems/portable"
)

// A Material is how a primitive is painted. Its colours are linear, and its textures are in sRGB.
type Material struct {
	Color    [4]float64
	Emissive [3]float64
	// Base and Emission may be nil.
	Base, Emission *Texture
	// Mappings has those of the two textures. One that is missing has the other's.
	Mappings [2]Mapping
	// AlphaMode is "OPAQUE", "MASK" or "BLEND".
	AlphaMode          string
	AlphaCutoff        float64
	DoubleSided, Unlit bool
}

// A Texture is an image, and how it is read.
type Texture struct {
	// Image is for File.Image.
	Image int
	// Wrap is for U and for V.
	Wrap    [2]Wrap
	Nearest bool
}

// A Wrap says what a texture has beyond its edges. Any but these two repeats it.
type Wrap int

// The values are OpenGL's.
const (
	Clamp  Wrap = 33071
	Mirror Wrap = 33648
)

// A Mapping is a set of coordinates, and their transform.
type Mapping struct {
	set           int
	scale, offset [2]float64
	sin, cos      float64
}

// Apply transforms a vertex's coordinates.
func (m *Mapping) Apply(uv [2]float32) (u, v float64) {
	u, v = float64(uv[0])*m.scale[0], float64(uv[1])*m.scale[1]
	return float64(u*m.cos) + float64(v*m.sin) + m.offset[0], float64(v*m.cos) - float64(u*m.sin) + m.offset[1]
}

func (t *textureUse) mapping() Mapping {
	if t == nil {
		return Mapping{scale: [2]float64{1, 1}, cos: 1}
	}
	x := &t.Extensions.Transform
	return Mapping{int(or(x.TexCoord, t.TexCoord)), or(x.Scale, floats2{1, 1}), x.Offset, portable.Sin(x.Rotation), portable.Cos(x.Rotation)}
}

// base returns the base colour and its texture.
func (m *material) base() ([4]float64, *textureUse) {
	white := floats4{1, 1, 1, 1}
	if glossy := m.Extensions.Glossy; glossy != nil {
		return or(glossy.DiffuseFactor, white), glossy.DiffuseTexture
	}
	return or(m.PBRMetallicRoughness.BaseColorFactor, white), m.PBRMetallicRoughness.BaseColorTexture
}

func (f *File) material(index int) *material {
	if index < 0 {
		return &material{}
	}
	return &f.doc.Materials[index]
}

func (f *File) mappings(index int) [2]Mapping {
	m := f.material(index)
	_, base := m.base()
	return [2]Mapping{cmp.Or(base, m.EmissiveTexture).mapping(), cmp.Or(m.EmissiveTexture, base).mapping()}
}

// Material returns that of a Primitive.
func (f *File) Material(index int) *Material {
	written := f.material(index)
	color, base := written.base()
	m := &Material{
		Color: color, Base: f.texture(base), Mappings: f.mappings(index), AlphaMode: cmp.Or(written.AlphaMode, "OPAQUE"),
		AlphaCutoff: or(written.AlphaCutoff, 0.5), DoubleSided: written.DoubleSided, Unlit: written.Extensions.Unlit != nil,
	}
	if !slices.Contains([]string{"OPAQUE", "MASK", "BLEND"}, m.AlphaMode) {
		f.skip(fmt.Sprintf("the unknown alphaMode %.40q", m.AlphaMode))
	}
	if m.Unlit {
		return m
	}
	for what, use := range map[string]*textureUse{
		"normal maps": written.NormalTexture, "occlusion maps": written.OcclusionTexture,
		"metallic and roughness maps": written.PBRMetallicRoughness.MetallicRoughnessTexture,
	} {
		if use != nil {
			f.skip(what)
		}
	}
	for i, channel := range written.EmissiveFactor {
		m.Emissive[i] = channel * or(written.Extensions.Strength.EmissiveStrength, 1)
	}
	if written.EmissiveTexture != nil && m.Emissive != [3]float64{} {
		m.Emission = f.texture(written.EmissiveTexture)
		if m.Emission == nil {
			m.Emissive = [3]float64{}
		}
	}
	return m
}

func (f *File) texture(use *textureUse) *Texture {
	if use == nil {
		return nil
	}
	written := &f.doc.Textures[use.Index.index()]
	t := &Texture{Image: cmp.Or(written.Source, written.Extensions.WebP.Source).index()}
	if t.Image < 0 {
		f.skip("textures that have no image")
		return nil
	}
	if written.Sampler != 0 {
		const nearest = 9728
		s := f.doc.Samplers[written.Sampler.index()]
		t.Wrap, t.Nearest = [2]Wrap{Wrap(s.WrapS), Wrap(s.WrapT)}, s.MagFilter == nearest
	}
	return t
}

// Image returns the bytes of a Texture's image file.
func (f *File) Image(index int) ([]byte, error) {
	written := f.doc.Images[index]
	if written.BufferView != 0 {
		return f.view(written.BufferView)
	}
	return f.fetch(written.URI, "images", index)
}
