package physics

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

var (
	shapeKeys        = []string{"origin", "radius", "height", "size", "rotation", "mask", "ignore", "triggers", "one_way"}
	castKeys         = slices.Concat(shapeKeys, []string{"dir", "distance"})
	quaternionFields = [...]string{"x", "y", "z", "w"}
)

func (p *Plugin) castFunctions() []framework.Function {
	const (
		options = "origin: table, radius?: number, height?: number, size?: table, rotation?: table, mask?: number, ignore?: tnx.Entity, triggers?: boolean, one_way?: boolean"
		found   = "entity: tnx.AnyEntity, point: " + vectorType + ", normal: " + vectorType + ", one_way: boolean"
	)
	return []framework.Function{{
		Name: "physics.cast", Run: p.scriptCast, Cost: 2 * queryCost, Purity: framework.Pure, Direct: true,
		Doc:     "Moves a sphere (radius), a capsule (radius and height) or a box (size) along a line. Returns the first body that stops it, or nil.",
		Params:  []framework.Param{{Name: "cast", Type: "{ dir: table, distance?: number, " + options + " }"}},
		Returns: "{ distance: number, face: " + vectorType + ", " + found + " }?",
	}, {
		Name: "physics.penetrations", Run: p.scriptPenetrations, Cost: 2 * queryCost, Purity: framework.Pure, Direct: true,
		Doc:     "Returns how a sphere (radius), a capsule (radius and height) or a box (size) overlaps bodies, the deepest first.",
		Params:  []framework.Param{{Name: "shape", Type: "{ " + options + " }"}},
		Returns: "{ depth: number, " + found + " }[]",
	}, {
		Name: "physics.velocity_at", Run: p.scriptVelocityAt, Cost: queryCost / 4, Purity: framework.Pure,
		Doc:     "Returns the velocity of the point of a body that is at a place in the world.",
		Params:  []framework.Param{{Name: "body", Type: "tnx.Entity"}, {Name: "point", Type: "table"}},
		Returns: vectorType,
	}}
}

// readShape tells the kind by which sizes are given.
func readShape(o *args.Options) (Shape, Filter) {
	o.Require("origin")
	s := Shape{Kind: Sphere, Centre: vec(o.Vector("origin")), Rotation: readRotation(o)}
	given := func(key string) bool { return o.Get(key).Kind() != state.KindNil }
	radius := o.Number("radius", 0, 0, math.MaxFloat32)
	s.Half = geom.Splat(radius)
	switch {
	case given("size") == given("radius") || given("size") && given("height"):
		o.Fail("give radius for a sphere, radius and height for a capsule, or size for a box")
	case given("size"):
		s.Kind, s.Half = Box, vec(o.Vector("size")).Scale(0.5)
	case given("height"):
		s.Kind, s.Half.Y = Capsule, o.Number("height", 0, 0, math.MaxFloat32)/2
		if s.Half.Y < radius {
			o.Fail("height is the whole capsule's, so it must be at least twice the radius")
		}
	}
	if min(s.Half.X, s.Half.Y, s.Half.Z) <= 0 {
		o.Fail("the radius, or each of x, y and z in size, must be more than 0")
	}
	f := readFilter(o, false)
	f.SkipOneWay = !o.Bool("one_way", true)
	return s, f
}

// readRotation reads a quaternion, by names or as a list.
func readRotation(o *args.Options) geom.Quat {
	v := o.Get("rotation")
	if v.Kind() == state.KindNil {
		return geom.Quat{}
	}
	var parts [4]float64
	given := 0
	for i := 0; i < len(parts) && v.Kind() == state.KindTable; i++ {
		for _, key := range [...]state.Value{state.String(quaternionFields[i]), state.Number(float64(i + 1))} {
			if part := v.Table().Get(key); part.Kind() != state.KindNil {
				parts[i], given = o.Finite("rotation."+quaternionFields[i], part), given+1
			}
		}
	}
	if given != len(parts) {
		o.Fail("rotation must be a quaternion, { x =, y =, z =, w = }")
	}
	return geom.Quat{V: vec([3]float64(parts[:])), W: parts[3]}
}

func (p *Plugin) scriptCast(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(0), "tnx.physics.cast{ origin = { y = 5 }, radius = 0.4, height = 1.8, dir = { y = -1 }, distance = 10 }", castKeys...)
	s, f := readShape(o)
	dir, distance := readPath(o)
	if o.Err() != nil {
		return state.Value{}, o.Err()
	}
	p.work = 0
	hit, ok := p.Cast(s, dir, distance, f)
	c.Charge(pieceCost * p.work)
	if err := p.Err(); err != nil {
		return state.Value{}, err
	}
	if !ok {
		return state.Value{}, nil
	}
	result := surfaceTable(c.Scratch, hit.Entity, hit.Point, hit.Normal, hit.OneWay)
	result.Set(state.String("distance"), state.Number(hit.Distance))
	result.Set(state.String("face"), args.Vector(c.Scratch, hit.Face.X, hit.Face.Y, hit.Face.Z).Value())
	return result.Value(), nil
}

func surfaceTable(j *state.Journal, entity storage.Handle, point, normal geom.Vec, oneWay bool) *state.Table {
	t := pointAndNormal(j, point, normal)
	t.Set(state.String("entity"), state.Entity(entity))
	t.Set(state.String("one_way"), state.Bool(oneWay))
	return t
}

func (p *Plugin) scriptPenetrations(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(0), "tnx.physics.penetrations{ origin = { y = 1 }, size = { 1, 2, 1 } }", shapeKeys...)
	s, f := readShape(o)
	if o.Err() != nil {
		return state.Value{}, o.Err()
	}
	p.work = 0
	found := p.Penetrations(nil, s, geom.Vec{}, f)
	c.Charge(pieceCost*p.work + queryCost/4*len(found))
	if err := p.Err(); err != nil {
		return state.Value{}, err
	}
	return c.Scratch.NewList(len(found), func(i int) state.Value {
		t := surfaceTable(c.Scratch, found[i].Entity, found[i].Point, found[i].Normal, found[i].OneWay)
		t.Set(state.String("depth"), state.Number(found[i].Depth))
		return t.Value()
	}).Value(), nil
}

func (p *Plugin) scriptVelocityAt(c framework.Call) (state.Value, error) {
	point, ok := args.ReadVector(c.Arg(1).Table())
	if !ok || c.Arg(0).Kind() != state.KindEntity {
		return state.Value{}, diag.Errorf(diag.Pos{}, "the arguments must be an entity and a point, not %s and %s", args.Describe(c.Arg(0)), args.Describe(c.Arg(1))).
			WithHint("for example, tnx.physics.velocity_at(hit.entity, hit.point)")
	}
	v := p.VelocityAt(c.Arg(0).Entity(), vec(point))
	return args.Vector(c.Scratch, v.X, v.Y, v.Z).Value(), nil
}
