package main

import (
	"image"
	"image/color"
	"math"
)

// A shape returns how far a point is inside it. A cell of a sheet is 48 units a side, with 0 in its middle and y downwards.
type shape func(x, y float64) float64

func oval(cx, cy, rx, ry float64) shape {
	return func(x, y float64) float64 { return (1 - math.Hypot((x-cx)/rx, (y-cy)/ry)) * min(rx, ry) }
}

func disc(cx, cy, r float64) shape { return oval(cx, cy, r, r) }

func slab(cx, cy, halfWidth, halfHeight, radius float64) shape {
	return func(x, y float64) float64 { return inside(x-cx, y-cy, halfWidth, halfHeight, radius) }
}

// convex has corners x, y, x, y and so on, clockwise.
func convex(p ...float64) shape {
	return func(x, y float64) float64 {
		depth := math.Inf(1)
		for i := 0; i < len(p); i += 2 {
			dx, dy := p[(i+2)%len(p)]-p[i], p[(i+3)%len(p)]-p[i+1]
			depth = min(depth, (dx*(y-p[i+1])-dy*(x-p[i]))/math.Hypot(dx, dy))
		}
		return depth
	}
}

func (s shape) or(other shape) shape {
	return func(x, y float64) float64 { return max(s(x, y), other(x, y)) }
}

// mirrored repeats the right half on the left.
func (s shape) mirrored() shape { return func(x, y float64) float64 { return s(math.Abs(x), y) } }

// A coat is a shape in a colour, 0xRRGGBBAA, and a sprite is coats from the back to the front.
type (
	coat struct {
		shape shape
		rgba  uint32
	}
	sprite []coat
)

func (s sprite) flat(in shape, rgb uint32) sprite { return append(s, coat{in, rgb<<8 | 0xff}) }

// solid adds a shape with an outline, and shade along its lower edge.
func (s sprite) solid(in shape, rgb uint32) sprite {
	outline := func(x, y float64) float64 { return in(x, y) + 1.3 }
	shade := func(x, y float64) float64 { return min(in(x, y), -in(x+1, y+3)) }
	return append(s.flat(outline, 0x1c2026).flat(in, rgb), coat{shade, 0x10183048})
}

func shadow(y, width float64) sprite { return sprite{{oval(0, y, width, 4.5), 0x00100848}} }

func (s sprite) at(x, y, pixel float64) color.RGBA {
	var sum [4]float64
	for _, c := range s {
		cover := min(max(c.shape(x, y)/pixel+0.5, 0), 1) * float64(uint8(c.rgba)) / 255
		for i, v := range [4]uint8{uint8(c.rgba >> 24), uint8(c.rgba >> 16), uint8(c.rgba >> 8), 255} {
			sum[i] += (float64(v) - sum[i]) * cover
		}
	}
	return color.RGBA{uint8(sum[0]), uint8(sum[1]), uint8(sum[2]), uint8(sum[3])}
}

// sheet returns a PNG of sprites, row by row.
func sheet(columns int, sprites []sprite) []byte {
	const side, pixel = 64, 48.0 / 64
	img := image.NewRGBA(image.Rect(0, 0, side*columns, side*len(sprites)/columns))
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			img.SetRGBA(x, y, sprites[y/side*columns+x/side].at((float64(x%side)+0.5)*pixel-24, (float64(y%side)+0.5)*pixel-24, pixel))
		}
	}
	return encodePNG(img)
}
