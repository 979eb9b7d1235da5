package formats

import (
	"math"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/render/internal/gltf"
	"github.com/tnxrun/tnx/plugins/render/scene"
)

// A paint is a glTF material as a mesh has it.
//
// The file's factors and vertex colours are linear, and the renderers multiply colours in sRGB. That curve is
// nearly a power, so encoding the factors and leaving the textures as they are gives nearly the same product.
type paint struct {
	*gltf.Material
	surface scene.Surface
	// encoded is the colour of the last vertex, which had the colour last in the file. Most have the same.
	last    [4]float32
	encoded scene.Bytes4
}

var alphaModes = map[string]scene.AlphaMode{"BLEND": scene.AlphaBlend, "MASK": scene.AlphaMask}

func (b *gltfBuilder) paint(material int) *paint {
	if p := b.paints[material]; p != nil {
		return p
	}
	m := b.file.Material(material)
	s := scene.Surface{Colored: true, Unlit: m.Unlit, Alpha: scene.AlphaOpaque}
	if mode, seeThrough := alphaModes[m.AlphaMode]; seeThrough {
		s.Alpha = mode
	}
	if s.Alpha == scene.AlphaMask {
		s.MaskCutoff = coordinate(m.AlphaCutoff)
	}
	s.Sampler, s.Emission = b.sampler(m.Base, s.Alpha == scene.AlphaOpaque), b.sampler(m.Emission, true)
	if m.Emission == nil || s.Emission.Texture != nil {
		for i, channel := range m.Emissive {
			const brightest = 1e6
			s.Emissive[i] = float32(toSRGB(min(channel, brightest)))
		}
	}
	p := &paint{Material: m, surface: s}
	p.encoded = p.color(p.last)
	b.paints[material] = p
	return p
}

func toSRGB(linear float64) float64 {
	if linear > 0.0031308 {
		return 1.055*math.Pow(linear, 1/2.4) - 0.055
	}
	return 12.92 * max(linear, 0)
}

func (p *paint) color(vertex [4]float32) (color scene.Bytes4) {
	for i, factor := range p.Color {
		channel := min(max(factor, 0), 1) * float64(min(max(vertex[i], 0), 1))
		switch {
		case i < 3:
			channel = toSRGB(channel)
		case p.surface.Alpha == scene.AlphaOpaque:
			channel = 1
		}
		color |= scene.Bytes4(channel*255+0.5) << (8 * i)
	}
	return color
}

// vertex leaves out the normal.
func (p *paint) vertex(from *gltf.Vertex) scene.Vertex {
	if from.Color != p.last {
		p.last, p.encoded = from.Color, p.color(from.Color)
	}
	uv := p.coordinates(from, 0)
	return scene.Vertex{Position: narrow(from.Position), OneSided: !p.DoubleSided, Color: p.encoded, U: uv[0], V: uv[1]}
}

// coordinates returns those of a vertex in the base texture, for 0, or in the emissive one.
func (p *paint) coordinates(from *gltf.Vertex, texture int) [2]float32 {
	u, v := p.Mappings[texture].Apply(from.UV[texture])
	return [2]float32{coordinate(u), coordinate(v)}
}

func (b *gltfBuilder) sampler(t *gltf.Texture, opaque bool) (s scene.Sampler) {
	if t == nil {
		return s
	}
	s.Texture = b.image(imageUse{t.Image, opaque})
	if s.Texture == nil {
		return s
	}
	s.Nearest, s.Scale = t.Nearest, [2]float32{1, 1}
	for i, wrap := range t.Wrap {
		s.Wrap[i] = scene.Repeat
		switch wrap {
		case gltf.Clamp:
			s.Wrap[i] = scene.Clamp
		case gltf.Mirror:
			s.Wrap[i] = scene.Mirror
		}
	}
	return s
}

// An imageUse is one of a file's images, with or without its alpha.
type imageUse struct {
	index  int
	opaque bool
}

// image returns nil, with a warning, for one that cannot be read.
func (b *gltfBuilder) image(use imageUse) *scene.Image {
	if img, known := b.images[use]; known {
		return img
	}
	const mostImages, mostBytes = 1024, 256 << 20
	if len(b.images) == mostImages || b.imageBytes > mostBytes {
		b.warn("bake them into fewer", "a model may have %d textures, of %d MB in all, and the rest are left out", mostImages, mostBytes>>20)
		return nil
	}
	var img *scene.Image
	data, err := b.file.Image(use.index)
	if err == nil {
		img, err = b.textures.decode(data, use.opaque)
	}
	if err != nil {
		d := diag.From(err)
		b.warn(d.Hint, "images[%d] cannot be read, so its material has only its colour: %s", use.index, d.Message)
	}
	b.images[use], b.imageBytes = img, b.imageBytes+len(data)
	return img
}
