package tilemap

import (
	"fmt"
	"math"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/tilemap/internal/tiled"
)

// The tables that scripts get, as editors know them.
const (
	described = "class: string, properties: table<string, any>"
	tileType  = "{ number: integer, tileset: string, id: integer, layer: string, solid: boolean, flip_x: boolean, flip_y: boolean, flip_diagonal: boolean, " + described + " }"
	layerType = `{ name: string, kind: "tiles"|"objects"|"image"|"group", visible: boolean, z: number, ` + described + " }"
	infoType  = "{ path: string, left: integer, top: integer, width: integer, height: integer, tile_width: integer, tile_height: integer, background: string?, layers: " +
		layerType + "[], " + described + " }"
	objectType = "{ id: integer, name: string, layer: string, shape: string, x: number, y: number, width: number, height: number, rotation: number, visible: boolean, " +
		"points: { x: number, y: number }[]?, text: string?, " + described + " }"
)

// An exporter makes the tables that describe a map, and charges a script for each key.
type exporter struct {
	call *framework.Call
	m    *Map
}

type member struct {
	key   string
	value state.Value
}

func (e exporter) record(members ...member) state.Value {
	e.call.Charge(2 * len(members))
	t := e.call.Scratch.NewTable()
	for _, m := range members {
		t.Set(state.String(m.key), m.value)
	}
	return t.Value()
}

func (e exporter) list(n int, item func(int) state.Value) state.Value {
	e.call.Charge(n)
	return e.call.Scratch.NewList(n, item).Value()
}

func text(key, value string) member           { return member{key, state.String(value)} }
func number(key string, value float64) member { return member{key, state.Number(value)} }
func whole(key string, value int) member      { return number(key, float64(value)) }
func flag(key string, value bool) member      { return member{key, state.Bool(value)} }

func (e exporter) properties(all tiled.Properties) member {
	members := make([]member, len(all))
	for i := range all {
		members[i] = member{all[i].Name, e.value(&all[i])}
	}
	return member{"properties", e.record(members...)}
}

// value returns nil for no property. A reference to no object is 0, so that a list has no holes.
func (e exporter) value(p *tiled.Property) state.Value {
	if p == nil {
		return state.Value{}
	}
	switch p.Kind {
	case tiled.Text:
		return state.String(p.Text)
	case tiled.Bool:
		return state.Bool(p.Number != 0)
	case tiled.Class:
		return e.properties(p.Parts).value
	case tiled.List:
		return e.list(len(p.Parts), func(i int) state.Value { return e.value(&p.Parts[i]) })
	}
	return state.Number(p.Number)
}

func (e exporter) tile(c tiled.Cell, l *layer) state.Value {
	file := e.m.file
	t := file.Tile(c)
	members := []member{
		whole("number", c.GID()), text("tileset", e.m.tilesetKeys[file.TilesetOf(c)]), whole("id", file.LocalID(c)), text("class", t.Class),
		text("layer", l.key), flag("solid", e.m.solidityOf(l, c) != hollow), e.properties(t.Properties),
	}
	for _, flip := range flips {
		members = append(members, flag(flip.key, c&flip.bit != 0))
	}
	return e.record(members...)
}

func (e exporter) info() state.Value {
	file, background := e.m.file, state.Value{}
	if c := file.Background; c.A > 0 {
		background = state.String(fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A))
	}
	layers := e.list(len(file.Layers), func(i int) state.Value {
		l := file.Layers[i]
		return e.record(text("name", e.m.keys[l]), text("kind", string(l.Kind)), text("class", l.Class), flag("visible", l.Visible),
			number("z", e.m.depths[i]), e.properties(l.Properties))
	})
	return e.record(
		text("path", e.m.path), text("class", file.Class),
		whole("left", file.Bounds.Min.X), whole("top", -file.Bounds.Min.Y), whole("width", file.Bounds.Dx()), whole("height", file.Bounds.Dy()),
		number("tile_width", file.CellSize.X), number("tile_height", file.CellSize.Y),
		member{"background", background}, member{"layers", layers}, e.properties(file.Properties),
	)
}

func (e exporter) object(o object) state.Value {
	x, y := e.m.inWorld(o.layer, o.Centre())
	low, high := o.Box()
	size := e.m.sizeOf(o.Object, low, high)
	members := []member{
		whole("id", o.ID), text("name", o.Name), text("class", o.Class), text("layer", e.m.keys[o.layer]), text("shape", string(o.Shape)),
		number("x", x), number("y", y), number("width", size.X), number("height", size.Y), number("rotation", float64(o.Rotation*(-math.Pi/180))),
		flag("visible", o.Visible), e.properties(o.Properties),
	}
	switch o.Shape {
	case tiled.Label:
		members = append(members, text("text", o.Text))
	case tiled.Polygon, tiled.Polyline:
		e.call.Charge(4 * len(o.Points))
		members = append(members, member{"points", e.list(len(o.Points), func(i int) state.Value {
			x, y := e.m.inWorld(o.layer, o.Place(o.Points[i]))
			return args.Vector(e.call.Scratch, x, y).Value()
		})})
	}
	return e.record(members...)
}
