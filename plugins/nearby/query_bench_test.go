package nearby

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// A workload is a crowd of which every member moves in each tick, and some make a call.
type workload struct {
	name            string
	entities, calls int
	size            [3]float64
	radius          float64
	nearest         bool
	// offset is how far along x a call is from the entity that makes it.
	offset float64
	// interleaved makes each entity call as soon as it has moved.
	interleaved bool
}

// BenchmarkQueries times a tick's calls, up to the making of their tables. A tick's first call
// counts as the update. Each figure is the best mean of a few ticks, which includes rebuilds.
func BenchmarkQueries(b *testing.B) {
	plane := func(side float64) [3]float64 { return [3]float64{side, 0, side} }
	for _, w := range []workload{
		{name: "flock", entities: 2000, calls: 2000, size: plane(130), radius: 5},
		{name: "dense flock", entities: 2000, calls: 2000, size: plane(50), radius: 5},
		{name: "flock in 3D", entities: 2000, calls: 2000, size: [3]float64{48, 48, 48}, radius: 5},
		{name: "move and call", entities: 2000, calls: 2000, size: plane(130), radius: 5, interleaved: true},
		{name: "move and call among many", entities: 50_000, calls: 50_000, size: plane(650), radius: 5, interleaved: true},
		{name: "towers", entities: 8000, calls: 100, size: plane(300), radius: 8, nearest: true},
		{name: "army", entities: 5000, calls: 625, size: plane(400), radius: 3, nearest: true},
		{name: "any distance", entities: 5000, calls: 5000, size: plane(400), radius: math.Inf(1), nearest: true},
		{name: "far away", entities: 5000, calls: 5000, size: plane(400), radius: math.Inf(1), nearest: true, offset: 1000},
		{name: "one call", entities: 100_000, calls: 1, size: plane(920), radius: 5},
	} {
		b.Run(w.name, w.run)
	}
}

func (w workload) run(b *testing.B) {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	dir := diagtest.Write(b, "-- mod.toml --\nmod.name = \"game\"\nentity.Mote.components = [\"CTranslation\"]\n")
	app, err := framework.New(framework.Options{Mods: []string{dir}})
	check(err)
	defer func() { check(app.Close()) }()
	f, store := &finder{}, app.Store()
	f.load(app)
	definition, err := app.Game().Mods[0].Entity("Mote")
	check(err)
	call := framework.Call{App: app, Types: []*storage.Type{app.Type(definition)}, Args: make([]state.Value, 6)}
	rows := app.Position(definition)

	type mote struct {
		storage.Entity
		at, step [3]float64
	}
	motes, random := make([]mote, w.entities), rand.New(rand.NewPCG(1, 2))
	for i := range motes {
		m := &motes[i]
		m.Entity, err = store.Spawn(call.Types[0])
		check(err)
		for axis, size := range w.size {
			m.at[axis], m.step[axis] = random.Float64()*size, (random.Float64()-0.5)/4
		}
	}
	move := func(m *mote) {
		for axis, size := range w.size {
			if size == 0 {
				continue
			}
			m.at[axis] += m.step[axis]
			if m.at[axis] < 0 || m.at[axis] > size {
				m.step[axis] = -m.step[axis]
			}
			check(m.Set(rows[axis], m.at[axis]))
		}
	}
	ask := func(m *mote) {
		call.Args[1], call.Args[2], call.Args[3] = state.Number(m.at[0]+w.offset), state.Number(m.at[1]), state.Number(m.at[2])
		call.Args[4], call.Args[5] = state.Number(w.radius), state.Entity(m.Handle())
		if w.nearest {
			check(f.find(&call, nearestSignature))
			return
		}
		check(f.find(&call, nearSignature))
		f.search.Hits()
	}

	const laps = 8
	best := [3]time.Duration{math.MaxInt64, math.MaxInt64, math.MaxInt64}
	for b.Loop() {
		var spent [3]time.Duration
		for range laps {
			began := time.Now()
			for i := 0; i < len(motes) && !w.interleaved; i++ {
				move(&motes[i])
			}
			moved := time.Now()
			ask(&motes[0])
			updated := time.Now()
			for i := 1; i < w.calls; i++ {
				if w.interleaved {
					move(&motes[i])
				}
				ask(&motes[i])
			}
			spent[2] += time.Since(updated)
			spent[1] += updated.Sub(moved)
			spent[0] += moved.Sub(began)
			store.Publish()
		}
		for i := range best {
			best[i] = min(best[i], spent[i])
		}
	}
	b.ReportMetric(float64(best[0])/laps/float64(w.entities), "write-ns/entity")
	b.ReportMetric(float64(best[1])/laps/float64(w.entities), "update-ns/entity")
	b.ReportMetric(float64(best[2])/laps/float64(w.calls), "ns/call")
}
