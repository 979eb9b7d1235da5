package cli

import (
	"fmt"
	"slices"
	"time"

	"github.com/tnxrun/tnx/framework"
)

type stats struct {
	Systems []systemTime `json:"systems"`
	Mods    []share      `json:"mods"`

	ticks     int
	allowance time.Duration
}

type systemTime struct {
	share
	Mod   string `json:"mod"`
	Phase string `json:"phase"`
	Width string `json:"width,omitempty"`
	// Only a zone has these.
	Calls   int           `json:"calls,omitempty"`
	PerCall time.Duration `json:"call_ns,omitempty"`
}

// What a zone has in place of a phase.
const (
	anyPhase     = "any"
	betweenTicks = "between_ticks"
)

type share struct {
	Name string `json:"name"`
	// Mean is per tick, and Share is of the time of whole ticks.
	Mean  time.Duration `json:"mean_ns"`
	Share float64       `json:"share"`
}

func newStats(w world, times framework.Stats) *stats {
	s := &stats{
		Systems: []systemTime{}, Mods: []share{},
		ticks: times.Ticks, allowance: time.Second / time.Duration(w.Game().Engine.TickRate),
	}
	shareOf := func(name string, total time.Duration) share {
		return share{name, total / time.Duration(max(times.Ticks, 1)), float64(total) / float64(max(times.Total, 1))}
	}
	widths := map[[2]string]string{}
	for _, h := range w.hooks() {
		key := [2]string{h.Mod.Name, h.Name}
		widths[key] = combineWidths(widths[key], h)
	}
	var owners []string
	totals := map[string]time.Duration{}
	charge := func(owner string, total time.Duration) {
		totals[owner] += total
		if !slices.Contains(owners, owner) {
			owners = append(owners, owner)
		}
	}
	for _, system := range times.Systems {
		s.Systems = append(s.Systems, systemTime{
			share: shareOf(system.Name, system.Total), Mod: system.Owner,
			Phase: system.Phase.String(), Width: widths[[2]string{system.Owner, system.Name}],
		})
		charge(system.Owner, system.Total)
	}
	for _, zone := range times.Zones {
		row := systemTime{
			share: shareOf(zone.Name, zone.Total), Mod: zone.Owner,
			Phase: anyPhase, Calls: zone.Calls, PerCall: zone.Total / time.Duration(zone.Calls),
		}
		if zone.BetweenTicks {
			row.Phase, row.Share = betweenTicks, 0
		} else {
			charge(zone.Owner, zone.Total)
		}
		s.Systems = append(s.Systems, row)
	}
	for _, owner := range owners {
		s.Mods = append(s.Mods, shareOf(owner, totals[owner]))
	}
	return s
}

func (s systemTime) cells() []string {
	share := percent(s.Share)
	if s.Phase == betweenTicks {
		share = ""
	}
	cells := []string{s.Name, s.Mod, s.Phase, s.Width, duration(s.Mean), share}
	if s.Calls > 0 {
		cells = append(cells, thousands(s.Calls), duration(s.PerCall))
	}
	return cells
}

func (s *stats) text(t tickTimes) string {
	text := fmt.Sprintf("\n%s of %s each: mean %s, p50 %s, p99 %s, max %s\n",
		plural(s.ticks, "tick"), duration(s.allowance), duration(t.Mean), duration(t.P50), duration(t.P99), duration(t.Max))
	systems := newTable("system", "mod", "phase", "width", "per tick", "share", "calls", "per call")
	for _, system := range s.Systems {
		systems.add(system.cells()...)
	}
	mods := newTable("mod", "per tick", "share")
	for _, m := range s.Mods {
		mods.add(m.Name, duration(m.Mean), percent(m.Share))
	}
	return text + systems.text() + mods.text()
}
