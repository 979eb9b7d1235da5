package tilemap

import (
	"cmp"
	"image"
	"slices"

	"github.com/tnxrun/tnx/plugins/tilemap/internal/tiled"
	"github.com/tnxrun/tnx/systems/geom"
)

// A collider is a tile's shape with some flips. It knows which stretches of its cell's four sides it fills, so
// two neighbours can tell that an edge between them is inside the ground.
type collider struct {
	pieces []placedPiece
	bounds geom.Bounds
	// up is the side from which it is solid if it is one-way.
	up     geom.Vec
	filled [len(sides)][]stretch
}

type placedPiece struct {
	piece
	// inner has a bit for each edge that another piece of the tile covers, and border lists those on the cell's sides.
	inner  uint32
	border []borderEdge
}

// A stretch is a part of a side, along X or along Y.
type stretch struct{ from, to float64 }

type borderEdge struct {
	stretch
	side int
	bit  uint32
}

// sides has the step to the cell below, on the right, above and on the left, so that the opposite of one is two away.
var sides = [...]image.Point{{Y: 1}, {X: 1}, {Y: -1}, {X: -1}}

func newCollider(s *tileShape, flips tiled.Cell) *collider {
	c := &collider{bounds: wholeCell, up: geom.Vec{Y: 1}}
	if flips&tiled.FlipDiagonal != 0 {
		c.up = geom.Vec{X: -1}
	}
	mirrored := flips&tiled.FlipDiagonal != 0
	if flips&tiled.FlipX != 0 {
		c.up.X, mirrored = 0-c.up.X, !mirrored
	}
	if flips&tiled.FlipY != 0 {
		c.up.Y, mirrored = 0-c.up.Y, !mirrored
	}
	for _, p := range s.pieces {
		p.corners = slices.Clone(p.corners)
		for i, corner := range p.corners {
			p.corners[i] = s.flip(corner, flips)
			c.bounds = c.bounds.Union(&geom.Bounds{Lo: p.corners[i], Hi: p.corners[i]})
		}
		if mirrored {
			slices.Reverse(p.corners)
		}
		c.pieces = append(c.pieces, placedPiece{piece: p})
	}
	c.findEdges()
	return c
}

func (p *piece) edge(i int) [2]geom.Vec {
	return [2]geom.Vec{p.corners[i], p.corners[(i+1)%len(p.corners)]}
}

func (c *collider) findEdges() {
	covering := map[[2]geom.Vec]bool{}
	for i := range c.pieces {
		p := &c.pieces[i]
		for e := 0; e < len(p.corners) && len(p.corners) > 2; e++ {
			edge := p.edge(e)
			side, along, onSide := sideOf(edge[0], edge[1])
			if onSide {
				p.border = append(p.border, borderEdge{along, side, 1 << e})
			}
			if onSide && !p.oneWay {
				c.filled[side] = append(c.filled[side], along)
			}
			covering[[2]geom.Vec{edge[1], edge[0]}] = covering[[2]geom.Vec{edge[1], edge[0]}] || !p.oneWay
		}
	}
	for i := range c.pieces {
		for e := range c.pieces[i].corners {
			if covering[c.pieces[i].edge(e)] {
				c.pieces[i].inner |= 1 << e
			}
		}
	}
	for _, stretches := range c.filled {
		slices.SortStableFunc(stretches, func(a, b stretch) int { return cmp.Compare(a.from, b.from) })
	}
}

// sideOf finds the side of the cell that an anticlockwise edge is on, facing out.
func sideOf(a, b geom.Vec) (side int, along stretch, ok bool) {
	switch {
	case a.Y == 0 && b.Y == 0:
		side, along = 0, stretch{a.X, b.X}
	case a.X == 1 && b.X == 1:
		side, along = 1, stretch{a.Y, b.Y}
	case a.Y == 1 && b.Y == 1:
		side, along = 2, stretch{b.X, a.X}
	case a.X == 0 && b.X == 0:
		side, along = 3, stretch{b.Y, a.Y}
	}
	return side, along, along.from < along.to
}

// covers reports whether the tile fills all of a neighbour's edge.
func (c *collider) covers(edge borderEdge) bool {
	reached := edge.from
	for _, s := range c.filled[(edge.side+2)%len(sides)] {
		if s.from <= reached {
			reached = max(reached, s.to)
		}
	}
	return reached >= edge.to
}
