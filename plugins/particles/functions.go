package particles

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/systems/geom"
)

const (
	burstName = "particles.burst"
	// burstCost prices a call in instructions. The spawning comes later, and maxParticles bounds it.
	burstCost = 50
)

func (p *Plugin) burstFunction() framework.Function {
	return framework.Function{
		Name: burstName, Run: p.burst, Cost: burstCost, Doc: "Shows a burst of particles at an entity or a point.",
		Params: []framework.Param{
			{Name: "effect", Type: "string", Choices: p.names}, {Name: "at", Type: "tnx.Entity|{ x?: number, y?: number, z?: number }"},
			{Name: "opts", Type: "table", Optional: true},
		},
		Options: []framework.Param{{Name: "count", Type: "integer", Optional: true}, {Name: "direction", Type: "table", Optional: true}},
	}
}

func (p *Plugin) burst(c framework.Call) (state.Value, error) {
	if c.ReadOnly || c.App.Tick() < 0 {
		return state.Value{}, diag.Errorf(diag.Pos{}, "tnx.%s cannot be called from draw, or while scripts are loading", burstName).WithHint("call it from a hook such as update")
	}
	o := args.ReadOptions(c.Arg(2), `tnx.particles.burst("sparks", { x = 1, y = 2 }, { count = 50 })`, "count", "direction")
	if c.Arg(0).Kind() != state.KindString {
		o.Fail("the effect must be a string, not %s", args.Describe(c.Arg(0)))
		return state.Value{}, o.Err()
	}
	e, err := p.find(c.Arg(0).Text(), c.Mod)
	if err != nil {
		return state.Value{}, err
	}
	b := burst{effect: e, origin: readOrigin(c, o, e), count: int(o.Whole("count", float64(e.count), 0, maxParticles))}
	if d := o.Vector("direction"); d != [3]float64{} {
		b.origin.along = geom.Vec{X: d[0], Y: d[1], Z: d[2]}
	}
	if o.Err() == nil {
		p.bursts.add(b, c.Cosmetic)
	}
	return state.Value{}, o.Err()
}

func readOrigin(c framework.Call, o *args.Options, of *effect) origin {
	v := c.Arg(1)
	if v.Kind() != state.KindEntity {
		at, ok := args.ReadVector(v.Table())
		if !ok {
			o.Fail("the place must be an entity, or a table of finite x, y and z")
		}
		return origin{geom.Vec{X: at[0], Y: at[1], Z: at[2]}.Add(of.offset), of.direction}
	}
	e, ok := c.App.Store().Lookup(v.Entity())
	if !ok {
		o.Report(diag.Errorf(diag.Pos{}, "the entity has been destroyed").WithHint("ask for the burst in its on_destroy"))
		return origin{}
	}
	pl := placeOf(c.App, c.App.Definition(e.Type()))
	from, placed := pl.origin(e, of)
	if !placed {
		o.Report(diag.Errorf(diag.Pos{}, "the entity has no position").WithHint(placeHint))
	}
	return from
}
