package raster

import (
	"image"
	"slices"
)

// A target is what triangles are drawn to. Each pixel has one or more samples, with a depth and a colour each.
type target struct {
	size image.Point
	// samples says where they are, from the pixel's centre.
	samples [][2]float64
	depths  []float32
	// colors is nil for a shadow map.
	colors []uint8
}

// fourSamples is the pattern that GPUs have in common.
var fourSamples = [][2]float64{{-1. / 8, -3. / 8}, {3. / 8, -1. / 8}, {-3. / 8, 1. / 8}, {1. / 8, 3. / 8}}

func newDepthTarget(size image.Point) *target {
	return &target{size: size, samples: make([][2]float64, 1), depths: slices.Repeat([]float32{1}, size.X*size.Y)}
}

// newTarget starts with what a picture has. With one sample, it draws straight into it.
func newTarget(picture *image.RGBA, antialias bool) *target {
	t := newDepthTarget(picture.Rect.Size())
	t.colors = picture.Pix
	if antialias {
		t.samples, t.depths, t.colors = fourSamples, slices.Repeat(t.depths, len(fourSamples)), make([]uint8, 0, len(fourSamples)*len(picture.Pix))
		for pixel := range slices.Chunk(picture.Pix, 4) {
			for range fourSamples {
				t.colors = append(t.colors, pixel...)
			}
		}
	}
	return t
}

// resolve gives each pixel of the picture the mean of its samples.
func (t *target) resolve(picture *image.RGBA) {
	n := len(t.samples)
	for i := 0; i < len(picture.Pix) && n > 1; i++ {
		sum := n / 2
		for k := range n {
			sum += int(t.colors[(i/4*n+k)*4+i%4])
		}
		picture.Pix[i] = uint8(sum / n)
	}
}
