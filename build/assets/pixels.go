package main

import (
	"image"
	"image/color"
	"strings"
)

// cell is the side of a tile or a sprite, in pixels.
const cell = 16

// An ink is a colour as 0xrrggbb, or 0 for none.
type ink uint32

// Pixels are a picture with hard edges: the ink at each point, with y downwards.
type pixels func(x, y int) ink

const outlineInk ink = 0x2b1d33

// inks are the letters that stencils are written in.
var inks = map[byte]ink{
	'k': outlineInk, 'w': 0xfff6e6, 'o': 0xf2862e, 'b': 0x7a4630, 't': 0xc98f52, 'y': 0xffd84a, 'r': 0xe0453a, 'p': 0xff9db0,
	'g': 0x3f9b48, 'l': 0x86d04f, 'c': 0x63e0e8, 's': 0x2f9bc4, 'v': 0x8455c4, 'm': 0xb590ea, 'e': 0x7d8499, 'f': 0xc5cbd9,
}

// stencil reads rows of letters, separated by white space, and puts their top left corner at a point.
func stencil(left, top int, text string) pixels {
	rows := strings.Fields(text)
	return pixels(func(x, y int) ink {
		if y < 0 || y >= len(rows) || x < 0 || x >= len(rows[y]) {
			return 0
		}
		return inks[rows[y][x]]
	}).moved(left, top)
}

func (p pixels) moved(dx, dy int) pixels { return func(x, y int) ink { return p(x-dx, y-dy) } }

func (p pixels) over(behind pixels) pixels {
	return func(x, y int) ink {
		if front := p(x, y); front != 0 {
			return front
		}
		return behind(x, y)
	}
}

func (p pixels) outlined() pixels {
	return p.over(func(x, y int) ink {
		if p(x-1, y)|p(x+1, y)|p(x, y-1)|p(x, y+1) != 0 {
			return outlineInk
		}
		return 0
	})
}

// png returns the picture from the origin to a size, with a palette.
func (p pixels) png(width, height int) []byte {
	img := image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{color.NRGBA{}})
	index := map[ink]uint8{0: 0}
	for y := range height {
		for x := range width {
			c := p(x, y)
			if _, ok := index[c]; !ok {
				index[c] = uint8(len(img.Palette))
				img.Palette = append(img.Palette, color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255})
			}
			img.SetColorIndex(x, y, index[c])
		}
	}
	return encodePNG(img)
}

// cellSheet returns a PNG of cells, eight to a row.
func cellSheet(cells []pixels) []byte {
	const columns = 8
	return pixels(func(x, y int) ink {
		if i := y/cell*columns + x/cell; i < len(cells) {
			return cells[i](x%cell, y%cell)
		}
		return 0
	}).png(columns*cell, (len(cells)+columns-1)/columns*cell)
}

// speckle is a number below n that looks random, and is always the same for a point.
func speckle(x, y, n int) int {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca6b
	h = (h ^ h>>15) * 0xc2b2ae35
	return int(h >> 16 % uint32(n))
}
