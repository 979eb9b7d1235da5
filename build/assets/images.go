package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
)

// paint returns a grey PNG, for Color to tint. Its brush gives the light and the alpha of a
// point, which is in pixels from the middle with y downwards.
func paint(width, height int, brush func(x, y float64) (light, alpha float64)) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	level := func(v float64) uint8 { return uint8(255*min(max(v, 0), 1) + 0.5) }
	for y := range height {
		for x := range width {
			light, alpha := brush(float64(x)+0.5-float64(width)/2, float64(y)+0.5-float64(height)/2)
			img.SetNRGBA(x, y, color.NRGBA{level(light), level(light), level(light), level(alpha)})
		}
	}
	return encodePNG(img)
}

func encodePNG(img image.Image) []byte {
	var data bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&data, img) // A buffer cannot fail.
	return data.Bytes()
}

// inside returns how far a point is within a box with round corners.
func inside(x, y, halfWidth, halfHeight, radius float64) float64 {
	x, y = math.Abs(x)-halfWidth+radius, math.Abs(y)-halfHeight+radius
	return radius - math.Hypot(max(x, 0), max(y, 0)) - min(max(x, y), 0)
}

// lozenge is lit from above, and has a bevel.
func lozenge(x, y, halfWidth, halfHeight, radius float64) (light, alpha float64) {
	depth, slope := inside(x, y, halfWidth, halfHeight, radius), 0.1
	if depth < 4 {
		slope = 0.3
	}
	return 0.85 - slope*y/halfHeight, depth + 0.5
}

// brick has three frames, one above another: plain, riveted and riveted twice.
func brick(x, y float64) (light, alpha float64) {
	frame := math.Floor(y/40 + 1.5)
	y -= (frame - 1) * 40
	light, alpha = lozenge(x, y, 38, 18, 5)
	for rivet := range int(frame) {
		light -= 0.4 * min(max(4.5-math.Hypot(math.Abs(x)-26+12*float64(rivet), y), 0), 1)
	}
	return light, alpha
}

func heart(x, y float64) (light, alpha float64) {
	lobes := 12 - math.Hypot(math.Abs(x)-10, y+8)
	point := min((20-y-math.Abs(x)*1.05)/1.45, y+1)
	return 0.92 - y/120, max(lobes, point) + 0.5
}

func crate(x, y float64) (light, alpha float64) {
	switch edge := inside(x, y, 32, 32, 0); {
	case edge < 1.5, math.Abs(edge-8) < 0.8:
		return 0.55, 1
	case edge < 8, math.Abs(x-y) < 5:
		return 1, 1
	}
	return 0.72 + 0.1*min(math.Abs(math.Remainder(x+6, 12)), 1), 1
}

// tiles is two by two, to be repeated.
func tiles(x, y float64) (light, alpha float64) {
	seam := min(math.Abs(math.Remainder(x, 64)), math.Abs(math.Remainder(y, 64)))
	return 0.92 + math.Copysign(0.05, x*y) - 0.2*max(1.5-seam, 0), 1
}

func images() map[string][]byte {
	floor := paint(128, 128, tiles)
	return map[string][]byte{
		"breakout/art/brick.png":  paint(80, 120, brick),
		"breakout/art/paddle.png": paint(160, 26, func(x, y float64) (float64, float64) { return lozenge(x, y, 79, 12, 12) }),
		"breakout/art/heart.png":  paint(48, 48, heart),
		"breakout/art/ball.png": paint(32, 32, func(x, y float64) (float64, float64) {
			return 1.1 - math.Hypot(x+5, y+6)/60, 15.5 - math.Hypot(x, y)
		}),
		"breakout/art/glow.png": paint(64, 48, func(x, y float64) (float64, float64) { return 1 - math.Hypot(x, y+8)/55, 1 }),
		"pyramid/art/crate.png": paint(64, 64, crate),
		"pyramid/art/tiles.png": floor,
		"arena/art/tiles.png":   floor,
		"duel/art/ship.png":     paint(128, 128, dart),
		"duel/art/target.png":   paint(192, 192, target),
		"duel/art/pillar.png":   paint(192, 192, pillar),
		"duel/art/floor.png":    paint(38*24, 24*24, court),
		"duel/art/glow.png":     paint(64, 64, func(x, y float64) (float64, float64) { return 1, 2 * halo(math.Hypot(x, y), 32) }),
	}
}
