package storage_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/storage"
)

// play returns the checksum of each frame of one fixed game. Noise changes all
// that it can without changing the game.
func play(t *testing.T, config storage.Config, noise bool) (sums []uint64) {
	s, random := newStore(t, config), rand.New(rand.NewPCG(1, 2))
	if noise {
		s.Intern("c")
		s.Intern("b")
		s.Reader()
	}
	name := storage.FieldID{Component: body, Index: int(storage.KindName)}
	for range 60 {
		if noise {
			spawn(t, s, trigger, 30)
			s.Discard()
			spawn(t, s, probe, 3)
			fill(s.Types()[crate], lookX, 1)
		}
		for _, e := range spawn(t, s, random.IntN(2), random.IntN(20)) {
			must(t, e.Set(e.Type().Row(name), float64(s.Intern(string(rune('a'+random.IntN(3)))))))
		}
		for e := range s.Query([]storage.ComponentID{body}, nil).Entities() {
			must(t, e.Set(e.Type().Row(bodyX), random.Float64()))
			if random.IntN(3) == 0 {
				s.Destroy(e)
			}
		}
		s.Publish()
		sums = append(sums, s.Checksum())
	}
	return sums
}

func TestChecksumDependsOnlyOnTheSimulation(t *testing.T) {
	want := play(t, storage.Config{}, false)
	for _, config := range []storage.Config{{}, {TemporalFrames: 128}, {NoRollback: true}, {MaxRenderable: 200, MaxCached: 1000}} {
		if !slices.Equal(play(t, config, true), want) {
			t.Errorf("the checksums differ with %+v", config)
		}
	}
}

func TestChecksumSeesEveryTemporalField(t *testing.T) {
	s := newStore(t, storage.Config{})
	s.Intern("one")
	e := spawn(t, s, crate, 11)[10]
	s.Publish()
	base := s.Checksum()
	changes := func(kind storage.Kind, v float64) bool {
		must(t, e.Set(e.Type().Row(storage.FieldID{Component: body, Index: int(kind)}), v))
		s.Publish()
		sum := s.Checksum()
		must(t, s.Rewind(0))
		equal(t, "the checksum after Rewind", s.Checksum(), base)
		return sum != base
	}
	for kind := range storage.KindEntity + 1 {
		equal(t, kind.String()+" counts", changes(kind, 1), true)
	}
	equal(t, "a generation counts", changes(storage.KindEntity, 1<<40), true)
	equal(t, "the sign of zero counts", changes(storage.KindFloat, math.Copysign(0, -1)), false)
}
