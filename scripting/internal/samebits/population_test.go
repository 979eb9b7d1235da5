package samebits

import (
	"math"
	"math/rand/v2"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

var (
	// Zeros, ties in either format, and the neighbours of the generator's thresholds.
	delicateValues = []float64{
		0, math.Copysign(0, -1), 1, -1, 2, 3, 0.5, -0.25, 0.1, -0.3, 0.99999, 7.5, 100, 1.25,
		0x1p-16, -0x1p-16, 0x3p-16, 0x1p-15, 0x1p-8, 0x1p-149, -0x3p-149, 0x1p-126, 0x1.000002p-120, 0x1.000002p0, 0x1.fffffep-1,
	}
	// A chunk with one of these may leave AVX2 for the twins, so not every world has them.
	extremeValues = []float64{
		32767.99998, -32768, 16777216, math.MaxInt32, math.MinInt32, math.MaxUint32, 0x1p99, math.MaxFloat32, -math.MaxFloat32,
	}
)

// A population is a plugin that spawns Things, and then spawns and destroys a few
// before the hooks of each phase.
type population struct {
	seed uint64
	// Of the count that are spawned at the start, about survivors are left.
	count, survivors int
	extreme          bool

	rng       *rand.Rand
	thing     *schema.Entity
	handles   []storage.Handle
	destroyed []storage.Handle
}

var hookPhases = []framework.Phase{framework.PrePhysics, framework.PostPhysics, framework.Update}

func (*population) Name() string { return "population" }

func (p *population) Build(r *framework.Registry) error {
	p.rng = rand.New(rand.NewPCG(p.seed, 1))
	r.OnStart(p.start)
	r.OnDestroy(func(e storage.Entity) error {
		p.destroyed = append(p.destroyed, e.Handle())
		return nil
	})
	for _, phase := range hookPhases {
		r.System(framework.System{Name: "churn:" + phase.String(), Phase: phase, Run: p.churn})
	}
	return nil
}

func (p *population) start(app *framework.App) (err error) {
	p.thing, err = app.Game().Mods[0].Entity("Thing")
	if err != nil {
		return err
	}
	for range p.count {
		if err := p.spawn(app, p.rng.IntN(p.count) < p.survivors); err != nil {
			return err
		}
	}
	return nil
}

func (p *population) churn(app *framework.App) error {
	if len(p.handles) == 0 || p.rng.IntN(3) > 0 {
		return nil
	}
	// A long run empties whole groups of lanes, whose fields must survive until the commit.
	from := p.rng.IntN(len(p.handles))
	for _, h := range p.handles[from:min(from+[]int{1, 1, 3, 70}[p.rng.IntN(4)], from+len(p.handles)/2, len(p.handles))] {
		if e, ok := app.Store().Lookup(h); ok {
			app.Store().Destroy(e)
		}
	}
	for range p.rng.IntN(12) {
		if err := p.spawn(app, true); err != nil {
			return err
		}
	}
	return nil
}

func (p *population) spawn(app *framework.App, survives bool) error {
	e, err := app.Spawn(p.thing, nil)
	if err != nil {
		return err
	}
	if !survives {
		app.Store().Destroy(e)
		return nil
	}
	p.handles = append(p.handles, e.Handle())
	for _, row := range rows(app, p.thing) {
		if err := e.Init(row, p.value(app.Store(), row.Kind())); err != nil {
			return err
		}
	}
	return nil
}

func (p *population) value(store *storage.Store, kind storage.Kind) float64 {
	v := p.rng.NormFloat64() * 4
	if roll := p.rng.IntN(24); roll < 10 {
		v = delicateValues[p.rng.IntN(len(delicateValues))]
	} else if roll == 10 && p.extreme {
		v = extremeValues[p.rng.IntN(len(extremeValues))]
	}
	switch kind {
	case storage.KindInt, storage.KindUint:
		return math.Floor(v)
	case storage.KindBool:
		return float64(p.rng.IntN(2))
	case storage.KindEnum:
		return float64(p.rng.IntN(3))
	case storage.KindName:
		return float64(store.Intern([]string{"", "red", "oak", "elm"}[p.rng.IntN(4)]))
	case storage.KindEntity:
		return float64([]storage.Handle{0, p.handles[0], p.handles[len(p.handles)-1], p.handles[p.rng.IntN(len(p.handles))]}[p.rng.IntN(4)])
	}
	return v
}

func rows(app *framework.App, e *schema.Entity) []*storage.Row {
	var all []*storage.Row
	for _, c := range e.Components {
		for _, f := range c.Fields {
			all = append(all, app.Type(e).Row(framework.FieldID(f)))
		}
	}
	return all
}
