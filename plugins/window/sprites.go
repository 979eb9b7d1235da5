package window

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tnxrun/tnx/plugins/render/hud"
)

const (
	// evictFrames is how long an image may go unused before its copy on the GPU is dropped.
	evictFrames = 300
	// maxBytes bounds the copies. An image for which there is no room is left out.
	maxBytes = 256 << 20
)

// sprites draws HUD lists through Ebitengine, which packs their images into an atlas.
type sprites struct {
	painter hud.Painter
	// recent has the images used since the last eviction, and older those from before it.
	recent, older map[tile]*ebiten.Image
	frames        int
	// bytes is what both take, and added what has been uploaded or refused since the last eviction.
	bytes, added int
	solids       solids
	// onFull is called for each image that is left out.
	onFull func()
}

func (s *sprites) draw(to *ebiten.Image, list hud.List, view image.Rectangle, scale float64, smooth bool) {
	to = to.SubImage(view).(*ebiten.Image)
	s.painter.Paint(list, view, scale, func(sprite hud.Sprite) {
		if sprite.Solid() {
			s.addSolid(to, sprite)
			return
		}
		s.flushSolids(to)
		t := tile{image: sprite.Image, cell: sprite.From, size: sprite.From.Size()}
		if smooth {
			t.size = image.Pt(shrunk(t.size.X, sprite.To.Dx()), shrunk(t.size.Y, sprite.To.Dy()))
		}
		for y := 0; y < t.size.Y; y += tileSide {
			for x := 0; x < t.size.X; x += tileSide {
				t.part = image.Rect(x, y, min(x+tileSide, t.size.X), min(y+tileSide, t.size.Y))
				s.drawTile(to, t, sprite, smooth)
			}
		}
	})
	s.flushSolids(to)
}

// drawTile covers whole pixels of the screen, so that two tiles neither overlap nor leave a gap.
func (s *sprites) drawTile(to *ebiten.Image, t tile, sprite hud.Sprite, smooth bool) {
	across, down := float64(sprite.To.Dx())/float64(t.size.X), float64(sprite.To.Dy())/float64(t.size.Y)
	onScreen := func(p image.Point) image.Point {
		return image.Pt(int(math.Round(float64(p.X)*across)), int(math.Round(float64(p.Y)*down))).Add(sprite.To.Min)
	}
	shown := image.Rectangle{onScreen(t.part.Min), onScreen(t.part.Max)}.Intersect(sprite.Clip)
	if shown.Empty() {
		return
	}
	img := s.cached(t)
	if img == nil {
		return
	}
	var corners [4]ebiten.Vertex
	c := sprite.Color
	for i, at := range [...]image.Point{shown.Min, {shown.Max.X, shown.Min.Y}, {shown.Min.X, shown.Max.Y}, shown.Max} {
		corners[i] = ebiten.Vertex{
			DstX: float32(at.X), SrcX: float32(float64(at.X-sprite.To.Min.X)/across - float64(t.part.Min.X-1)),
			DstY: float32(at.Y), SrcY: float32(float64(at.Y-sprite.To.Min.Y)/down - float64(t.part.Min.Y-1)),
			ColorR: float32(c.R) / 255, ColorG: float32(c.G) / 255, ColorB: float32(c.B) / 255, ColorA: float32(c.A) / 255,
		}
	}
	how := ebiten.DrawTrianglesOptions{DisableMipmaps: true}
	if smooth && t.size != sprite.To.Size() && t.size != image.Pt(1, 1) {
		how.Filter = ebiten.FilterLinear
	}
	to.DrawTriangles32(corners[:], []uint32{0, 1, 2, 1, 3, 2}, img, &how)
}

// cached returns nil if there is no room.
func (s *sprites) cached(t tile) *ebiten.Image {
	img, ok := s.recent[t]
	if ok {
		return img
	}
	img, ok = s.older[t]
	if !ok {
		s.added += t.bytes()
		if s.bytes+t.bytes() > maxBytes {
			s.onFull()
			return nil
		}
		img, s.bytes = ebiten.NewImageFromImage(t.pixels()), s.bytes+t.bytes()
	}
	delete(s.older, t)
	if s.recent == nil {
		s.recent = map[tile]*ebiten.Image{}
	}
	s.recent[t] = img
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
	for t, img := range s.older {
		img.Deallocate()
		s.bytes -= t.bytes()
	}
	s.frames, s.added, s.older, s.recent = 0, 0, s.recent, nil
}
