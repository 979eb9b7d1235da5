package render

import (
	"cmp"
	"math"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/systems/geom"
)

// farthest bounds the numbers of a follower.
const farthest = 1e9

// The keys of bounds, low and then high for each axis.
var boundKeys = []string{"left", "right", "bottom", "top", "back", "front"}

// setBounds takes a function that returns each key's value, or its fallback. It reports whether they are in order.
func (f *follower) setBounds(read func(key string, fallback float64) float64) bool {
	var sides [6]float64
	for i, key := range boundKeys {
		sides[i] = read(key, math.Inf(i%2*2-1))
	}
	f.low, f.high = geom.Vec{X: sides[0], Y: sides[2], Z: sides[4]}, geom.Vec{X: sides[1], Y: sides[3], Z: sides[5]}
	f.inMap = false
	return f.low.Min(f.high) == f.low
}

// boundByMap takes bounds that are given as a word.
func (f *follower) boundByMap(word string, game *schema.Game) error {
	f.inMap = true
	switch {
	case word != "map":
		return diag.Errorf(diag.Pos{}, `bounds must be "map" or a table, not %.40q`, word).WithHint("a table has any of " + strings.Join(boundKeys, ", "))
	case len(game.Maps) == 0:
		return diag.Errorf(diag.Pos{}, `bounds is "map", and the game has no map`).WithHint(`load one with a [[spawn]] that has map = "level.tmx"`)
	}
	return nil
}

const boundsOrder = "bounds must have left below right, bottom below top, and back below front"

func (f *follower) numbers() []cameraNumber {
	return []cameraNumber{{"smoothing", &f.smoothing, 0, 1000}, {"distance", &f.distance, 0, farthest}, {"pixels_per_unit", &f.pixelsPerUnit, 0, 1e6}}
}

func (p *Plugin) followFunction() framework.Function {
	option := func(name, kind string) framework.Param {
		return framework.Param{Name: name, Type: kind, Optional: true}
	}
	const vector = "{ x?: number, y?: number, z?: number }"
	return framework.Function{
		Name: "camera.follow", Run: p.follow, Cost: hudCost,
		Doc:    "Makes the view follow an entity, or with nil stop. Options that are left out stay as they were.",
		Params: []framework.Param{option("entity", "tnx.Entity"), option("opts", "table")},
		Options: []framework.Param{
			option("dead_zone", vector), option("offset", vector), option("smoothing", "number"), option("distance", "number"),
			option("bounds", `"map"|{ left?: number, right?: number, bottom?: number, top?: number, back?: number, front?: number }`),
			option("pixels_per_unit", "number"), option("cut", "boolean"),
		},
	}
}

func (p *Plugin) follow(c framework.Call) (state.Value, error) {
	const example = "tnx.camera.follow(hero, { dead_zone = { x = 2, y = 1 }, bounds = { left = 0, right = 64 } })"
	o := args.ReadOptions(c.Arg(1), example, "dead_zone", "offset", "smoothing", "distance", "bounds", "pixels_per_unit", "cut")
	f := p.rig.follower
	f.placed = !o.Bool("cut", false) && f.placed
	f.target, f.types = c.Arg(0).Entity(), nil
	if v := c.Arg(0); v.Kind() != state.KindEntity && v.Kind() != state.KindNil {
		o.Fail("the camera follows an entity, not %s", args.Describe(v))
	} else if e, ok := c.App.Store().Lookup(f.target); ok {
		if _, placed := drawnAt(c.App, e); !placed {
			o.Report(diag.Errorf(diag.Pos{}, "the entity has no position to follow").WithHint("give its type CTransform"))
		}
	}
	for _, n := range f.numbers() {
		*n.value = o.Number(n.name, *n.value, n.lowest, n.highest)
	}
	vector := func(key string, was geom.Vec) geom.Vec {
		if o.Get(key).Kind() == state.KindNil {
			return was
		}
		v := o.Vector(key)
		return geom.Vec{X: v[0], Y: v[1], Z: v[2]}
	}
	f.offset, f.deadZone = vector("offset", f.offset), vector("dead_zone", f.deadZone).Abs()
	if err := cmp.Or(o.Err(), f.readBounds(o.Get("bounds"), c.App.Game(), example), checkMovable(c)); err != nil {
		return state.Value{}, err
	}
	if p.camera == nil && f.target != 0 {
		p.camera = &clientCamera{lens: defaultLens}
	}
	p.rig.follower = f
	return state.Value{}, nil
}

func (f *follower) readBounds(v state.Value, game *schema.Game, example string) error {
	switch v.Kind() {
	case state.KindNil:
		return nil
	case state.KindString:
		return f.boundByMap(v.Text(), game)
	case state.KindTable:
	default:
		return diag.Errorf(diag.Pos{}, `bounds must be "map" or a table, not %s`, args.Describe(v)).WithHint("for example: " + example)
	}
	o := args.ReadOptions(v, example, boundKeys...)
	if !f.setBounds(func(key string, fallback float64) float64 { return o.Number(key, fallback, -farthest, farthest) }) {
		o.Fail(boundsOrder)
	}
	return o.Err()
}

func checkMovable(c framework.Call) error {
	switch {
	case c.ReadOnly:
		return diag.Errorf(diag.Pos{}, "the camera cannot be changed from draw").WithHint("do it in the client script's update")
	case c.App.Tick() < 0:
		return diag.Errorf(diag.Pos{}, "the camera cannot be changed while scripts are loading").WithHint("do it in a hook, such as update")
	}
	return nil
}
