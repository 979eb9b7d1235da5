package scene

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/tnxrun/tnx/plugins/render/shading"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// maxTileLamps bounds the work of one pixel. A tile of the view keeps the lamps that are nearest to the camera.
const maxTileLamps = 64

// A lamp is an entity with CPointLight.
type lamp struct {
	entity   storage.Handle
	from, to geom.Vec
	// power is the square of its colour, times its intensity.
	power geom.Vec
	reach float64
}

// readLamps finds the lamps of a frame. If it is a step from the last, each moves from where it was.
func (s *Scene) readLamps(frame *storage.Frame, sameTick, step bool) {
	earlier := make(map[storage.Handle]lamp, len(s.lamps))
	for _, l := range s.lamps {
		earlier[l.entity] = l
	}
	s.lamps = s.lamps[:0]
	for _, chunk := range frame.Chunks() {
		l := s.layouts[chunk.Type().Index()]
		if l.lamp == nil {
			continue
		}
		for lane := range int(chunk.Columns().End - chunk.Columns().Start) {
			found, ok := l.readLamp(chunk, lane)
			if !ok {
				continue
			}
			switch old, known := earlier[found.entity]; {
			case known && sameTick && old.to == found.to:
				found.from = old.from
			case known && step && !s.cut[found.entity]:
				found.from = old.to
			}
			s.lamps = append(s.lamps, found)
		}
	}
}

func (l *layout) readLamp(chunk *storage.Snapshot, lane int) (_ lamp, shines bool) {
	if !chunk.Active().Has(lane) {
		return lamp{}, false
	}
	l = l.variant(func(presence *storage.Row) bool { return chunk.Read(presence)[lane] != 0 })
	if l.lamp == nil || l.position == nil {
		return lamp{}, false
	}
	read := func(row *storage.Row) float64 {
		return float64((&blocks{fixed: row.Kind() == storage.KindFixed}).simfloat(chunk.Read(row)[lane]))
	}
	vec := func(rows []*storage.Row) geom.Vec {
		return geom.Vec{X: read(rows[0]), Y: read(rows[1]), Z: read(rows[2])}
	}
	const intensity, reach = 3, 4 // the fields after R, G and B
	at, color := vec(l.position), vec(l.lamp).Max(geom.Vec{})
	found := lamp{chunk.Handle(lane), at, at, color.Mul(color).Scale(read(l.lamp[intensity])), read(l.lamp[reach])}
	return found, found.reach > 0 && max(found.power.X, found.power.Y, found.power.Z) > 0
}

// listLamps gives each tile of the view the lamps that may reach it.
func (s *Scene) listLamps() {
	if len(s.lamps) == 0 {
		return
	}
	type placed struct {
		texels   [2][4]float32
		tiles    image.Rectangle
		distance float64
	}
	var inView []placed
	p := &s.Picture
	for _, l := range s.lamps {
		at := l.from.Along(l.to.Sub(l.from), p.Progress)
		if tiles := p.Camera.tilesOf(sphere{at, l.reach}); !tiles.Empty() {
			inView = append(inView, placed{[2][4]float32{texel(at, l.reach), texel(l.power, 0)}, tiles, at.Sub(p.Camera.Position).Len() - l.reach})
		}
	}
	slices.SortStableFunc(inView, func(a, b placed) int { return cmp.Compare(a.distance, b.distance) })
	// The lists are measured, and then filled.
	var counts [shading.TilesAcross * shading.TilesDown]int
	eachPlace := func(visit func(tile int, l *placed)) {
		clear(counts[:])
		for i := range inView {
			l := &inView[i]
			for y := l.tiles.Min.Y; y < l.tiles.Max.Y; y++ {
				for tile := y*shading.TilesAcross + l.tiles.Min.X; tile < y*shading.TilesAcross+l.tiles.Max.X; tile++ {
					if counts[tile] < maxTileLamps {
						visit(tile, l)
						counts[tile]++
					}
				}
			}
		}
	}
	eachPlace(func(int, *placed) {})
	texels, end := p.Light.Lamps[:0], len(counts)
	for _, count := range counts {
		texels, end = append(texels, [4]float32{float32(end), float32(end + 2*count)}), end+2*count
	}
	texels = slices.Grow(texels, end-len(texels))[:end]
	eachPlace(func(tile int, l *placed) { copy(texels[int(texels[tile][0])+2*counts[tile]:], l.texels[:]) })
	p.Light.Lamps, p.Light.HasLamps = texels, len(inView) > 0
}

func texel(v geom.Vec, w float64) [4]float32 {
	return [4]float32{float32(v.X), float32(v.Y), float32(v.Z), float32(w)}
}

// tilesOf returns the tiles of the view that the box around a sphere covers.
func (c *Camera) tilesOf(s sphere) image.Rectangle {
	axes := c.Rotation.Axes()
	at := axes.Local(s.centre.Sub(c.Position))
	near, far := max(-at.Z-s.radius, c.Near), min(-at.Z+s.radius, c.Far)
	if !(near <= far) {
		return image.Rectangle{}
	}
	if c.Orthographic {
		near, far = 1, 1
	}
	span := func(centre, half, tiles float64) (first, end int) {
		tile := func(v float64) float64 { return min(max((v/half+1)/2*tiles, 0), tiles) }
		lo, hi := centre-s.radius, centre+s.radius
		return int(tile(min(lo/near, lo/far))), int(math.Ceil(tile(max(hi/near, hi/far))))
	}
	left, right := span(at.X, c.Height*c.Aspect, shading.TilesAcross)
	top, bottom := span(-at.Y, c.Height, shading.TilesDown)
	return image.Rect(left, top, right, bottom)
}
