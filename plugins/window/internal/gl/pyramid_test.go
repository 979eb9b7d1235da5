package gl

import (
	"image"
	"slices"
	"testing"
)

func TestEachLevelAveragesTheOneBefore(t *testing.T) {
	img := image.NewRGBA(image.Rect(0, 0, 3, 2))
	for i, red := range []byte{0, 40, 200, 80, 120, 100} {
		img.Pix[4*i] = red
	}
	p, texels, rows, pages := newPyramid(img, true)
	reds := []byte{texels[4*6], texels[4*7], texels[4*8]}
	if !slices.Equal(p.starts, []int32{0, 6, 8}) || !slices.Equal(reds, []byte{60, 150, 105}) || rows != 1 || pages != 1 {
		t.Errorf("levels start at %v with the reds %v, in %d rows of %d pages", p.starts, reds, rows, pages)
	}
}

func TestALongStripFillsPages(t *testing.T) {
	strip := image.NewRGBA(image.Rect(0, 0, 1<<20+1, 1))
	for smooth, want := range map[bool][2]int{false: {1, 2}, true: {22, 3}} {
		p, texels, rows, pages := newPyramid(strip, smooth)
		if [2]int{len(p.starts), pages} != want || len(texels) != 4*pageSide*rows*pages {
			t.Errorf("smooth: %v gives %d levels in %d pages, want %v", smooth, len(p.starts), pages, want)
		}
	}
}
