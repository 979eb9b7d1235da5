package scene

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// Sprites are tiles that stand anywhere, in the order to draw. They never change.
type Sprites struct{ List []Sprite }

// A Sprite is a tile that is stretched over a rectangle, whatever its own Size and Offset.
type Sprite struct {
	Cell Cell
	// The edges are from the Layer's Position.
	Left, Top, Right, Bottom float64
}

func (s *Sprites) bounds() geom.Bounds {
	all := noBounds
	for _, each := range s.List {
		all = all.Union(&geom.Bounds{Lo: geom.Vec{X: each.Left, Y: each.Bottom}, Hi: geom.Vec{X: each.Right, Y: each.Top}})
	}
	return all
}

// A spriteMesh is the quads of some Sprites, as they are during a period.
type spriteMesh struct {
	runs   []Run
	bounds geom.Bounds
	during period
}

func newSpriteMesh(l *Layer, now float64) *spriteMesh {
	m, quads := &spriteMesh{bounds: l.Sprites.bounds(), during: always}, &Quads{}
	for _, s := range l.Sprites.List {
		tile, during := l.Tiles.at(s.Cell.index(), now)
		m.during = m.during.within(during)
		if tile == nil {
			continue
		}
		if len(m.runs) == 0 || m.runs[len(m.runs)-1].Image != tile.Image {
			m.runs = append(m.runs, Run{Quads: quads, Span: Span{len(quads.List), 0}, Image: tile.Image, Repeats: [2]float32{1, 1}})
		}
		quads.List = append(quads.List, Quad{float32(s.Left), float32(s.Top), float32(s.Right), float32(s.Bottom), pixelsOf(tile.Rect), s.Cell})
		m.runs[len(m.runs)-1].End = len(quads.List)
	}
	return m
}

// showSprites lists them all, if any may be seen.
func (p *Plane) showSprites(seen geom.Bounds, now float64) {
	if p.sprites == nil || !p.sprites.during.has(now) {
		p.sprites = newSpriteMesh(&p.layer.Layer, now)
	}
	seen.Lo.Z, seen.Hi.Z = -1, 1
	if seen.Overlaps(&p.sprites.bounds) {
		p.Runs = append(p.Runs, p.sprites.runs...)
	}
}

// unturn takes a direction in the world to the layer's own axes.
func (l *Layer) unturn(v geom.Vec) geom.Vec {
	if l.Turn == 0 {
		return v
	}
	sin, cos := math.Sincos(l.Turn)
	return geom.Vec{X: v.X*cos + v.Y*sin, Y: v.Y*cos - v.X*sin, Z: v.Z}
}
