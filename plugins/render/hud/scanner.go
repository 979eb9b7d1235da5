package hud

import (
	"image"
	"image/color"
	"math"
	"slices"
)

// A scanner turns contours into runs of pixels that are equally covered, which are drawn as solid
// sprites. So a shape that moves uploads no image, and costs by its outline and not by its area.
//
// Each edge leaves a step in the pixels that it crosses. Along a row, the sum of the steps so far is
// the signed area by which a pixel is covered.
type scanner struct {
	clip image.Rectangle
	// rows has the steps of each row of the clip. Those from top to bottom may have any.
	rows        [][]step
	top, bottom int
	// start and pen are the first and the last point of the contour, if one is open.
	start, pen Point
	open       bool
	// above is the runs of the rows that are not yet painted, since the next may be the same.
	runs, above []run
}

type step struct {
	x  int32
	by float32
}

type run struct {
	from, to int32
	alpha    uint8
}

func (c *canvas) beginShape() *scanner {
	s := &c.scanner
	s.clip, s.top, s.bottom = c.clip, c.clip.Dy(), 0
	s.rows = append(s.rows, make([][]step, max(c.clip.Dy()-len(s.rows), 0))...)
	return s
}

// lineTo starts a contour if none is open.
func (s *scanner) lineTo(p Point) {
	if s.open {
		s.edge(s.pen, p)
	} else {
		s.start, s.open = p, true
	}
	s.pen = p
}

func (s *scanner) closeContour() {
	s.lineTo(s.start)
	s.open = false
}

func (s *scanner) edge(a, b Point) {
	sign := 1.0
	if a.Y > b.Y {
		a, b, sign = b, a, -1
	}
	y, end := max(a.Y, float64(s.clip.Min.Y)), min(b.Y, float64(s.clip.Max.Y))
	slope := (b.X - a.X) / (b.Y - a.Y)
	if !(y < end) || math.IsNaN(slope) || math.IsInf(slope, 0) {
		return
	}
	for y < end {
		next, row := min(math.Floor(y)+1, end), int(math.Floor(y))-s.clip.Min.Y
		x0, x1 := a.X+(y-a.Y)*slope, a.X+(next-a.Y)*slope
		s.cross(row, min(x0, x1), max(x0, x1), sign*(next-y))
		s.top, s.bottom, y = min(s.top, row), max(s.bottom, row+1), next
	}
}

// cross adds the part of an edge that is in one row, where it goes from x to end and has a signed height.
// What is left of the clip counts as on its side.
func (s *scanner) cross(row int, x, end, height float64) {
	left, right := float64(s.clip.Min.X), float64(s.clip.Max.X)
	add := func(middle, height float64) {
		pixel := math.Floor(middle)
		beyond := (middle - pixel) * height
		s.rows[row] = append(s.rows[row], step{int32(pixel), float32(height - beyond)}, step{int32(pixel) + 1, float32(beyond)})
	}
	if end-x < 1e-6 || end <= left || x >= right {
		add(min(max(x, left), right), height)
		return
	}
	perPixel := height / (end - x)
	if x < left {
		add(left, (left-x)*perPixel)
		x = left
	}
	if end > right {
		add(right, (end-right)*perPixel)
		end = right
	}
	for x < end {
		next := min(math.Floor(x)+1, end)
		add((x+next)/2, (next-x)*perPixel)
		x = next
	}
}

// endShape paints what the contours cover. Rows that are alike become one sprite for each run.
func (c *canvas) endShape(tint color.NRGBA) {
	s, since := &c.scanner, 0
	for row := s.top; row <= s.bottom; row++ {
		s.runs = s.runs[:0]
		if row < s.bottom {
			s.sumRow(row, tint.A)
		}
		if slices.Equal(s.runs, s.above) {
			continue
		}
		for _, r := range s.above {
			to := image.Rect(int(r.from), s.clip.Min.Y+since, int(r.to), s.clip.Min.Y+row).Intersect(s.clip)
			c.put(Sprite{Image: white, From: white.Rect, To: to, Color: color.NRGBA{tint.R, tint.G, tint.B, r.alpha}})
		}
		s.runs, s.above, since = s.above, s.runs, row
	}
}

// sumRow turns a row's steps into runs, and empties it.
func (s *scanner) sumRow(row int, opacity uint8) {
	steps := s.rows[row]
	slices.SortFunc(steps, func(a, b step) int { return int(a.x - b.x) })
	var cover float64
	for i := 0; i+1 < len(steps); i++ {
		cover += float64(steps[i].by)
		r := run{steps[i].x, steps[i+1].x, uint8(min(math.Abs(cover), 1)*float64(opacity) + 0.5)}
		switch last := len(s.runs) - 1; {
		case r.from == r.to || r.alpha == 0:
		case last >= 0 && s.runs[last].to == r.from && s.runs[last].alpha == r.alpha:
			s.runs[last].to = r.to
		default:
			s.runs = append(s.runs, r)
		}
	}
	s.rows[row] = steps[:0]
}
