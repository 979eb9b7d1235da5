package nearby_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

const field = `
-- game/mod.toml --
mod.name = "game"
engine = { max_renderable_entities = 1024, max_cached_entities = 8192 }
entity.Ant = { components = ["CTranslation"], entities_per_chunk = 8 }
entity.Bee = { components = ["CTransform", "CVelocity"], systems = ["integrate"], entities_per_chunk = 72 }
`

// A monkey changes the world at random, and checks queries against a scan.
type monkey struct {
	world
	random *rand.Rand
	scale  float64
}

func (m *monkey) tick() {
	// Ticks with few calls are answered by scanning.
	for range m.random.IntN([]int{2, 30}[m.random.IntN(2)]) {
		m.change()
		for range m.random.IntN(8) {
			m.check()
		}
	}
}

// point is on a coarse lattice, so that ties are common.
func (m *monkey) point() (p vector) {
	for axis := range p {
		p[axis] = float64(m.random.IntN(11)-5) * m.scale
	}
	return p
}

func (m *monkey) place(e storage.Entity) {
	for axis, v := range m.point() {
		must(m.t, e.Set(m.Position(m.Definition(e.Type()))[axis], v))
	}
}

func (m *monkey) change() {
	name := []string{"Ant", "Bee"}[m.random.IntN(2)]
	all := m.entities(name)
	some := all[m.random.IntN(len(all)+1):]
	some = some[:min(len(some), m.random.IntN(20))]
	switch m.random.IntN(3) {
	case 0:
		definition, _ := m.Game().Mods[0].Entity(name)
		for range m.random.IntN(24) {
			e, err := m.Spawn(definition, nil)
			must(m.t, err)
			m.place(e)
			for _, row := range m.Rows(definition, "Velocity.") {
				must(m.t, e.Set(row, m.point()[0]))
			}
		}
	case 1:
		for _, e := range some {
			m.Store().Destroy(e)
		}
	default:
		for _, e := range some {
			m.place(e)
		}
	}
}

func (m *monkey) function(name string) framework.Function {
	return m.Functions()[slices.IndexFunc(m.Functions(), func(f framework.Function) bool { return f.Name == name })]
}

func (m *monkey) check() {
	centre, radius := m.point(), []float64{0, m.scale, 3 * m.scale, math.Inf(1)}[m.random.IntN(4)]
	all := slices.Concat(m.entities("Ant"), m.entities("Bee"))
	var except state.Value
	if len(all) > 0 {
		except = state.Entity(all[m.random.IntN(len(all))].Handle())
	}
	call := func(name string) state.Value {
		result, err := m.function(name).Run(framework.Call{App: m.App, Types: m.Store().Types(), Scratch: &state.Journal{}, Args: []state.Value{
			{}, state.Number(centre[0]), state.Number(centre[1]), state.Number(centre[2]), state.Number(radius), except,
		}})
		must(m.t, err)
		return result
	}
	var got []storage.Handle
	for _, e := range call("near").Table().All() {
		got = append(got, e.Entity())
	}

	// These are read after the call, since reading them wakes their chunks.
	places := slices.Concat(m.positions("Ant"), m.positions("Bee"))
	var want []storage.Handle
	squares := map[storage.Handle]float64{}
	for i, e := range all {
		x, y, z := places[i][0]-centre[0], places[i][1]-centre[1], places[i][2]-centre[2]
		if id, square := e.Handle(), float64(x*x)+float64(y*y)+float64(z*z); math.Sqrt(square) <= radius && id != except.Entity() {
			want, squares[id] = append(want, id), square
		}
	}
	slices.SortFunc(want, func(a, b storage.Handle) int { return cmp.Or(cmp.Compare(squares[a], squares[b]), cmp.Compare(a, b)) })

	if !slices.Equal(got, want) {
		m.t.Fatalf("tick %d: within %v of %v are %v, want %v", m.Tick(), radius, centre, got, want)
	}
	if got, want := call("nearest").Entity(), append(want, 0)[0]; got != want {
		m.t.Fatalf("tick %d: nearest within %v of %v is %v, want %v", m.Tick(), radius, centre, got, want)
	}
}

func TestQueriesMatchAScan(t *testing.T) {
	dir := diagtest.Write(t, field)
	for seed, c := range []struct {
		numeric string
		scale   float64
	}{{"float", 1}, {"float", 0x1p-100}, {"float", 0x1p120}, {"fixed", 0x1p-16}, {"fixed", 4096}} {
		m := &monkey{random: rand.New(rand.NewPCG(uint64(seed), 0)), scale: c.scale}
		o := options(dir, "numeric="+c.numeric)
		o.Plugins = append(o.Plugins, watcher(m.tick))
		m.world = open(t, o)
		for range 12 {
			m.step(4)
			_, newest := m.Window()
			must(t, m.Rewind(newest-storage.Tick(m.random.IntN(3))))
		}
	}
}

// A resimulation leaves chunks asleep at the present, and a call must see them as they were then.
func TestQueriesDuringAResimulation(t *testing.T) {
	m := &monkey{random: rand.New(rand.NewPCG(1, 0)), scale: 1}
	o := options(diagtest.Write(t, field))
	o.Plugins = append(o.Plugins, watcher(func() {
		for m.Tick() == 1 && len(m.entities("Bee")) < 500 {
			m.change()
		}
		for range m.random.IntN(2) * m.random.IntN(12) {
			m.check()
		}
	}))
	m.world = open(t, o)
	for range 20 {
		m.step(5)
		bee := m.entities("Bee")[0]
		velocity, err := m.Definition(bee.Type()).Component("Velocity")
		must(t, err)
		must(t, m.Correct(m.Tick()-3, bee.Handle(), velocity.Fields[0], schema.Value{Number: m.point()[0]}))
		must(t, m.Resimulate())
	}
}

func TestAMoveAndACallAllocateNothing(t *testing.T) {
	m := &monkey{world: start(t, field), random: rand.New(rand.NewPCG(1, 0)), scale: 1}
	for len(m.entities("Ant")) < 300 {
		m.change()
	}
	ants, nearest := m.entities("Ant"), m.function("nearest")
	rows, zero := m.Position(m.Definition(ants[0].Type())), state.Number(0)
	call := framework.Call{App: m.App, Types: m.Store().Types(), Args: []state.Value{{}, zero, zero, zero}}
	// The mean is rounded down, and there are enough runs for the growth of buffers not to count.
	allocs := testing.AllocsPerRun(400, func() {
		for _, e := range ants {
			must(t, e.Set(rows[0], m.point()[0]))
			_, err := nearest.Run(call)
			must(t, err)
		}
	})
	if allocs > 0 {
		t.Errorf("%d moves and calls make %v allocations", len(ants), allocs)
	}
}
