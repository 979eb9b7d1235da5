package tilemap

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/plugins/tilemap/internal/convex"
	"github.com/tnxrun/tnx/plugins/tilemap/internal/tiled"
	"github.com/tnxrun/tnx/systems/geom"
)

const (
	// maxPoints bounds those of one tile's shapes, and maxReach how many cells they may stand out of their own.
	maxPoints, maxReach = 1024, 256
	// roundSides is how many an ellipse is given.
	roundSides = 24
	// snap is how near to its cell's edge a corner is put on it, since shapes are drawn by hand.
	snap = 0.01
)

// A tileShape is how a tile collides before any flip. It is in units, from the bottom left corner of its cell.
type tileShape struct {
	pieces []piece
	// box is where the tile's picture is, which flips turn about, and aspect is the map's if that applies.
	box     geom.Bounds
	aspect  float64
	surface surface
	// flipped has a collider for each combination of flips that has been needed.
	flipped [8]*collider
}

// A piece is convex and anticlockwise, or has only two corners.
type piece struct {
	corners []geom.Vec
	oneWay  bool
}

var wholeCell = geom.Bounds{Hi: geom.Vec{X: 1, Y: 1}}

// newBlock returns the shape of a solid tile that has none drawn.
func newBlock() *tileShape {
	return &tileShape{pieces: []piece{{corners: []geom.Vec{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}}}}, box: wholeCell, aspect: 1, surface: unsetSurface}
}

// collides is false for what is drawn in Tiled's collision editor only to mark a place.
func collides(shape *tiled.Object) bool {
	return len(shape.Points) > 1 || shape.Shape != tiled.Point && shape.Points == nil && shape.Size != tiled.Vector{}
}

func (r *collisionReader) readShape(t *tiled.Tile) *tileShape {
	r.warnOfSpelling(t.Properties)
	s := newBlock()
	s.surface = r.readSurface(t.Properties)
	if !slices.ContainsFunc(t.Shapes, collides) {
		return s
	}
	size := tiled.Vector{X: max(t.Size.X, 1), Y: max(t.Size.Y, 1)}
	low, high := r.m.inCell(t.Set, size)
	s.pieces, s.box = nil, geom.Bounds{Lo: geom.Vec{X: low.X, Y: 1 - high.Y}, Hi: geom.Vec{X: high.X, Y: 1 - low.Y}}
	s.aspect = r.m.aspect()
	scale, points := tiled.Vector{X: high.X - low.X, Y: high.Y - low.Y}.Over(size), 0
	for _, o := range t.Shapes {
		var corners []geom.Vec
		for _, p := range outline(o) {
			p = low.Add(o.Place(p).Times(scale))
			corners = append(corners, geom.Vec{X: snapped(p.X), Y: snapped(1 - p.Y)})
		}
		points += len(corners)
		if points > maxPoints {
			r.fail(diag.Errorf(o.Pos, "a tile's collision shapes may have at most %d points in all", maxPoints).WithHint("draw simpler ones"))
			break
		}
		oneWay, _ := r.flag(o.Properties, oneWayProperty)
		for _, part := range r.split(o, corners) {
			s.pieces = append(s.pieces, piece{part, oneWay})
		}
	}
	r.measure(s, t.Shapes[0].Pos)
	return s
}

func snapped(v float64) float64 {
	if math.Abs(v-math.Round(v)) < snap {
		return math.Round(v) + 0
	}
	return v
}

// outline returns the corners of a shape, as its Points would have them.
func outline(o *tiled.Object) (points []tiled.Vector) {
	switch {
	case !collides(o):
		return nil
	case o.Points != nil:
		return o.Points
	case o.Shape != tiled.Ellipse && o.Shape != tiled.Capsule:
		return []tiled.Vector{{}, {X: o.Size.X}, o.Size, {Y: o.Size.Y}}
	}
	// Each quarter is an arc, and a capsule has straight sides between them.
	half := o.Size.Times(tiled.Vector{X: 0.5, Y: 0.5})
	radius := half
	if o.Shape == tiled.Capsule {
		radius = tiled.Vector{X: min(half.X, half.Y), Y: min(half.X, half.Y)}
	}
	for quarter, side := range [...]tiled.Vector{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		centre := half.Add(side.Times(tiled.Vector{X: half.X - radius.X, Y: half.Y - radius.Y}))
		for step := range roundSides/4 + 1 {
			sin, cos := tiled.SinCos(float64(90*quarter + step*360/roundSides))
			points = append(points, centre.Add(radius.Times(tiled.Vector{X: cos, Y: sin})))
		}
	}
	return points
}

func (r *collisionReader) split(o *tiled.Object, corners []geom.Vec) (pieces [][]geom.Vec) {
	if o.Shape == tiled.Polyline {
		for i := 1; i < len(corners); i++ {
			if corners[i-1] != corners[i] {
				pieces = append(pieces, corners[i-1:i+1])
			}
		}
		return pieces
	}
	pieces, exact := convex.Split(corners, physics.MaxCorners)
	if !exact {
		r.source.Warn(*diag.Warnf(o.Pos, "this collision polygon crosses itself, so all that it spans is solid").WithHint("untangle its points, or draw two polygons"))
	}
	return pieces
}

// measure widens the map's reach to hold a shape, however it is flipped.
func (r *collisionReader) measure(s *tileShape, pos diag.Pos) {
	for _, flips := range [...]tiled.Cell{0, tiled.FlipX | tiled.FlipY, tiled.FlipDiagonal, tiled.FlipDiagonal | tiled.FlipX | tiled.FlipY} {
		for _, p := range s.pieces {
			for _, corner := range p.corners {
				corner = s.flip(corner, flips)
				r.m.reach = r.m.reach.Union(&geom.Bounds{Lo: corner, Hi: corner})
			}
		}
	}
	if limit := wholeCell.Grow(maxReach); !limit.Contains(&r.m.reach) {
		r.fail(diag.Errorf(pos, "a tile's collision shapes may reach at most %d cells beyond its own", maxReach).WithHint("move them nearer to the tile, or use smaller tiles"))
	}
}

// flip moves a point as flips move the tile's picture, which stays on its bottom left corner.
func (s *tileShape) flip(p geom.Vec, flips tiled.Cell) geom.Vec {
	if flips == 0 {
		return p
	}
	size := s.box.Hi.Sub(s.box.Lo)
	p = p.Sub(s.box.Lo)
	if flips&tiled.FlipDiagonal != 0 {
		swap := func(v geom.Vec) geom.Vec { return geom.Vec{X: v.Y / s.aspect, Y: float64(v.X * s.aspect)} }
		p, size = swap(size.Sub(p)), swap(size)
	}
	if flips&tiled.FlipX != 0 {
		p.X = size.X - p.X
	}
	if flips&tiled.FlipY != 0 {
		p.Y = size.Y - p.Y
	}
	p = p.Add(s.box.Lo)
	return geom.Vec{X: snapped(p.X), Y: snapped(p.Y)}
}
