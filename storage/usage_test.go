package storage_test

import (
	"testing"

	"github.com/tnxrun/tnx/storage"
)

func TestHistoryCostsOnlyWhatChanges(t *testing.T) {
	const block, bodyRows, lookRows = 8 * 4, 10, 3
	for _, c := range []struct {
		config             storage.Config
		temporal, volatile int // blocks
	}{
		{storage.Config{}, bodyRows + 8, lookRows},
		{storage.Config{TemporalFrames: 128}, bodyRows + 128, lookRows},
		{storage.Config{TemporalFrames: 128, NoRollback: true}, 0, bodyRows + lookRows + 1},
	} {
		s := newStore(t, c.config)
		spawn(t, s, crate, 8)
		for tick := range uint32(300) {
			s.Publish()
			fill(s.Types()[crate], bodyX, tick)
		}
		equal(t, "Temporal use", s.Usage(storage.Temporal).Used, c.temporal*block)
		equal(t, "Temporal is reserved", s.Usage(storage.Temporal).Reserved > 0, !c.config.NoRollback)
		equal(t, "Volatile use", s.Usage(storage.Volatile).Used, c.volatile*block)
		equal(t, "Static use", s.Usage(storage.Static).Used, 2*block)
		equal(t, "Cold use", s.Usage(storage.Cold).Used, 4*block)
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	for _, reading := range []bool{false, true} {
		s := newStore(t, storage.Config{})
		typ, e := s.Types()[crate], spawn(t, s, crate, 100)[0]
		ticks := func() {
			for range 100 {
				fill(typ, bodyX, 1)
				fill(typ, lookX, 1)
				must(t, e.Set(typ.Row(storage.FieldID{Component: tuning}), 1))
				s.Publish()
				if reading {
					s.Reader().Pin()
					s.Reader().Acknowledge()
				}
			}
		}
		equal(t, "allocations", testing.AllocsPerRun(3, ticks), 0)
	}
}

func TestASpawnCopiesOnlyTheBlocksThatItChanges(t *testing.T) {
	s := newStore(t, storage.Config{})
	e := spawn(t, s, crate, 8)[3]
	must(t, e.Set(e.Type().Row(bodyX), 5))
	s.Publish()
	s.Destroy(e)
	s.Publish()
	before := s.Usage(storage.Temporal).Used
	e = spawn(t, s, crate, 1)[0]
	equal(t, "the default", e.Get(e.Type().Row(bodyX)), 0)
	equal(t, "bytes of new blocks", s.Usage(storage.Temporal).Used-before, 8*4)
}
