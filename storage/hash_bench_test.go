package storage_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/storage"
)

// A hashScene is entities with twelve float rows, of which a tick writes six.
type hashScene struct {
	name          string
	spawned, free int
	holes         float64 // the share of entities destroyed
	negativeZeros bool
}

func (scene hashScene) build(b *testing.B) *storage.Store {
	s := newStore(b, storage.Config{
		Components: []storage.ComponentSpec{{Name: "Body", Tier: storage.Temporal, Fields: fieldsOf(slices.Repeat([]storage.Kind{storage.KindFloat}, 12)...)}},
		Types:      []storage.TypeSpec{{Name: "Mover", Components: []storage.ComponentID{0}}},
	})
	random := rand.New(rand.NewPCG(1, 2))
	for i, e := range spawn(b, s, 0, scene.spawned+scene.free) {
		if i >= scene.spawned || random.Float64() < scene.holes {
			s.Destroy(e)
		}
	}
	for range 10 {
		s.Publish()
	}
	return s
}

func (scene hashScene) write(c *storage.Chunk) {
	for i := range 6 {
		r := c.Type().Row(storage.FieldID{Index: i})
		_, dst := c.Rewrite(r)
		for lane := range dst {
			dst[lane] = math.Float32bits(float32(lane - 100))
		}
		if scene.negativeZeros {
			dst[100] = 1 << 31
		}
		c.Commit(r)
	}
	c.MarkDirty(c.Ticking())
}

// BenchmarkHash times the hash after a tick, without the tick. Where there are writes,
// the figure is a median and includes one reading of the clock.
func BenchmarkHash(b *testing.B) {
	for _, scene := range []hashScene{
		{name: "full", spawned: 4096},
		{name: "part", spawned: 150},
		{name: "holes10", spawned: 4096, holes: 0.1},
		{name: "holes50", spawned: 8192, holes: 0.5},
		{name: "holes90", spawned: 40960, holes: 0.9},
		{name: "negzero", spawned: 4096, negativeZeros: true},
		{name: "negzeroholes", spawned: 4096, holes: 0.1, negativeZeros: true},
		{name: "free", spawned: 4096, free: 100_000},
		{name: "large", spawned: 100_000},
	} {
		b.Run(scene.name, func(b *testing.B) {
			s := scene.build(b)
			chunks := slices.Collect(s.Types()[0].Chunks())
			after := func(written []*storage.Chunk, hash func() uint64) func(*testing.B) {
				return func(b *testing.B) {
					var times []time.Duration
					for b.Loop() {
						for _, c := range written {
							scene.write(c)
						}
						s.Publish()
						start := time.Now()
						hash()
						times = append(times, time.Since(start))
					}
					slices.Sort(times)
					each := float64(times[len(times)/2])
					b.ReportMetric(each, "ns/op")
					b.ReportMetric(each/float64(s.Len()), "ns/entity")
				}
			}
			b.Run("idle", func(b *testing.B) {
				s.Hash()
				for b.Loop() {
					s.Hash()
				}
			})
			b.Run("one", after(chunks[:1], s.Hash))
			b.Run("all", after(chunks, s.Hash))
			b.Run("checksum", after(chunks, s.Checksum))
		})
	}
}

// BenchmarkHashFloor is what xxhash alone takes for as many cells as the scene "full" writes.
func BenchmarkHashFloor(b *testing.B) {
	const entities = 4096
	cells := make([]byte, entities*6*4)
	for b.Loop() {
		xxhash.Sum64(cells)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/entities, "ns/entity")
}
