package window

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tnxrun/tnx/plugins/render/hud"
)

const (
	// evictFrames is how long an image may go unused before its copy on the GPU is dropped.
	evictFrames = 300
	// maxBytes bounds the copies. An image for which there is no room is left out.
	maxBytes = 256 << 20
	// maxPadded is the most pixels of a cell that gets a copy of its own. A larger one is cut
	// from a copy of its whole image.
	maxPadded = 256 * 256
)

// A cell is part of an image.
type cell struct {
	image *image.RGBA
	part  image.Rectangle
}

func (c cell) pixels() int { return c.part.Dx() * c.part.Dy() }

func (c cell) bytes() int { return 4 * (c.part.Dx() + 2) * (c.part.Dy() + 2) }

// An upload is a cell on the GPU. A small one's edge is repeated all round, for a filter to find there.
type upload struct{ whole, inner *ebiten.Image }

func (c cell) upload() upload {
	if c.pixels() > maxPadded {
		whole := ebiten.NewImageFromImage(c.image)
		return upload{whole, whole}
	}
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
	// recent has the images used since the last eviction, and older those from before it.
	recent, older map[cell]upload
	frames        int
	// bytes is what both take, and added what has been uploaded or refused since the last eviction.
	bytes, added int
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
		if img := s.image(cell{sprite.Image, sprite.From}); img != nil {
			to.DrawImage(img, &how)
		}
	})
}

// image returns nil if there is no room.
func (s *sprites) image(c cell) *ebiten.Image {
	if c.pixels() <= maxPadded || c.part == c.image.Rect {
		return s.cached(c).inner
	}
	if whole := s.cached(cell{c.image, c.image.Rect}).whole; whole != nil {
		return whole.SubImage(c.part).(*ebiten.Image)
	}
	return nil
}

func (s *sprites) cached(c cell) upload {
	img, ok := s.recent[c]
	if ok {
		return img
	}
	img, ok = s.older[c]
	if !ok {
		s.added += c.bytes()
		if s.bytes+c.bytes() > maxBytes {
			return upload{}
		}
		img, s.bytes = c.upload(), s.bytes+c.bytes()
	}
	delete(s.older, c)
	if s.recent == nil {
		s.recent = map[cell]upload{}
	}
	s.recent[c] = img
	return img
}

// endFrame now and then evicts the images that have not been used since it last did. It does so
// early for a HUD that makes new glyphs in every frame.
func (s *sprites) endFrame() {
	const manyImages = 2048
	s.frames++
	if s.frames < evictFrames && len(s.recent) < manyImages && s.added < maxBytes/8 {
		return
	}
	for c, img := range s.older {
		img.whole.Deallocate()
		s.bytes -= c.bytes()
	}
	s.frames, s.added, s.older, s.recent = 0, 0, s.recent, nil
}
