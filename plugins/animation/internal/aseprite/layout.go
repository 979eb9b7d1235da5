package aseprite

import (
	"cmp"
	"image"
	"image/draw"
	"math"
)

const (
	maxCells = 1 << 14
	// maxPixels is that of any image.
	maxPixels = 1 << 25
)

// A piece is a rectangle of the exported image, and where it goes on a frame of some size.
type piece struct {
	from       image.Rectangle
	at, canvas image.Point
}

// piece undoes the trimming. Inner padding is part of the rectangle, equally on all its sides.
func (f frame) piece() piece {
	r, trimmed := f.Frame, f.SpriteSourceSize
	w, h := cmp.Or(trimmed.W, r.W), cmp.Or(trimmed.H, r.H)
	padding := image.Pt(max(r.W-w, 0)/2, max(r.H-h, 0)/2)
	from := image.Rect(0, 0, min(w, r.W), min(h, r.H)).Add(image.Pt(r.X, r.Y).Add(padding))
	return piece{from, image.Pt(trimmed.X, trimmed.Y), image.Pt(cmp.Or(f.SourceSize.W, w), cmp.Or(f.SourceSize.H, h))}
}

func (r rectangle) plausible() bool {
	return min(r.X, r.Y) >= -maxPixels && min(r.W, r.H) >= 0 && max(r.X, r.Y, r.W, r.H) <= maxPixels
}

// placeFrames gives each frame a cell: of the exported image if that is a grid, and otherwise of a new one.
func (s *Sheet) placeFrames(list frames, size rectangle) error {
	pieces := make([]piece, len(list))
	for i, f := range list {
		switch r := f.Frame; {
		case f.Rotated:
			return refuse(ExportHint, "its frame %d is rotated", i)
		case r.W <= 0 || r.H <= 0 || !r.plausible() || !f.SpriteSourceSize.plausible() || !f.SourceSize.plausible():
			return refuse(ExportHint, "its frame %d has an impossible size or place", i)
		case f.Duration < 1 || f.Duration > 1e9:
			return refuse(ExportHint, "its frame %d lasts %v ms", i, f.Duration)
		}
		pieces[i] = f.piece()
		s.cell = image.Pt(max(s.cell.X, pieces[i].canvas.X), max(s.cell.Y, pieces[i].canvas.Y))
		s.Frames = append(s.Frames, Frame{Seconds: f.Duration / 1000})
	}
	if s.useGrid(pieces, image.Rect(0, 0, size.W, size.H)) {
		return nil
	}
	cells := map[piece]int32{}
	for i, p := range pieces {
		cell, shared := cells[p]
		if !shared {
			cell = int32(len(s.pieces))
			cells[p], s.pieces = cell, append(s.pieces, p)
		}
		s.Frames[i].Cell = cell
	}
	count := len(s.pieces)
	s.Columns = min(int(math.Ceil(math.Sqrt(float64(count*s.cell.Y)/float64(s.cell.X)))), count, maxCells)
	s.Rows = (count + s.Columns - 1) / s.Columns
	if s.Rows > maxCells || s.Columns*s.Rows > maxPixels/(s.cell.X*s.cell.Y) {
		return refuse("make the canvas smaller, with Sprite > Trim, or split the sprite",
			"its %d frames of %d × %d need an image of more than %d pixels", count, s.cell.X, s.cell.Y, maxPixels)
	}
	return nil
}

// useGrid reports whether the pieces are whole frames on a grid that fills the image, and if so takes that.
func (s *Sheet) useGrid(pieces []piece, bounds image.Rectangle) bool {
	w, h := s.cell.X, s.cell.Y
	s.Columns, s.Rows = bounds.Dx()/w, bounds.Dy()/h
	if bounds.Dx()%w != 0 || bounds.Dy()%h != 0 || max(s.Columns, s.Rows) > maxCells {
		return false
	}
	for i, p := range pieces {
		corner := p.from.Min
		if p.from.Size() != s.cell || p.at != (image.Point{}) || corner.X%w != 0 || corner.Y%h != 0 || !p.from.In(bounds) {
			return false
		}
		s.Frames[i].Cell = int32(corner.Y/h*s.Columns + corner.X/w)
	}
	return true
}

// Unpack returns the frames on their grid, which may be the exported image itself. One that is smaller
// than the others is centred.
func (s *Sheet) Unpack(exported *image.RGBA) (*image.RGBA, error) {
	if s.pieces == nil {
		return exported, nil
	}
	grid := image.NewRGBA(image.Rect(0, 0, s.Columns*s.cell.X, s.Rows*s.cell.Y))
	for i, p := range s.pieces {
		if !p.from.In(exported.Rect) {
			return nil, refuse("export the image and the JSON together", "its frame at %d, %d is outside its image of %d × %d",
				p.from.Min.X, p.from.Min.Y, exported.Rect.Dx(), exported.Rect.Dy())
		}
		corner := image.Pt(i%s.Columns*s.cell.X, i/s.Columns*s.cell.Y).Add(s.cell.Sub(p.canvas).Div(2))
		canvas := image.Rectangle{corner, corner.Add(p.canvas)}
		shift := corner.Add(p.at).Sub(p.from.Min)
		to := p.from.Add(shift).Intersect(canvas)
		draw.Draw(grid, to, exported, to.Min.Sub(shift), draw.Src)
	}
	return grid, nil
}
