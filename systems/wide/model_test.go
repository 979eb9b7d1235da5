package wide_test

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems"
	"github.com/tnxrun/tnx/systems/wide"
	"github.com/tnxrun/tnx/systems/wide/isa"
)

// A scenario is the choices of one run of the model.
type scenario struct {
	seed                        uint64
	perChunk, entities, workers int
	simd, decline               bool
	// rate is the share of the entities that exit, and faultRate of those whose store faults.
	rate, faultRate float64
	// failAt is the number of the exit that raises an error.
	failAt int
}

func newScenario(seed uint64) scenario {
	r := rand.New(rand.NewPCG(seed, 0))
	return scenario{
		seed:     seed,
		perChunk: []int{8, 24, 32, 56, 64, 256, 296, 1024}[r.IntN(8)], entities: 1 + r.IntN(1500), workers: 1 + 2*r.IntN(2),
		simd: r.IntN(4) > 0, decline: r.IntN(8) == 0,
		rate: []float64{0, 0.0003, 0.0003, 0.002, 0.02, 0.3, 1}[r.IntN(7)], faultRate: []float64{0, 0, 0.0003, 0.01}[r.IntN(4)],
		failAt: 1 + r.IntN(4000),
	}
}

// A game has one hook in two forms, program and hook, and a rare branch that does
// everything which a sweep has to allow for.
type game struct {
	*world
	scenario
	random *rand.Rand

	wind, alarm float64
	table       [4]float64
	exits       int
	log         []string
}

func newGame(t *testing.T, s scenario) *game {
	return &game{world: newWorld(t, s.perChunk, s.entities), scenario: s, random: rand.New(rand.NewPCG(s.seed, 1)), wind: 1}
}

// ballast makes the program look costly enough for several workers.
const ballast = 60

func (g *game) program() *wide.Builder {
	b := wide.NewBuilder(g.typ)
	always, k := b.Truth(true), b.Const
	b.Store(g.x, b.Binary(wide.Add, b.Load(g.x), b.Input(0)), always)
	roll := b.Random(always)
	b.Signal(0, b.Less(k(0.9), roll))
	b.Store(g.glow, roll, b.Less(k(0.7), roll))
	b.Exit(b.Less(roll, k(g.rate)))
	b.Exit(b.Less(k(0), b.Input(1)))

	index := b.Unary(wide.Floor, b.Binary(wide.Mul, roll, k(4)))
	b.Store(g.y, b.Binary(wide.Add, b.Load(g.y), b.Lookup("table", g.gather, index, wide.Num{})), always)
	b.Store(g.note, b.Binary(wide.Add, b.Load(g.note), b.Load(g.y)), b.Less(roll, k(0.5)))
	b.Signal(1, b.Less(k(0.995), roll))

	luck := b.Random(always)
	b.Store(g.count, b.Binary(wide.Add, b.Load(g.count), b.Select(b.Less(luck, k(g.faultRate/2)), k(0.5), k(1))), always)
	b.Store(g.x, k(math.NaN()), b.Less(luck, k(g.faultRate)))
	heavy := luck
	for range ballast {
		heavy = b.Unary(wide.Tan, heavy)
	}
	b.Store(g.glow, heavy, b.Less(luck, k(0)))
	return b
}

func (g *game) gather(acc, _ *isa.Vector, lanes uint32) {
	for ; lanes != 0; lanes &= lanes - 1 {
		i := bits.TrailingZeros32(lanes)
		acc[i] = g.table[int(acc[i])&3]
	}
}

func (g *game) draw(e storage.Entity) float64 {
	c, lane := e.Place()
	c.Counters()[lane]++
	return systems.Draw(drawSeed, e.Handle(), g.store.Tick(), c.Counters()[lane]-1)
}

func (g *game) add(e storage.Entity, row *storage.Row, v float64) { _ = e.Set(row, e.Get(row)+v) }

func (g *game) hook(e storage.Entity) error {
	g.add(e, g.x, g.wind)
	roll := g.draw(e)
	if roll > 0.9 {
		g.signal(e, 0)
	}
	if roll > 0.7 {
		_ = e.Set(g.glow, roll)
	}
	if roll < g.rate || g.alarm > 0 {
		return g.rare(e)
	}
	g.add(e, g.y, g.table[int(roll*4)])
	if roll < 0.5 {
		g.add(e, g.note, e.Get(g.y))
	}
	if roll > 0.995 {
		g.signal(e, 1)
	}
	if g.draw(e) < g.faultRate {
		return g.rare(e)
	}
	g.add(e, g.count, 1)
	return nil
}

func (g *game) signal(e storage.Entity, signal int) {
	g.log = append(g.log, fmt.Sprint("signal ", signal, " ", e.Handle()))
	if signal == 1 {
		g.store.Destroy(e)
	}
}

var errRare = errors.New("the rare branch failed")

func (g *game) rare(e storage.Entity) error {
	g.exits++
	if g.exits == g.failAt {
		return errRare
	}
	c, lane := e.Place()
	other := g.entity(g.random.IntN(g.entities))
	if g.random.IntN(2) == 0 {
		other = c.Entity(min(max(lane+g.random.IntN(9)-3, 0), g.perChunk-1))
	}
	if other == (storage.Entity{}) || !other.Alive() {
		other = e
	}
	g.log = append(g.log, fmt.Sprint("exit ", e.Handle(), " sees ", g.describe(other)))
	g.alarm = max(g.alarm-1, 0)
	switch g.random.IntN(12) {
	case 0:
		g.wind = float64(g.random.IntN(3))
	case 1:
		g.table[g.random.IntN(4)] = g.random.Float64()
	case 2:
		g.store.Destroy(other)
	case 3:
		_, err := g.store.Spawn(g.typ)
		return err
	case 4:
		g.draw(other)
	case 5:
		g.alarm = float64(g.random.IntN(5))
	case 6:
		g.store.Defragment()
	default:
		g.add(other, g.rows()[g.random.IntN(5)], 1)
	}
	return nil
}

func (g *game) describe(e storage.Entity) string {
	text := fmt.Sprint(e.Handle(), " ", e.Flags()&^storage.Dirty)
	for _, row := range g.rows() {
		text += fmt.Sprint(" ", e.Get(row))
	}
	return text
}

func (g *game) loop() error {
	for c := range g.typ.Chunks() {
		for lane := range c.Ticking().Lanes() {
			if err := g.hook(c.Entity(lane)); err != nil {
				return err
			}
		}
	}
	return nil
}

// record adds every entity to the log.
func (g *game) record() {
	for c := range g.typ.Chunks() {
		for lane, handle := range c.Handles() {
			if handle != 0 {
				g.log = append(g.log, fmt.Sprint(g.describe(c.Entity(lane)), " drew ", c.Counters()[lane]))
			}
		}
	}
}

// play runs a hook once or twice a tick, so that it meets blocks which the tick has
// written and blocks which it has not. It then rewinds, to show that history is intact.
func (g *game) play(t *testing.T, run func() error) {
	for tick := range 4 {
		for range 1 + tick%2 {
			g.log = append(g.log, fmt.Sprint("error ", run()))
		}
		g.record()
		g.store.Publish()
	}
	must(t, g.store.Rewind(2))
	g.record()
}

func TestASweepIsAPlainLoop(t *testing.T) {
	for seed := range uint64(100) {
		s := newScenario(seed)
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			model, g := newGame(t, s), newGame(t, s)
			sweep := g.newSweep(t, g.program(), s.workers, s.simd, wide.Caller{
				Inputs: func() []float64 { return []float64{g.wind, g.alarm} },
				Signal: g.signal,
				Scalar: g.hook,
			})
			if s.decline {
				sweep.Decline = func(index int) bool { return index%5 == 3 }
			}
			model.play(t, model.loop)
			g.play(t, func() error { return sweep.Walk() })
			if slices.Equal(g.log, model.log) {
				return
			}
			i := 0
			for g.log[i] == model.log[i] {
				i++
			}
			t.Errorf("%+v: line %d is\n%s, and the loop has\n%s", s, i, g.log[i], model.log[i])
		})
	}
}
