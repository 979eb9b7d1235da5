package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// queryCost prices a search in instructions.
const queryCost = 100

func (w *world) functions() []framework.Function {
	const filter = "mask?: number, ignore?: tnx.Entity, triggers?: boolean }"
	return []framework.Function{{
		Name: "physics.raycast", Run: w.raycast, Cost: queryCost, Purity: framework.Pure, Doc: "Returns the first body that a ray enters, or nil.",
		Params:  []framework.Param{{Name: "ray", Type: "{ origin: table, dir: table, distance?: number, " + filter}},
		Returns: "{ entity: tnx.AnyEntity, distance: number, point: " + vectorType + ", normal: " + vectorType + " }?",
	}, {
		Name: "physics.overlap", Run: w.overlap, Cost: queryCost, Purity: framework.Pure, Doc: "Returns the bodies that reach into a sphere, the nearest first.",
		Params:  []framework.Param{{Name: "sphere", Type: "{ x?: number, y?: number, z?: number, radius: number, " + filter}},
		Returns: "tnx.AnyEntity[]",
	}}
}

// A filter says which bodies a query can find.
type filter struct {
	mask     uint32
	ignore   storage.Handle
	triggers bool
}

func readFilter(o *args.Options, triggers bool) filter {
	return filter{uint32(o.Whole("mask", math.MaxUint32, 0, math.MaxUint32)), o.Entity("ignore"), o.Bool("triggers", triggers)}
}

func (f filter) passes(b *body) bool {
	return b.layer&f.mask != 0 && b.handle != f.ignore && (f.triggers || !b.trigger)
}

func vec(parts [3]float64) geom.Vec { return geom.Vec{X: parts[0], Y: parts[1], Z: parts[2]} }

func (w *world) raycast(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(0), "tnx.physics.raycast{ origin = { x = 0, y = 5, z = 0 }, dir = { y = -1 }, distance = 10 }",
		"origin", "dir", "distance", "mask", "ignore", "triggers")
	o.Require("origin", "dir")
	origin, dir := vec(o.Vector("origin")), vec(o.Vector("dir")).Unit()
	limit, f := o.Number("distance", math.Inf(1), 0, math.Inf(1)), readFilter(o, false)
	if dir == (geom.Vec{}) {
		o.Fail("dir has no length")
	}
	if o.Err() != nil {
		return state.Value{}, o.Err()
	}
	w.gather()
	var hit *body
	var normal geom.Vec
	visit := func(found *proxy) float64 {
		if b := found.body; f.passes(b) {
			if d, n, ok := b.Cast(origin, dir); ok && d <= limit && (hit == nil || d < limit || b.handle < hit.handle) {
				hit, limit, normal = b, d, n
			}
		}
		return limit
	}
	for _, g := range w.groves {
		if g.layers&f.mask != 0 {
			g.Cast(origin, dir, limit, visit)
		}
	}
	if hit == nil {
		return state.Value{}, nil
	}
	result := place(c.Scratch, origin.Along(dir, limit), normal)
	result.Set(state.String("entity"), state.Entity(hit.handle))
	result.Set(state.String("distance"), state.Number(limit))
	return result.Value(), nil
}

func (w *world) overlap(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(0), "tnx.physics.overlap{ x = 0, y = 1, z = 0, radius = 5 }", "x", "y", "z", "radius", "mask", "ignore", "triggers")
	o.Require("radius")
	centre := geom.Vec{X: o.Coordinate("x"), Y: o.Coordinate("y"), Z: o.Coordinate("z")}
	radius, f := o.Number("radius", 0, 0, math.Inf(1)), readFilter(o, true)
	if o.Err() != nil {
		return state.Value{}, o.Err()
	}
	w.gather()
	type hit struct {
		distance float64
		handle   storage.Handle
	}
	var hits []hit
	bounds := geom.Around(centre, geom.Splat(radius))
	w.search(&bounds, f.mask, func(nature) bool { return true })
	for _, found := range w.found {
		b := found.body
		if distance, _ := b.Distance(centre, geom.Splat(1)); distance <= radius && f.passes(b) {
			hits = append(hits, hit{max(distance, 0), b.handle})
		}
	}
	slices.SortFunc(hits, func(a, b hit) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.handle, b.handle))
	})
	list := c.Scratch.NewTable()
	for i, h := range hits {
		list.Set(state.Number(float64(i+1)), state.Entity(h.handle))
	}
	return list.Value(), nil
}
