package window

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tnxrun/tnx/plugins/render/hud"
)

// solids gathers sprites of one colour, of which a shape has hundreds, to draw them in one call.
type solids struct {
	vertices []ebiten.Vertex
	indices  []uint32
	white    tile
}

func (s *sprites) addSolid(to *ebiten.Image, sprite hud.Sprite) {
	const mostVertices = 1 << 16
	b, r, c := &s.solids, sprite.To.Intersect(sprite.Clip), sprite.Color
	n := uint32(len(b.vertices))
	b.white = tile{image: sprite.Image, cell: sprite.From, size: sprite.From.Size(), part: sprite.From}
	b.indices = append(b.indices, n, n+1, n+2, n+1, n+3, n+2)
	for _, at := range [...]image.Point{r.Min, {r.Max.X, r.Min.Y}, {r.Min.X, r.Max.Y}, r.Max} {
		b.vertices = append(b.vertices, ebiten.Vertex{
			DstX: float32(at.X), DstY: float32(at.Y), SrcX: 1.5, SrcY: 1.5,
			ColorR: float32(c.R) / 255, ColorG: float32(c.G) / 255, ColorB: float32(c.B) / 255, ColorA: float32(c.A) / 255,
		})
	}
	if len(b.vertices) >= mostVertices {
		s.flushSolids(to)
	}
}

func (s *sprites) flushSolids(to *ebiten.Image) {
	b := &s.solids
	if len(b.vertices) == 0 {
		return
	}
	if white := s.cached(b.white); white != nil {
		to.DrawTriangles32(b.vertices, b.indices, white, &ebiten.DrawTrianglesOptions{DisableMipmaps: true})
	}
	b.vertices, b.indices = b.vertices[:0], b.indices[:0]
}
