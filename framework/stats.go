package framework

import (
	"math/bits"
	"time"
)

// Stats is the time that ticks have taken, not counting tick 0, redone ticks or failed ones.
type Stats struct {
	Ticks int
	// These describe whole ticks. The percentiles are within 1%.
	Total, Mean, P50, P99, Max time.Duration
	// Systems is in the order they run.
	Systems []SystemTime
	// Zones has those that were entered while they were measured, in the order they were made.
	Zones []ZoneTime
}

// SystemTime is the total time of one system, less that of the zones that were measured in it.
type SystemTime struct {
	Name  string
	Phase Phase
	// Owner is the system's mod, or else its plugin.
	Owner string
	Total time.Duration
}

// ZoneTime is the total time of one [Zone], less that of the zones inside it.
type ZoneTime struct {
	Name, Owner string
	// BetweenTicks marks time that is no part of any tick's, such as that of drawing. A zone
	// that is entered both in ticks and between them has a ZoneTime for each.
	BetweenTicks bool
	Calls        int
	Total        time.Duration
}

// Stats returns the times so far.
func (a *App) Stats() Stats {
	h := &a.tickTime
	stats := Stats{Ticks: h.count, Total: h.sum, Max: h.max, P50: h.percentile(50), P99: h.percentile(99)}
	if h.count > 0 {
		stats.Mean = h.sum / time.Duration(h.count)
	}
	for _, s := range a.schedule {
		t := s.zone.tallies[pastTicks]
		if t.calls == 0 && s.Idle != nil && (s.Mod == nil || s.Mod == a.Game().Builtin) {
			continue // It is part of the engine that the game does not use.
		}
		owner := s.plugin
		if s.Mod != nil {
			owner = s.Mod.Name
		}
		stats.Systems = append(stats.Systems, SystemTime{s.Name, s.Phase, owner, t.spent})
	}
	for _, z := range a.zones {
		for _, p := range []period{pastTicks, betweenTicks} {
			if t := z.tallies[p]; t.calls > 0 {
				stats.Zones = append(stats.Zones, ZoneTime{z.name, z.owner, p == betweenTicks, t.calls, t.spent})
			}
		}
	}
	return stats
}

// precision is the bits of a duration that a histogram keeps, after the leading one.
const precision = 7

// A histogram gives percentiles in fixed memory, however long a game runs. Its
// buckets are spaced as floating-point numbers are.
type histogram struct {
	buckets  [(64 - precision) << precision]int
	count    int
	sum, max time.Duration
}

func (h *histogram) add(d time.Duration) {
	shift := max(bits.Len64(uint64(d))-precision-1, 0)
	h.buckets[shift<<precision+int(d>>shift)]++
	h.count, h.sum, h.max = h.count+1, h.sum+d, max(h.max, d)
}

func (h *histogram) percentile(p int) time.Duration {
	rank := (h.count*p + 99) / 100
	for i, n := range &h.buckets {
		rank -= n
		if rank <= 0 {
			shift := max(i>>precision-1, 0)
			return time.Duration(i-shift<<precision) << shift
		}
	}
	return h.max
}
