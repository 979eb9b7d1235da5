package window

import "image"

// tileSide leaves room in 1,024 pixels for a tile's border, and for the one that Ebitengine adds.
const tileSide = 1020

// A tile is a piece of a sprite, as it goes to the GPU.
//
// Each cell of a sheet is copied out by itself, so that no filter can reach its neighbours. If it is
// drawn much smaller than it is, the copy is shrunk first. A large copy is then cut into tiles, since
// a GPU limits the side of an image.
type tile struct {
	image *image.RGBA
	cell  image.Rectangle
	// size is that of the whole copy, and part is the tile's piece of it.
	size image.Point
	part image.Rectangle
}

// shrunk halves a side for as long as that leaves it no shorter than it is drawn.
func shrunk(side, drawn int) int {
	for side/2 >= max(drawn, 1) {
		side /= 2
	}
	return side
}

func (t tile) bytes() int { return 4 * (t.part.Dx() + 2) * (t.part.Dy() + 2) }

// pixels returns the tile with a border of one pixel, for a filter to find there: the next
// tile's pixels, or at the cell's edge its own again.
func (t tile) pixels() *image.RGBA {
	// covered returns the pixels of the cell, along one axis, that a pixel of the copy stands for.
	covered := func(at, copied, whole int) (first, end int) {
		at = min(max(at, 0), copied-1)
		return at * whole / copied, (at + 1) * whole / copied
	}
	padded := image.NewRGBA(image.Rectangle{Max: t.part.Inset(-1).Size()})
	for y := range padded.Rect.Dy() {
		top, bottom := covered(t.part.Min.Y+y-1, t.size.Y, t.cell.Dy())
		for x := range padded.Rect.Dx() {
			left, right := covered(t.part.Min.X+x-1, t.size.X, t.cell.Dx())
			average(padded.Pix[padded.PixOffset(x, y):], t.image, image.Rect(left, top, right, bottom).Add(t.cell.Min))
		}
	}
	return padded
}

func average(to []uint8, img *image.RGBA, block image.Rectangle) {
	var sums [4]int
	for y := block.Min.Y; y < block.Max.Y; y++ {
		for i, v := range img.Pix[img.PixOffset(block.Min.X, y):][:4*block.Dx()] {
			sums[i%4] += int(v)
		}
	}
	count := block.Dx() * block.Dy()
	for i, sum := range sums {
		to[i] = uint8((sum + count/2) / count)
	}
}
