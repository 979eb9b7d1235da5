package scene

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/tnxrun/tnx/systems/geom"
)

// A Layer is a flat sheet that faces +Z: a grid of tiles, loose ones, or one image. It is not lit.
//
// It hides what is behind its Z, and is hidden by what is at it or in front. Of two layers at one Z, the later is on top.
type Layer struct {
	// Grid and Tiles make a layer of tiles. A cell is one unit, and the one at a column and a row
	// has its top left corner at Position + (column, -row).
	Grid  *Grid
	Tiles *Tileset
	// Tiles that overlap are drawn a row at a time, from the top and from the left unless these are set.
	FromBottom, FromRight bool
	// Sprites takes the place of Grid, for tiles that are not in one.
	Sprites *Sprites

	// Image makes a layer of one picture instead, whose top left corner is at Position. Size is its
	// width and height in units, and Repeat says whether it goes on for ever along X and along Y.
	Image  *Image
	Size   [2]float64
	Repeat [2]bool

	Position geom.Vec
	// Turn is in radians, anticlockwise about Position.
	Turn float64
	// Follow is parallax: this much of the camera's X and Y is added to Position. It is 1 minus
	// Tiled's factor, so with 0 the layer stays in the world, and with 1 on the screen.
	Follow [2]float64
	// Tint multiplies its colours and its opacity. The zero Tint hides it.
	Tint color.NRGBA
}

// AddLayers adds a source of layers, which is asked for them after each tick of a game that is watched, on the
// goroutine that ticks. The Scene copies what it needs, so the source may keep and change its list and its grids.
func (s *Scene) AddLayers(source func() []Layer) { s.layerSources = append(s.layerSources, source) }

// A postedLayer is a Layer that the renderer may read, apart from its Grid.
type postedLayer struct {
	Layer
	patches patches
}

// postLayers returns the layers from the least Z to the greatest.
func (s *Scene) postLayers() (layers []postedLayer) {
	for _, source := range s.layerSources {
		for _, l := range source() {
			if l.Tint.A > 0 && (l.Image != nil || l.Tiles != nil) {
				layers = append(layers, postedLayer{l, l.Grid.share()})
			}
		}
	}
	slices.SortStableFunc(layers, func(a, b postedLayer) int { return cmp.Compare(a.Position.Z, b.Position.Z) })
	return layers
}

func (l *postedLayer) equal(m *postedLayer) bool {
	return l.Layer == m.Layer && len(l.patches) == len(m.patches) && (len(l.patches) == 0 || &l.patches[0] == &m.patches[0])
}

// origin returns where the layer's top left corner is, for a camera.
func (l *Layer) origin(c *Camera) geom.Vec {
	return l.Position.Add(geom.Vec{X: l.Follow[0] * c.Position.X, Y: l.Follow[1] * c.Position.Y})
}

// seen returns a box around the part of the layer's plane that a camera sees, from its origin. It may be noBounds.
func (l *Layer) seen(c *Camera) geom.Bounds {
	seen, origin, corners := noBounds, l.origin(c), c.corners(c.Near, c.Far)
	for i, from := range corners {
		for _, edge := range [...]int{1, 2, 4} {
			to := corners[i|edge]
			if along := (origin.Z - from.Z) / (to.Z - from.Z); along >= 0 && along <= 1 {
				point := l.unturn(from.Along(to.Sub(from), along).Sub(origin))
				seen = seen.Union(&geom.Bounds{Lo: point, Hi: point})
			}
		}
	}
	return seen
}

// bounds returns the part of the world that the layer fills, unless it is turned, or has no place or no end.
func (l *postedLayer) bounds() (_ geom.Bounds, ok bool) {
	lo, hi := geom.Vec{Y: -l.Size[1]}, geom.Vec{X: l.Size[0]}
	if l.Sprites != nil {
		all := l.Sprites.bounds()
		lo, hi = all.Lo, all.Hi
	} else if l.Image == nil {
		r := l.patches.filled()
		lo, hi = geom.Vec{X: float64(r.Min.X), Y: float64(-r.Max.Y)}, geom.Vec{X: float64(r.Max.X), Y: float64(-r.Min.Y)}
	}
	return geom.Bounds{Lo: lo.Add(l.Position), Hi: hi.Add(l.Position)}, hi.X > lo.X && l.Turn == 0 && l.Follow == [2]float64{} && l.Repeat == [2]bool{}
}

// cellsOf returns the columns and the rows that a box touches.
func cellsOf(b geom.Bounds) image.Rectangle {
	const most = 1 << 30
	floor := func(v float64) int { return int(math.Floor(min(max(v, -most), most))) }
	return image.Rect(floor(b.Lo.X), floor(-b.Hi.Y), floor(b.Hi.X)+1, floor(-b.Lo.Y)+1)
}
