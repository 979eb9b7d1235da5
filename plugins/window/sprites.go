package window

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tnxrun/tnx/plugins/internal/hud"
)

// sweepFrames is how long an image may go unused before its copy on the GPU is dropped.
const sweepFrames = 300

// A cell is part of an image.
type cell struct {
	image *image.RGBA
	part  image.Rectangle
}

// An upload is a cell on the GPU. Its edge is repeated all round, for a filter to find there.
type upload struct{ whole, inner *ebiten.Image }

func (c cell) upload() upload {
	inner := image.Rectangle{Max: c.part.Size()}.Add(image.Pt(1, 1))
	padded := image.NewRGBA(inner.Inset(-1))
	for y := range padded.Rect.Dy() {
		for x := range padded.Rect.Dx() {
			from := c.part.Min.Add(image.Pt(min(max(x, 1), inner.Dx())-1, min(max(y, 1), inner.Dy())-1))
			padded.SetRGBA(x, y, c.image.RGBAAt(from.X, from.Y))
		}
	}
	whole := ebiten.NewImageFromImage(padded)
	return upload{whole, whole.SubImage(inner).(*ebiten.Image)}
}

// sprites draws HUD lists through Ebitengine, which packs their images into an atlas.
type sprites struct {
	painter hud.Painter
	// recent has the images used since the last sweep, and older those from before it.
	recent, older map[cell]upload
	frames        int
}

func (s *sprites) draw(to *ebiten.Image, list hud.List, view image.Rectangle, scale float64, smooth bool) {
	to = to.SubImage(view).(*ebiten.Image)
	s.painter.Paint(list, view, scale, func(sprite hud.Sprite) {
		var how ebiten.DrawImageOptions
		from, size := sprite.From.Size(), sprite.To.Size()
		how.GeoM.Scale(float64(size.X)/float64(from.X), float64(size.Y)/float64(from.Y))
		how.GeoM.Translate(float64(sprite.To.Min.X), float64(sprite.To.Min.Y))
		how.ColorScale.ScaleWithColor(sprite.Color)
		if smooth && from != size && from != image.Pt(1, 1) {
			how.Filter = ebiten.FilterLinear
		}
		to.DrawImage(s.image(cell{sprite.Image, sprite.From}).inner, &how)
	})
}

func (s *sprites) image(c cell) upload {
	img, ok := s.recent[c]
	if ok {
		return img
	}
	if img, ok = s.older[c]; !ok {
		img = c.upload()
	}
	if delete(s.older, c); s.recent == nil {
		s.recent = map[cell]upload{}
	}
	s.recent[c] = img
	return img
}

// age ends a frame. It sweeps early for a HUD that makes new glyphs in every one.
func (s *sprites) age() {
	const manyImages = 2048
	if s.frames++; s.frames < sweepFrames && len(s.recent) < manyImages {
		return
	}
	for _, img := range s.older {
		img.whole.Deallocate()
	}
	s.frames, s.older, s.recent = 0, s.recent, nil
}
