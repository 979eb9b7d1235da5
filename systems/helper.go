package systems

import (
	"runtime"
	"sync/atomic"
	"time"
)

const (
	// A helper spins for this long before it sleeps. Waking a thread takes as long
	// as a sweep of 100,000 entities, and the next sweep is usually moments away.
	spinTime      = 200 * time.Microsecond
	spinsPerYield = 1 << 12
)

// A share is the chunk indexes that one worker starts with: the first and the end
// in one word, alone in its cache line.
type share struct {
	span atomic.Uint64
	_    [120]byte
}

func (s *share) fill(first, end int) { s.span.Store(uint64(first) | uint64(end)<<32) }

// take returns -1 if the share is empty.
func (s *share) take(front bool) int {
	for {
		span := s.span.Load()
		first, end := int(uint32(span)), int(span>>32)
		switch {
		case first == end:
			return -1
		case front && s.span.CompareAndSwap(span, span+1):
			return first
		case !front && s.span.CompareAndSwap(span, span-1<<32):
			return end - 1
		}
	}
}

// A helper is a worker with its own goroutine.
type helper struct {
	// wake has room for one alert, so that alerting never blocks and is never lost.
	wake    chan struct{}
	alerted atomic.Bool
	asleep  atomic.Bool
}

func startHelper(x *Executor, worker int) *helper {
	h := &helper{wake: make(chan struct{}, 1)}
	x.running.Go(func() {
		for h.await() {
			x.work(worker)
		}
	})
	return h
}

func (h *helper) alert() {
	h.alerted.Store(true)
	if h.asleep.Load() {
		select {
		case h.wake <- struct{}{}:
		default:
		}
	}
}

// await returns when there may be work, or false once the executor is closed.
func (h *helper) await() bool {
	for start, spins := time.Now(), 1; !h.alerted.Load(); spins++ {
		if spins%spinsPerYield != 0 {
			continue
		}
		if time.Since(start) < spinTime {
			runtime.Gosched()
			continue
		}
		h.asleep.Store(true)
		if !h.alerted.Load() {
			if _, open := <-h.wake; !open {
				return false
			}
		}
		h.asleep.Store(false)
	}
	h.alerted.Store(false)
	return true
}
