package tilemap

import (
	"image"
	"math"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/plugins/tilemap/internal/tiled"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// definitions are added to a game that has a map.
const definitions = `
[component.CTileMap]

# What bodies and rays meet where a map has solid tiles.
[entity.ETileMap]
components = ["CTileMap"]
`

func groundType(game *schema.Game) *schema.Entity {
	t, _ := game.Builtin.Entity("ETileMap") // It is among the definitions.
	return t
}

// A terrain gives physics the solid tiles of the current map.
type terrain struct{ *changes }

// collide makes the maps solid. One entity stands for all the tiles.
func (p *Plugin) collide(r *framework.Registry, bodies *physics.Plugin) {
	ground := groundType(p.app.Game())
	stored := p.app.Type(ground)
	bodies.AddTerrain(p.app, stored, terrain{&p.changes})
	p.bodies = bodies
	// A reload may have made the map solid, and a bullet's on_contact may have destroyed whatever it hit.
	r.System(framework.System{
		Name: "tilemap", Phase: framework.Input,
		Idle: func() bool { return stored.Len() > 0 || p.current() == nil || !p.current().canCollide },
		Run: func(app *framework.App) error {
			_, err := app.Spawn(ground, nil)
			return err
		},
	})
}

// corner returns the bottom left of a cell, in the world.
func (l *layer) corner(at image.Point) geom.Vec {
	return geom.Vec{X: float64(at.X) + l.shift.X, Y: -1 - float64(at.Y) - l.shift.Y}
}

// reachOf returns bounds that hold any tile in some cells of a layer.
func (m *Map) reachOf(l *layer, cells image.Rectangle) geom.Bounds {
	return geom.Bounds{Lo: l.corner(image.Pt(cells.Min.X, cells.Max.Y-1)).Add(m.reach.Lo), Hi: l.corner(image.Pt(cells.Max.X-1, cells.Min.Y)).Add(m.reach.Hi)}
}

func (t terrain) Bounds(storage.Entity) geom.Bounds {
	if m := t.current(); m != nil {
		return m.extent
	}
	return geom.Bounds{}
}

func (t terrain) Polygons(found []physics.Polygon, _ storage.Entity, within geom.Bounds, mask uint32) []physics.Polygon {
	m := t.current()
	if m == nil {
		return found
	}
	within.Lo.Z, within.Hi.Z = -1, 1
	for _, l := range m.layers {
		if l.passable {
			continue
		}
		for first, cells := range l.Cells.Runs(m.cellsNear(l, &within)) {
			for i, cell := range cells {
				if len(found) > physics.MaxPolygons {
					return found
				}
				if m.solidityOf(l, cell) != hollow {
					found = m.appendTile(found, l, first.Add(image.Pt(i, 0)), &within, mask)
				}
			}
		}
	}
	return found
}

// cellsNear returns those of a layer whose tiles could touch some bounds.
func (m *Map) cellsNear(l *layer, within *geom.Bounds) image.Rectangle {
	const most = 4 * tiled.MaxCoordinate
	floor := func(v float64) int {
		if v > -most {
			return int(math.Floor(min(v, most)))
		}
		return -most
	}
	low, high := within.Lo.Sub(m.reach.Hi), within.Hi.Sub(m.reach.Lo)
	return image.Rectangle{
		Min: image.Pt(-floor(l.shift.X-low.X), -floor(high.Y+l.shift.Y)-1),
		Max: image.Pt(floor(high.X-l.shift.X)+1, floor(-low.Y-l.shift.Y)),
	}.Intersect(l.bounds)
}

func (m *Map) appendTile(found []physics.Polygon, l *layer, at image.Point, within *geom.Bounds, mask uint32) []physics.Polygon {
	cell, origin := l.Cells.At(at), l.corner(at)
	shape, c := m.colliderOf(cell)
	s, near := shape.surface.over(l.surface), geom.Bounds{Lo: c.bounds.Lo.Add(origin), Hi: c.bounds.Hi.Add(origin)}
	if uint32(s.layer)&mask == 0 || !near.Overlaps(within) {
		return found
	}
	isOneWay := m.solidityOf(l, cell) == oneWay
	for i := range c.pieces {
		p := &c.pieces[i]
		polygon := physics.Polygon{Origin: origin, Corners: p.corners, Layer: uint32(s.layer), Friction: s.friction, Restitution: s.restitution}
		if p.oneWay || isOneWay {
			polygon.OneWay = c.up
		}
		if !isOneWay {
			polygon.Inner = p.inner
		}
		for _, edge := range p.border {
			if m.isCovered(l, at.Add(sides[edge.side]), edge, s.layer) {
				polygon.Inner |= edge.bit
			}
		}
		found = append(found, polygon)
	}
	return found
}

// isCovered reports whether a tile in the next cell, on any layer that lines up, is solid all along an edge.
func (m *Map) isCovered(own *layer, next image.Point, edge borderEdge, collisionLayer float64) bool {
	if !next.In(own.bounds) {
		return false
	}
	for _, l := range m.layers {
		if cell := l.Cells.At(next); l.shift == own.shift && m.solidityOf(l, cell) == solid {
			if shape, c := m.colliderOf(cell); c.covers(edge) && shape.surface.over(l.surface).layer == collisionLayer {
				return true
			}
		}
	}
	return false
}

// colliderOf makes each flip of a shape when it is first needed. Physics calls from one goroutine at a time.
func (m *Map) colliderOf(cell tiled.Cell) (*tileShape, *collider) {
	s := m.shapes[cell.GID()]
	c := &s.flipped[cell>>flipShift]
	if *c == nil {
		*c = newCollider(s, cell.Flips())
	}
	return s, *c
}
