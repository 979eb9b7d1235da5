package physics

import (
	"math"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/systems/geom"
)

// queryCost prices a search in instructions, and pieceCost each piece of a shape that it has looked at.
const queryCost, pieceCost = 100, 8

func (p *Plugin) functions() []framework.Function {
	const filter = "mask?: number, ignore?: tnx.Entity, triggers?: boolean }"
	return []framework.Function{{
		Name: "physics.raycast", Run: p.scriptRaycast, Cost: queryCost, Purity: framework.Pure, Doc: "Returns the first body that a ray enters, or nil.",
		Params:  []framework.Param{{Name: "ray", Type: "{ origin: table, dir: table, distance?: number, " + filter}},
		Returns: "{ entity: tnx.AnyEntity, distance: number, point: " + vectorType + ", normal: " + vectorType + " }?",
	}, {
		Name: "physics.overlap", Run: p.scriptOverlap, Cost: queryCost, Purity: framework.Pure, Doc: "Returns the bodies that reach into a sphere, the nearest first.",
		Params:  []framework.Param{{Name: "sphere", Type: "{ x?: number, y?: number, z?: number, radius: number, " + filter}},
		Returns: "tnx.AnyEntity[]",
	}}
}

func readFilter(o *args.Options, triggers bool) Filter {
	mask := uint32(o.Whole("mask", math.MaxUint32, 0, math.MaxUint32))
	return Filter{SkipLayers: ^mask, Ignore: o.Entity("ignore"), SkipTriggers: !o.Bool("triggers", triggers)}
}

func readPath(o *args.Options) (dir geom.Vec, distance float64) {
	o.Require("dir")
	dir, distance = vec(o.Vector("dir")), o.Number("distance", math.Inf(1), 0, math.Inf(1))
	if dir.Dot(dir) == 0 {
		o.Fail("dir has no length")
	}
	return dir, distance
}

func vec(parts [3]float64) geom.Vec { return geom.Vec{X: parts[0], Y: parts[1], Z: parts[2]} }

func (p *Plugin) scriptRaycast(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(0), "tnx.physics.raycast{ origin = { x = 0, y = 5, z = 0 }, dir = { y = -1 }, distance = 10 }",
		"origin", "dir", "distance", "mask", "ignore", "triggers")
	o.Require("origin", "dir")
	origin := vec(o.Vector("origin"))
	dir, distance := readPath(o)
	f := readFilter(o, false)
	if o.Err() != nil {
		return state.Value{}, o.Err()
	}
	p.work = 0
	hit, ok := p.Raycast(origin, dir, distance, f)
	c.Charge(pieceCost * p.work)
	if !ok {
		return state.Value{}, nil
	}
	result := pointAndNormal(c.Scratch, hit.Point, hit.Normal)
	result.Set(state.String("entity"), state.Entity(hit.Entity))
	result.Set(state.String("distance"), state.Number(hit.Distance))
	return result.Value(), nil
}

func (p *Plugin) scriptOverlap(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(0), "tnx.physics.overlap{ x = 0, y = 1, z = 0, radius = 5 }", "x", "y", "z", "radius", "mask", "ignore", "triggers")
	o.Require("radius")
	centre := geom.Vec{X: o.Coordinate("x"), Y: o.Coordinate("y"), Z: o.Coordinate("z")}
	radius, f := o.Number("radius", 0, 0, math.Inf(1)), readFilter(o, true)
	if o.Err() != nil {
		return state.Value{}, o.Err()
	}
	p.work = 0
	p.found = p.Overlap(p.found[:0], centre, radius, f)
	c.Charge(pieceCost * p.work)
	return c.Scratch.NewList(len(p.found), func(i int) state.Value { return state.Entity(p.found[i]) }).Value(), nil
}
