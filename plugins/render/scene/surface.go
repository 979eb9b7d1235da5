package scene

// A Surface multiplies an entity's colour. The zero Surface is plain white.
type Surface struct {
	// Colored surfaces take the colours of their vertices, and Clear ones have some with an alpha below 1.
	Colored, Clear bool
	// Sampler has the texture, if there is one.
	Sampler
	Alpha AlphaMode
	// MaskCutoff is the least alpha that an AlphaMask surface shows.
	MaskCutoff float32
	// Unlit surfaces show their colour exactly.
	Unlit bool
	// Emissive is a colour that is added whatever the light, multiplied by the texture of Emission if it has one.
	Emissive Float3
	Emission Sampler
}

// An AlphaMode says what the alpha of a surface's texture and vertices means. An entity's own alpha always blends.
type AlphaMode uint8

const (
	// AlphaBlend lets what is behind show through.
	AlphaBlend AlphaMode = iota
	// AlphaOpaque ignores it. An Image has lost the colour of its clear pixels, which are then black, so
	// a reader should drop the alpha of such a texture as it decodes it.
	AlphaOpaque
	// AlphaMask makes each pixel either solid or absent.
	AlphaMask
)

// A Sampler is a texture, and how it is read: at Scale × (U, V) + Offset.
type Sampler struct {
	// Texture may be nil.
	Texture       *Image
	Scale, Offset [2]float32
	// Wrap is for U and for V.
	Wrap [2]Wrap
	// Nearest keeps its pixels sharp, even in a game whose textures are smooth.
	Nearest bool
}

// A Wrap says what a texture has outside the coordinates 0 to 1.
type Wrap uint8

// Clamp goes on with the edge's pixels, Repeat starts again, and Mirror goes back and forth.
const (
	Clamp Wrap = iota
	Repeat
	Mirror
)

// Tiling returns Repeat for both axes if tiled, and otherwise Clamp.
func Tiling(tiled bool) (wrap [2]Wrap) {
	if tiled {
		wrap = [2]Wrap{Repeat, Repeat}
	}
	return wrap
}

// translucent reports whether what is behind the surface can show through it.
func (s *Surface) translucent() bool {
	return s.Alpha == AlphaBlend && (s.Clear || s.Texture != nil && s.Texture.Translucent)
}

// Cutoff reports whether each pixel of the surface is made solid or absent in a sort of batch, and returns the least alpha of
// a solid one. A texture that is partly clear has only its solid pixels drawn in a batch that is not blended, and is drawn again in one that is.
func (s *Surface) Cutoff(blended bool) (least float64, cuts bool) {
	switch {
	case s.Alpha == AlphaOpaque:
		return 0, s.Texture != nil || s.Clear
	case s.Alpha == AlphaMask:
		return float64(s.MaskCutoff), true
	case s.translucent():
		return 0.99, !blended
	}
	return 0.5, !blended && s.Texture != nil
}
