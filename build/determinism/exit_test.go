package determinism

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/wide"
)

var track = fstest.MapFS{"track/mod.toml": {Data: []byte(`
	mod.name = "track"
	engine.temporal_frames = 12
	entity.Runner = { components = ["CTransform"], entities_per_chunk = 8 }
	spawn = [{ entity = "Runner", count = 160 }]
`)}}

// A race is a hook in which runners advance at a pace that is kept in state. One that
// crosses the line exits, and then looks at another, pushes it, or changes the pace.
type race struct {
	line    float64
	app     *framework.App
	state   *state.Table
	x, y    *storage.Row
	runner  *storage.Type
	runners []*storage.Chunk
	sweep   *wide.Sweep
}

func (*race) Name() string { return "race" }

func (r *race) Build(registry *framework.Registry) error {
	registry.OnLoad(func(app *framework.App) error {
		runner, err := app.Game().Mods[0].Entity("Runner")
		if err != nil {
			return err
		}
		r.runner = app.Type(runner)
		position := app.Position(runner)
		r.app, r.state, r.x, r.y = app, app.State("race", false), position[0], position[1]

		b := wide.NewBuilder(app.Type(runner))
		b.Store(r.x, b.Binary(wide.Add, b.Load(r.x), b.Input(0)), b.Truth(true))
		b.Exit(b.Less(b.Const(r.line), b.Load(r.x)))
		r.sweep = b.Finish().NewSweep(app.Store(), app.Executor(), app.Seed(), wide.Caller{
			Inputs: func() []float64 { return []float64{r.pace()} },
			Scalar: r.advance,
		})
		walk := func(*framework.App) error { return r.sweep.Walk() }
		registry.System(framework.System{Name: "first leg", Phase: framework.PrePhysics, Run: walk})
		registry.System(framework.System{Name: "second leg", Phase: framework.Update, Run: walk})
		return nil
	})
	return nil
}

func (r *race) pace() float64 { return 1 + r.state.Get(state.String("boost")).Number() }

func (r *race) advance(e storage.Entity) error {
	x := e.Get(r.x) + r.pace()
	if x <= r.line {
		return e.Set(r.x, x)
	}
	dice := rand.New(rand.NewPCG(uint64(e.Handle()), uint64(r.app.Tick())))
	other := r.runners[dice.IntN(len(r.runners))].Entity(dice.IntN(8))
	err := errors.Join(e.Set(r.x, 0), e.Set(r.y, other.Get(r.x)))
	switch dice.IntN(4) {
	case 0:
		r.state.Set(state.String("boost"), state.Number(float64(dice.IntN(3))))
	case 1:
		return errors.Join(err, other.Set(r.x, other.Get(r.x)/2))
	}
	return err
}

func startRace(t *testing.T, line float64) (world, *race) {
	r := &race{line: line}
	w := open(t, framework.Options{Mods: []string{"track"}, Bundled: track, Plugins: []framework.Plugin{r}})
	for c := range r.runner.Chunks() {
		r.runners = append(r.runners, c)
	}
	for i, e := range w.entities("Runner") {
		must(t, e.Set(r.x, float64(i*7919%2000)))
	}
	for range 12 {
		must(t, w.Step())
	}
	return w, r
}

func TestBlastRadiusWithExitsEqualsFullResimulation(t *testing.T) {
	const line = 2000
	partial, partialRace := startRace(t, line)
	full, fullRace := startRace(t, line)
	runners, field := full.entities("Runner"), full.field("Transform.PosX")
	r := rand.New(rand.NewPCG(1, 2))
	for round := range 600 {
		tick, e := full.Tick()-storage.Tick(r.IntN(8)), runners[r.IntN(len(runners))]
		value := schema.Value{Number: float64(r.IntN(line))}
		switch round % 3 {
		case 0: // Make an exit that the first run did not have.
			value.Number = float64(line - r.IntN(6))
		case 1: // Undo the latest that it had.
			e = slices.MinFunc(runners, func(a, b storage.Entity) int { return cmp.Compare(a.Get(fullRace.x), b.Get(fullRace.x)) })
		}
		h := e.Handle()
		must(t, errors.Join(partial.Correct(tick, h, field, value), full.Correct(tick, h, field, value)))
		must(t, errors.Join(partial.Resimulate(), full.Redo(full.Tick())))
		partial.requireSame(full, fmt.Sprintf("round %d: the blast radius differs from a full resimulation", round))
		must(t, errors.Join(partial.Step(), full.Step()))
	}
	if some, all := partialRace.sweep.Counts, fullRace.sweep.Counts; some.Scalar == 0 || some.Chunks > all.Chunks*3/4 {
		t.Errorf("the blast radius did %+v, and full resimulation %+v", some, all)
	}
}

func TestAnExitThatIsNotTakenKeepsTheBlastRadius(t *testing.T) {
	w, r := startRace(t, 1e6)
	const ticks, legs = 5, 2
	before := r.sweep.Counts.Chunks
	must(t, w.Correct(w.Tick()-ticks, w.entities("Runner")[50].Handle(), w.field("Transform.PosX"), schema.Value{Number: 1}))
	must(t, w.Resimulate())
	if swept := r.sweep.Counts.Chunks - before; swept != ticks*legs {
		t.Errorf("correcting one entity swept %d chunks, want %d", swept, ticks*legs)
	}
}
