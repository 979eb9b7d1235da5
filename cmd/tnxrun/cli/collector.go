package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

// A pacer sets how far the heap may grow between collections. Go's default suits neither a
// game that builds a large state once, nor one with a small heap that makes garbage in
// every tick: that collects every few frames, and scripts run slower while it does.
type pacer struct {
	last     time.Time
	live     uint64
	headroom uint64
}

const (
	// A heap may grow by its own size less smallHeap, and by no less than leastPercent.
	smallHeap, leastPercent = 16 << 20, 45
	mostHeadroom            = 24 << 20
	// Collections closer together than this are too frequent, unless the heap is growing.
	frequent = 250 * time.Millisecond
)

// paceCollector leaves the collector alone if the user has set GOGC.
var paceCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		new(pacer).await()
	}
})

// await calls collected after the next collection, and after each that follows.
func (p *pacer) await() {
	runtime.AddCleanup(new(*byte), func(p *pacer) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		debug.SetGCPercent(p.collected(time.Now(), sample[0].Value.Uint64()))
		p.await()
	}, p)
}

// collected returns the growth to allow, as a percentage of the live heap.
func (p *pacer) collected(now time.Time, live uint64) int {
	switch gap, steady := now.Sub(p.last), live < p.live+p.live/16; {
	case gap < frequent && steady:
		p.headroom = min(2*max(p.headroom, live/2), mostHeadroom)
	case gap > 8*frequent:
		p.headroom /= 2
	}
	p.last, p.live = now, live
	growth := max(p.headroom, live-min(live, smallHeap))
	return max(leastPercent, int(100*growth/max(live, 1)))
}
