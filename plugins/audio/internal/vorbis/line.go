package vorbis

import "math"

// gains spans the 140 dB of floor 1 in 256 steps that end at unity.
var gains = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(math.Pow(10, float64(i-255)*140/256/20))
	}
	return table
}()

func (f *floor1) apply(c *curve, spectrum []float32) {
	bends := f.resolve(&c.heights)
	height := func(i int) int { return min(c.heights[i]*f.multiplier, len(gains)-1) }
	x, y := 0, height(0)
	for _, i := range f.sorted[1:] {
		if bends[i] && x < len(spectrum) {
			scaleByLine(spectrum[x:], f.posts[i].x-x, y, height(i))
			x, y = f.posts[i].x, height(i)
		}
	}
	for ; x < len(spectrum); x++ {
		spectrum[x] *= gains[y]
	}
}

// resolve turns coded distances into heights, and tells which posts the line passes through.
func (f *floor1) resolve(heights *[maxPosts]int) (bends [maxPosts]bool) {
	bends[0], bends[1] = true, true
	levels := f.levels()
	for i := 2; i < len(f.posts); i++ {
		p := f.posts[i]
		x0, x1 := f.posts[p.left].x, f.posts[p.right].x
		y := heights[p.left] + (heights[p.right]-heights[p.left])*(p.x-x0)/(x1-x0)
		coded := heights[i]
		if coded != 0 {
			bends[p.left], bends[p.right], bends[i] = true, true, true
		}
		// Distances alternate below and above the line until one side runs out of room.
		switch above := levels - y; {
		case coded == 0:
		case coded < 2*min(y, above) && coded%2 == 1:
			y -= (coded + 1) / 2
		case coded < 2*min(y, above):
			y += coded / 2
		case above > y:
			y = coded
		default:
			y = levels - 1 - coded
		}
		heights[i] = max(0, min(y, levels-1))
	}
	return bends
}

// scaleByLine multiplies by the gains from y towards end over run lines, rounding towards y.
func scaleByLine(spectrum []float32, run, y, end int) {
	whole, part, sign := (end-y)/run, (end-y)%run, 1
	if end < y {
		part, sign = -part, -1
	}
	carry := 0
	for i := range spectrum[:min(run, len(spectrum))] {
		spectrum[i] *= gains[uint8(y)]
		y += whole
		carry += part
		if carry >= run {
			carry -= run
			y += sign
		}
	}
}
