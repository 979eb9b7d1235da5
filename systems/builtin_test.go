package systems_test

import (
	"math"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems"
)

const rate = 10

var gravity = [3]float64{0, -9.81, 2}

func (w *world) builtins() []*systems.Builtin {
	return []*systems.Builtin{
		systems.Gravity(w.velocity, gravity, dt),
		systems.Integrate(w.position, w.velocity, dt),
		systems.Spin(w.rotation, w.angular, dt),
		systems.Smooth(w.visual, w.position, rate, dt),
	}
}

func mechanics(v values) values {
	for i := range 3 {
		v[velocity+i] += gravity[i] * dt
		v[position+i] += v[velocity+i] * dt
		v[visual+i] += (v[position+i] - v[visual+i]) * (1 - math.Exp(-rate*dt))
	}
	axis, q := v[angular:angular+3], [4]float64(v[rotation:])
	speed := math.Hypot(math.Hypot(axis[0], axis[1]), axis[2])
	length := math.Hypot(math.Hypot(q[0], q[1]), math.Hypot(q[2], q[3]))
	sin, cos := math.Sincos(speed * dt / 2)
	v[rotation+3] = cos * q[3] / length
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		v[rotation+i] = (cos*q[i] + sin/speed*(axis[i]*q[3]+axis[j]*q[k]-axis[k]*q[j])) / length
		v[rotation+3] -= sin / speed * axis[i] * q[i] / length
	}
	return v
}

// churn destroys and spawns a few entities. It returns all that are in the open frame.
func (w *world) churn(t *testing.T) []storage.Entity {
	entities := slices.Collect(w.store.Query(nil, nil).Entities())
	for range 4 {
		w.store.Destroy(entities[w.random.IntN(len(entities))])
	}
	return append(entities, w.spawn(t))
}

func TestBuiltinsFollowMechanics(t *testing.T) {
	for _, fixed := range []bool{false, true} {
		for _, perChunk := range []int{8, 24, 72, 256} {
			w, x := newWorld(t, fixed, 0, perChunk, 301), systems.NewExecutor(1, true)
			for range 12 {
				entities := w.churn(t)
				var before []values
				for _, e := range entities {
					before = append(before, w.read(e))
				}
				for _, b := range w.builtins() {
					b.Run(x, systems.AppendChunks(nil, w.typ))
				}
				for i, e := range entities {
					got, want, tolerance := w.read(e), before[i], 0.0
					if e.Alive() && i < len(entities)-1 {
						want, tolerance = mechanics(want), 1e-4
					}
					near := func(a, b float64) bool { return math.Abs(a-b) <= tolerance }
					if !slices.EqualFunc(got[:], want[:], near) || e.Flags()&storage.DirtiedFrame == 0 {
						t.Fatalf("fixed %v, chunks of %d, entity %d, flags %x:\n got %v\nwant %v", fixed, perChunk, i, e.Flags(), got, want)
					}
				}
				w.store.Publish()
			}
		}
	}
}

func TestSIMDAndWorkersChangeNoBit(t *testing.T) {
	for _, fixed := range []bool{false, true} {
		// Enough entities for the cheaper sweeps to be shared too.
		w, sums := newWorld(t, fixed, 0, 264, 70_001), map[uint64]bool{}
		for _, simd := range []bool{false, true} {
			for _, workers := range []int{1, 4} {
				x := systems.NewExecutor(workers, simd)
				for tick := range 2 {
					victim, _ := w.store.Lookup(storage.Handle(3 + 1000*tick))
					w.store.Destroy(victim)
					for _, b := range w.builtins() {
						b.Run(x, systems.AppendChunks(nil, w.typ))
					}
					w.store.Publish()
				}
				x.Close()
				sums[w.store.Checksum()] = true
				must(t, w.store.Rewind(0))
			}
		}
		if len(sums) != 1 || sums[w.store.Checksum()] {
			t.Errorf("fixed %v: want one new checksum, got %v", fixed, sums)
		}
	}
}
