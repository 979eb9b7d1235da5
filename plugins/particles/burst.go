package particles

import (
	"math"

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

type burst struct {
	effect *effect
	origin origin
	count  int
	// scene is the count of scenes when it was asked for.
	scene int
}

// bursts holds them until their tick stands. The next new tick spawns them.
type bursts struct {
	simulated framework.Effects[burst]
	// cosmetic has those of the running tick that cosmetic code has asked for.
	cosmetic, due []burst
	scene         int
	// asked counts the particles of the running tick's bursts.
	asked int
}

func (q *bursts) attach(r *framework.Registry) {
	q.simulated.Show = func(b burst) {
		if len(q.due) < maxParticles { // More could not be shown, and a paused game takes none.
			q.due = append(q.due, b)
		}
	}
	q.simulated.Repeat, q.simulated.Retract = func(_, _ burst) {}, func(burst) {}
	q.simulated.Attach(r)
	r.OnPublish(func(*framework.App) error {
		for _, b := range q.cosmetic {
			q.simulated.Show(b)
		}
		q.cosmetic, q.asked = q.cosmetic[:0], 0
		return nil
	})
	r.OnRewind(func() { q.cosmetic, q.asked = q.cosmetic[:0], 0 })
	r.OnLoad(func(app *framework.App) error {
		r.OnSceneEnd(func() {
			if !app.Redoing() {
				q.scene++
			}
		})
		return nil
	})
}

// take returns those that are due in this scene. They are good until the tick ends.
func (q *bursts) take() []burst {
	kept := q.due[:0]
	for _, b := range q.due {
		if b.scene == q.scene {
			kept = append(kept, b)
		}
	}
	q.due = q.due[:0]
	return kept
}

// add keeps only what could be shown, since each burst is held for as long as its tick can be redone. The one
// that goes past the limit is kept, so that the pool warns of it.
func (q *bursts) add(b burst, isCosmetic bool) {
	if b.count == 0 || q.asked > maxParticles {
		return
	}
	b.scene, q.asked = q.scene, q.asked+b.count
	if isCosmetic {
		q.cosmetic = append(q.cosmetic, b)
		return
	}
	at := b.origin.at
	q.simulated.Add(uint64(b.effect.id), math.Float64bits(at.X)^math.Float64bits(at.Y)>>7^math.Float64bits(at.Z)>>14, b)
}

// Burst shows an effect at a point, from the next tick. Call it from a system of the simulation: however
// the tick is redone, the burst appears once.
func (p *Plugin) Burst(name string, at geom.Vec) error {
	e, err := p.find(name, nil)
	if err == nil {
		p.bursts.add(burst{effect: e, origin: origin{at.Add(e.offset), e.direction}, count: e.count}, false)
	}
	return err
}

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
