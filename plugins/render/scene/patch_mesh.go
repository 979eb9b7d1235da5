package scene

import "image"

// A patchMesh is the quads of a patch, as they are during a period.
type patchMesh struct {
	at image.Point
	// rows has the runs of each row, if they are in the layer's order. Otherwise the first has them all, one for each image.
	rows   [patchSide][]Run
	during period
	// stride is the side of the square of cells that each quad stands for.
	stride int
	// overlaps is set if some tile reaches outside its cell.
	overlaps bool
}

func newPatchMesh(p *patch, l *Layer, now float64, stride int, ordered bool) *patchMesh {
	m := &patchMesh{at: p.at, during: always, stride: stride}
	// A group becomes a Run.
	type group struct {
		row   int
		image *Image
		quads []Quad
	}
	var groups []group
	byImage, last, count := map[*Image]int{}, -1, 0
	for down := 0; down < patchSide; down += stride {
		for across := 0; across < patchSide; across += stride {
			x, y := inOrder(across, l.FromRight)&-stride, inOrder(down, l.FromBottom)&-stride
			cell := p.cells[y*patchSide+x]
			tile, during := l.Tiles.at(cell.index(), now)
			m.during = m.during.within(during)
			if tile == nil {
				continue
			}
			row := 0
			if ordered {
				row = y
			}
			if last < 0 || groups[last].image != tile.Image || groups[last].row != row {
				at, known := byImage[tile.Image]
				if ordered || !known {
					at, groups = len(groups), append(groups, group{row: row, image: tile.Image})
				}
				last, byImage[tile.Image] = at, at
			}
			groups[last].quads = append(groups[last].quads, tile.quad(cell, p.at.Mul(patchSide).Add(image.Pt(x, y)), float64(stride)))
			m.overlaps, count = m.overlaps || tile.overhang() > 0, count+1
		}
	}
	quads := &Quads{make([]Quad, 0, count)}
	for _, g := range groups {
		span := Span{len(quads.List), len(quads.List) + len(g.quads)}
		quads.List = append(quads.List, g.quads...)
		m.rows[g.row] = append(m.rows[g.row], Run{Quads: quads, Span: span, Image: g.image, Repeats: [2]float32{1, 1}})
	}
	return m
}

// quad places a tile on the bottom left corner of a square of cells. One that is flipped diagonally lies on its side there.
func (t *Tile) quad(flips Cell, at image.Point, side float64) Quad {
	size := t.Size
	if flips&FlipDiagonal != 0 {
		size = t.Sideways
	}
	width, height := size[0]+side-1, size[1]+side-1
	left, bottom := float64(at.X)+t.Offset[0], float64(-at.Y)-side+t.Offset[1]
	return Quad{float32(left), float32(bottom + height), float32(left + width), float32(bottom), pixelsOf(t.Rect), flips}
}
