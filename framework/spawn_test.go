package framework_test

import (
	"math/rand/v2"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

const shells = `
[component.CGun.fields]
Kind = { type = "enum", values = ["arrow", "cannon"] }
Reload = "simfloat"
Target = "entity"

[entity.Shell]
components = ["CTransform", "CGun"]
`

// churn returns a game of 8,000 shells, in each tick of which some are replaced. They are
// the oldest, or else are picked at random and so are spread over every chunk.
func churn(t testing.TB, replaced int, oldest bool) *framework.App {
	var shell *schema.Entity
	var set []schema.Init
	living, random, next := make([]storage.Handle, 8000), rand.New(rand.NewPCG(1, 2)), 0
	replace := func(a *framework.App, i int) {
		if e, ok := a.Store().Lookup(living[i]); ok {
			a.Store().Destroy(e)
		}
		set[0].Number, set[0].Max = float64(i), float64(i)
		e, err := a.Spawn(shell, set)
		if err != nil {
			t.Fatal(err)
		}
		living[i] = e.Handle()
	}
	app := start(t, shells, func(r *framework.Registry) {
		r.System(framework.System{Name: "churn", Phase: framework.Update, Run: func(a *framework.App) error {
			for range replaced {
				next = (next + 1) % len(living)
				if !oldest {
					next = random.IntN(len(living))
				}
				replace(a, next)
			}
			return nil
		}})
	})
	shell, err := app.Game().Mods[0].Entity("Shell")
	must(t, err)
	transform, gun := shell.Components[0].Fields, shell.Components[1].Fields
	for _, field := range []*schema.Field{transform[0], transform[2], gun[0], gun[2]} {
		set = append(set, schema.Init{Field: field, Value: schema.Value{Number: 1}, Max: 1})
	}
	for i := range living {
		replace(app, i)
	}
	for range 200 {
		must(t, app.Step())
	}
	return app
}

func TestChurnAllocatesNothing(t *testing.T) {
	app := churn(t, 100, false)
	if allocs := testing.AllocsPerRun(50, func() { must(t, app.Step()) }); allocs > 0 {
		t.Errorf("a tick of 100 spawns and destroys makes %v allocations", allocs)
	}
}

func BenchmarkChurn(b *testing.B) {
	for _, c := range []struct {
		name     string
		replaced int
		oldest   bool
	}{{"200 oldest", 200, true}, {"200 anywhere", 200, false}, {"20 anywhere", 20, false}} {
		b.Run(c.name, func(b *testing.B) {
			app := churn(b, c.replaced, c.oldest)
			for b.Loop() {
				must(b, app.Step())
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*c.replaced), "ns/entity")
		})
	}
}
