package gltf

import (
	"cmp"

	"github.com/tnxrun/tnx/systems/portable"
)

// A Material is how a primitive is painted. Its colours are linear, and its textures are in sRGB.
type Material struct {
	Color    [4]float64
	Emissive [3]float64
	// Base and Emission may be nil.
	Base, Emission *Texture
	// Mapping is the base texture's, or else the emissive one's. A vertex has coordinates for just that.
	Mapping Mapping
	// AlphaMode is "OPAQUE", "MASK" or "BLEND".
	AlphaMode          string
	AlphaCutoff        float64
	DoubleSided, Unlit bool
}

// A Texture is an image, and how it is read.
type Texture struct {
	// Image is for File.Image.
	Image int
	// Scale and Offset are applied after the material's Mapping.
	Scale, Offset [2]float64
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
	return Mapping{int(or(x.TexCoord, t.TexCoord)), or(x.Scale, [2]float64{1, 1}), x.Offset, portable.Sin(x.Rotation), portable.Cos(x.Rotation)}
}

// base returns the base colour and its texture.
func (m *material) base() ([4]float64, *textureUse) {
	white := [4]float64{1, 1, 1, 1}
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

func (f *File) mapping(index int) Mapping {
	m := f.material(index)
	_, base := m.base()
	return cmp.Or(base, m.EmissiveTexture).mapping()
}

// Material returns that of a Primitive.
func (f *File) Material(index int) *Material {
	written := f.material(index)
	color, base := written.base()
	m := &Material{
		Color: color, Base: f.texture(base), Mapping: f.mapping(index), AlphaMode: cmp.Or(written.AlphaMode, "OPAQUE"),
		AlphaCutoff: or(written.AlphaCutoff, 0.5), DoubleSided: written.DoubleSided, Unlit: written.Extensions.Unlit != nil,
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
		f.addEmission(m, written.EmissiveTexture)
	}
	return m
}

// addEmission works the emissive texture's coordinates out from the base texture's, if they can be.
func (f *File) addEmission(m *Material, use *textureUse) {
	own, shared := use.mapping(), m.Mapping
	m.Emission = f.texture(use)
	switch {
	case m.Emission == nil:
		m.Emissive = [3]float64{}
	case own == shared:
	case own.set == shared.set && own.sin == 0 && shared.sin == 0 && shared.scale[0] != 0 && shared.scale[1] != 0:
		for i := range own.scale {
			m.Emission.Scale[i] = own.scale[i] / shared.scale[i]
			m.Emission.Offset[i] = own.offset[i] - float64(shared.offset[i]*m.Emission.Scale[i])
		}
	default:
		f.skip("an emissive texture whose UV set or rotation is not its base texture's")
		m.Emission, m.Emissive = nil, [3]float64{}
	}
}

func (f *File) texture(use *textureUse) *Texture {
	if use == nil {
		return nil
	}
	written := &f.doc.Textures[use.Index.index()]
	t := &Texture{Image: cmp.Or(written.Source, written.Extensions.WebP.Source).index(), Scale: [2]float64{1, 1}}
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
	return f.fetch(written.URI)
}
