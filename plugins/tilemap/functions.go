package tilemap

import (
	"maps"
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/tilemap/internal/tiled"
)

// setCost prices a change in instructions, for its history and for what it wakes.
const setCost = 30

func (p *Plugin) functions() []framework.Function {
	x, y := framework.Param{Name: "x", Type: "number"}, framework.Param{Name: "y", Type: "number"}
	layer := framework.Param{Name: "layer", Type: "string", Choices: func(*schema.Mod) []string { return p.names(layerNames) }}
	anyLayer := layer
	anyLayer.Optional = true
	functions := []framework.Function{{
		Name: "map.get", Run: p.get, Params: []framework.Param{x, y, anyLayer}, Returns: "integer?",
		Doc: "Returns the number of the tile at a point of the world, or nil. With no layer, it is the frontmost.",
	}, {
		Name: "map.tile", Run: p.tile, Direct: true, Params: []framework.Param{x, y, anyLayer}, Returns: tileType + "?",
		Doc: "Describes the tile at a point of the world, or returns nil. With no layer, it is the frontmost.",
	}, {
		Name: "map.solid", Run: p.solid, Params: []framework.Param{x, y}, Returns: "boolean",
		Doc: "Returns whether the cell at a point of the world has a solid tile.",
	}, {
		Name: "map.property", Run: p.property, Direct: true, Params: []framework.Param{x, y, {Name: "name", Type: "string"}, anyLayer}, Returns: "any",
		Doc: "Returns a property of the frontmost tile at a point of the world that has it, or nil.",
	}, {
		Name: "map.set", Run: p.setTile, Cost: setCost, Params: []framework.Param{x, y, layer, {Name: "tile", Type: "integer|string|table|nil"}},
		Doc: "Changes the tile at a point of the world, to a number, a class or a table as tnx.map.tile returns. Nil erases it.",
	}, {
		Name: "map.info", Run: p.info, Direct: true, Returns: infoType + "?",
		Doc: "Describes the scene's map and its layers, or returns nil if it has none.",
	}, {
		Name: "map.objects", Run: p.objects, Direct: true, Params: []framework.Param{{Name: "name", Type: "string", Optional: true}}, Returns: objectType + "[]",
		Doc: "Returns the map's objects: all of them, or those whose name, class or layer is the one given.",
	}, {
		Name: "map.object", Run: p.object, Direct: true, Params: []framework.Param{{Name: "id", Type: "number|string"}}, Returns: objectType + "?",
		Doc: "Returns the map's object with an id, or the first with a name, or nil.",
	}}
	for i := range functions {
		functions[i].Purity = framework.Pure
	}
	return functions
}

func fault(hint, format string, values ...any) error {
	return diag.Errorf(diag.Pos{}, format, values...).WithHint(hint)
}

// mapFor returns the scene's map for a script, or nil.
func (p *Plugin) mapFor(function string) (*Map, error) {
	if p.app == nil || !p.fresh && p.app.Tick() < 0 {
		return nil, fault("call it from a hook, such as the main script's on_start", "tnx.%s cannot be called while scripts are loading", function)
	}
	return p.current(), nil
}

// A spot is a point of the map, and the layers in which a script has asked about it. With no map it has none.
type spot struct {
	m      *Map
	point  tiled.Vector
	layers []*layer
}

// readSpot reads x, y and the name of a layer, which may be nil.
func (p *Plugin) readSpot(function string, c *framework.Call, name state.Value) (s spot, err error) {
	x, y := c.Arg(0), c.Arg(1)
	s.point = tiled.Vector{X: x.Number(), Y: -y.Number()}
	if x.Kind() != state.KindNumber || y.Kind() != state.KindNumber || math.IsNaN(s.point.X) || math.IsNaN(s.point.Y) {
		return s, fault("give it a point of the world, such as self.Transform.PosX, self.Transform.PosY",
			"the x and y of tnx.%s must be numbers, not %s and %s", function, args.Describe(x), args.Describe(y))
	}
	s.m, err = p.mapFor(function)
	if s.m == nil {
		return s, err
	}
	s.layers = s.m.layers
	if name.Kind() != state.KindNil {
		l := s.m.named[name.Text()]
		if l == nil || name.Kind() != state.KindString {
			return s, fault(diag.Suggest(name.Text(), slices.Sorted(maps.Keys(s.m.named))), "the map %s has no tile layer %s", s.m.path, args.Describe(name))
		}
		s.layers = s.layers[l.index:][:1]
	}
	const layersPerInstruction = 4
	if len(s.layers) > 4*layersPerInstruction {
		c.Charge(len(s.layers) / layersPerInstruction)
	}
	return s, nil
}

// front returns the frontmost tile, or 0.
func (s *spot) front() (tiled.Cell, *layer) {
	for _, l := range s.layers {
		if cell := l.at(s.point); cell != 0 {
			return cell, l
		}
	}
	return 0, nil
}

func (p *Plugin) get(c framework.Call) (state.Value, error) {
	s, err := p.readSpot("map.get", &c, c.Arg(2))
	if cell, _ := s.front(); cell != 0 {
		return state.Number(float64(cell.GID())), err
	}
	return state.Value{}, err
}

func (p *Plugin) tile(c framework.Call) (state.Value, error) {
	s, err := p.readSpot("map.tile", &c, c.Arg(2))
	if cell, l := s.front(); cell != 0 && err == nil {
		return exporter{&c, s.m}.tile(cell, l), nil
	}
	return state.Value{}, err
}

func (p *Plugin) solid(c framework.Call) (state.Value, error) {
	s, err := p.readSpot("map.solid", &c, state.Value{})
	return state.Bool(s.m != nil && s.m.solidAt(s.point)), err
}

func (p *Plugin) property(c framework.Call) (state.Value, error) {
	s, err := p.readSpot("map.property", &c, c.Arg(3))
	name := c.Arg(2)
	if err == nil && name.Kind() != state.KindString {
		err = fault(`for example: tnx.map.property(x, y, "cost")`, "the name of a property must be a string, not %s", args.Describe(name))
	}
	if err != nil || s.m == nil {
		return state.Value{}, err
	}
	return exporter{&c, s.m}.value(s.m.propertyAt(s.layers, s.point, name.Text())), nil
}

func (p *Plugin) info(c framework.Call) (state.Value, error) {
	m, err := p.mapFor("map.info")
	if m == nil {
		return state.Value{}, err
	}
	return exporter{&c, m}.info(), nil
}

func (p *Plugin) objects(c framework.Call) (state.Value, error) {
	m, err := p.mapFor("map.objects")
	var found []object
	switch name := c.Arg(0); {
	case name.Kind() != state.KindNil && name.Kind() != state.KindString:
		err = fault(`for example: tnx.map.objects("Exit")`, "tnx.map.objects takes a name, a class or a layer, not %s", args.Describe(name))
	case m == nil:
	case name.Kind() == state.KindNil:
		found = m.objects.all
	default:
		found = m.objects.called[name.Text()]
	}
	e := exporter{&c, m}
	return e.list(len(found), func(i int) state.Value { return e.object(found[i]) }), err
}

func (p *Plugin) object(c framework.Call) (state.Value, error) {
	m, err := p.mapFor("map.object")
	var found object
	switch key := c.Arg(0); {
	case key.Kind() != state.KindNumber && key.Kind() != state.KindString:
		err = fault(`for example: tnx.map.object("start")`, "tnx.map.object takes an id or a name, not %s", args.Describe(key))
	case m == nil:
	case key.Kind() == state.KindNumber:
		found = m.objects.find(key.Number())
	default:
		found = m.objects.byName[key.Text()]
	}
	if found.Object == nil {
		return state.Value{}, err
	}
	return exporter{&c, m}.object(found), nil
}
