package storage_test

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/tnxrun/tnx/storage"
)

// The race detector cannot see the slabs, so every cell holds its frame's tick.
func TestAPinnedFrameSurvivesTheRingLapping(t *testing.T) {
	s := newStore(t, storage.Config{})
	reader, typ := s.Reader(), s.Types()[crate]
	spawn(t, s, crate, 20)
	s.Publish()

	var published atomic.Int64
	var done atomic.Bool
	var wg sync.WaitGroup
	verify := func(f *storage.Frame) {
		for _, c := range f.Chunks() {
			for lane := range c.Active().Lanes() {
				temporal, volatile := c.Read(typ.Row(bodyX))[lane], c.Read(typ.Row(lookX))[lane]
				if temporal != uint32(f.Tick()) || volatile != temporal || c.Handle(lane) == 0 {
					t.Errorf("frame %d holds %d and %d", f.Tick(), temporal, volatile)
					return
				}
			}
		}
	}
	wg.Go(func() {
		defer done.Store(true)
		for round := int64(0); round < 60 && !t.Failed(); round++ {
			f, until := reader.Pin(), published.Load()+round%4*8
			for verify(f); published.Load() < until; verify(f) {
				runtime.Gosched()
			}
			reader.Acknowledge()
			if round%3 == 0 {
				reader.Unpin()
			}
		}
	})
	defer wg.Wait()
	for !done.Load() {
		victim, _ := storage.NewCursor(s.Types()).Next()
		s.Destroy(victim)
		spawn(t, s, crate, 1)
		fill(typ, bodyX, uint32(s.Tick()))
		fill(typ, lookX, uint32(s.Tick()))
		s.Publish()
		if published.Add(1)%7 == 0 {
			must(t, s.Rewind(s.Tick()-4))
		}
		runtime.Gosched()
	}
}
