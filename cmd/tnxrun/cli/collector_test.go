package cli

import (
	"testing"
	"time"
)

func TestOnlySteadyGarbageEarnsHeadroom(t *testing.T) {
	const live = 6 << 20
	for name, c := range map[string]struct {
		gap    time.Duration
		growth uint64
		want   int
	}{
		"garbage in every tick": {20 * time.Millisecond, 0, 100 * mostHeadroom / live},
		"a large heap":          {time.Second, 100 << 20, 98},
		"little garbage":        {time.Second, 0, leastPercent},
		"a growing heap":        {20 * time.Millisecond, live / 4, leastPercent},
	} {
		var p pacer
		now, percent := time.Unix(0, 0), 0
		for i := range uint64(10) {
			now = now.Add(c.gap)
			percent = p.collected(now, live+i*c.growth)
		}
		if percent != c.want {
			t.Errorf("%s: the heap may grow by %d%%, want %d%%", name, percent, c.want)
		}
	}
}
