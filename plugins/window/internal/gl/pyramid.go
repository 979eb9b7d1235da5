package gl

import "image"

const (
	// pageSide is within what every driver allows, as are the 256 pages that an array may have.
	pageSide = 1024
	// maxLevels is enough to halve any side that fits in those.
	maxLevels = 29
)

// A pyramid is an image and, to shrink it smoothly, copies of half the size, a quarter and so on.
//
// The driver's own mipmaps will not do: they mix the cells of a sprite sheet, and a long strip can be
// wider than a texture may be. So all the rows of all the levels lie end to end, in pages of one size,
// and the shader fetches each texel itself. A texel of level n covers exactly 2ⁿ × 2ⁿ pixels, or what the
// image has of them, which tells the shader which texels are wholly inside a cell.
type pyramid struct {
	size image.Point
	// starts has the index of each level's first texel.
	starts []int32
}

// newPyramid also returns the texels, which fill some rows of one page or else whole pages.
func newPyramid(img *image.RGBA, smooth bool) (p pyramid, texels []byte, rows, pages int) {
	sizes, total := []image.Point{img.Rect.Size()}, 0
	for last := sizes[0]; ; sizes = append(sizes, last) {
		p.starts, total = append(p.starts, int32(total)), total+last.X*last.Y
		if !smooth || last == image.Pt(1, 1) {
			break
		}
		last = last.Add(image.Pt(1, 1)).Div(2)
	}
	rows = (total + pageSide - 1) / pageSide
	p.size, rows, pages = sizes[0], min(rows, pageSide), (rows+pageSide-1)/pageSide
	texels = make([]byte, 4*pageSide*rows*pages)
	copy(texels, img.Pix)
	for level := 1; level < len(sizes); level++ {
		halve(texels[4*p.starts[level]:], texels[4*p.starts[level-1]:], sizes[level-1])
	}
	return p, texels, rows, pages
}

// halve averages blocks of 2 × 2 texels. An odd last row or column counts twice.
func halve(to, from []byte, size image.Point) {
	for y := 0; y < size.Y; y += 2 {
		upper, lower := from[4*size.X*y:], from[4*size.X*min(y+1, size.Y-1):]
		for x := 0; x < size.X; x += 2 {
			left, right := 4*x, 4*min(x+1, size.X-1)
			for c := range 4 {
				to[c] = byte((int(upper[left+c]) + int(upper[right+c]) + int(lower[left+c]) + int(lower[right+c]) + 2) / 4)
			}
			to = to[4:]
		}
	}
}
