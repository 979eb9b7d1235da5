package raster

import (
	"image"
	"image/color"
	"testing"

	"github.com/tnxrun/tnx/plugins/render/scene"
)

func TestSurfaces(t *testing.T) {
	// The texture is red on its left, and on its right green with an alpha of 0.4.
	img := &scene.Image{RGBA: &image.RGBA{Pix: []uint8{255, 0, 0, 255, 0, 102, 0, 102}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}, Translucent: true}
	sampler := func(wrap scene.Wrap) scene.Sampler {
		return scene.Sampler{Texture: img, Scale: [2]float32{1, 1}, Wrap: [2]scene.Wrap{wrap}, Nearest: true}
	}
	rgb := func(r, g, b uint8) color.RGBA { return color.RGBA{r, g, b, 255} }
	red, green, seeThrough, lit := rgb(255, 0, 0), rgb(0, 255, 0), rgb(0, 102, 153), rgb(181, 181, 181)
	for name, c := range map[string]struct {
		surface scene.Surface
		spawn   string
		// want is at a U of 0.4, 0.6, 1.4 and 1.6.
		want [4]color.RGBA
	}{
		"lit":           {scene.Surface{}, "", [...]color.RGBA{lit, lit, lit, lit}},
		"blend, clamp":  {scene.Surface{Unlit: true, Sampler: sampler(scene.Clamp)}, "", [...]color.RGBA{red, seeThrough, seeThrough, seeThrough}},
		"opaque, wrap":  {scene.Surface{Unlit: true, Sampler: sampler(scene.Repeat), Alpha: scene.AlphaOpaque}, "", [...]color.RGBA{red, green, red, green}},
		"mask, mirror":  {scene.Surface{Unlit: true, Sampler: sampler(scene.Mirror), Alpha: scene.AlphaMask, MaskCutoff: 0.5}, "", [...]color.RGBA{red, empty, empty, red}},
		"a low cutoff":  {scene.Surface{Unlit: true, Sampler: sampler(scene.Clamp), Alpha: scene.AlphaMask, MaskCutoff: 0.3}, "", [...]color.RGBA{red, green, green, green}},
		"a faded mask":  {scene.Surface{Unlit: true, Sampler: sampler(scene.Clamp), Alpha: scene.AlphaMask, MaskCutoff: 0.5}, "set.Color.A = 0.2", [...]color.RGBA{rgb(51, 0, 204), empty, empty, empty}},
		"emissive":      {scene.Surface{Emissive: scene.Float3{0.2, 0, 5}}, "", [...]color.RGBA{rgb(232, 181, 255), rgb(232, 181, 255), rgb(232, 181, 255), rgb(232, 181, 255)}},
		"glow, texture": {scene.Surface{Emissive: scene.Float3{1, 0.5, 1}, Emission: sampler(scene.Repeat)}, "", [...]color.RGBA{rgb(255, 181, 181), rgb(181, 232, 181), rgb(255, 181, 181), rgb(181, 232, 181)}},
		"the back":      {scene.Surface{}, "set.Transform = { RotQx = 1, RotQw = 0 }", [...]color.RGBA{empty, empty, empty, empty}},
	} {
		at := start(t, panel(c.surface), c.spawn).picture()
		if got := [...]color.RGBA{at(1.4, 0), at(1.6, 0), at(2.4, 0), at(2.6, 0)}; got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestEmissionHasItsOwnCoordinates(t *testing.T) {
	img := &scene.Image{RGBA: &image.RGBA{Pix: []uint8{255, 0, 0, 255, 0, 255, 0, 255}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}}
	mesh := panel(scene.Surface{Emissive: scene.Float3{1, 1, 1}, Emission: scene.Sampler{Texture: img, Scale: [2]float32{1, 1}, Nearest: true}})
	for range mesh.Vertices {
		mesh.EmissionUV = append(mesh.EmissionUV, [2]float32{0.9, 0})
	}
	if got, want := start(t, mesh, "").picture()(1.4, 0), (color.RGBA{181, 255, 181, 255}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
