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
	// Compiled is false for a tick hook that is interpreted on any type.
	Compiled *bool `json:"compiled,omitempty"`
	// ScalarShare is that of the entities which left a wide hook, on the type where most did.
	ScalarShare float64 `json:"scalar_share,omitempty"`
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
	hooks := map[[2]string]systemTime{}
	for _, h := range w.hooks() {
		key := [2]string{h.Mod.Name, h.Name}
		row := hooks[key]
		row.Width, row.Compiled = combineWidths(row.Width, h), new(h.Compiled && (row.Compiled == nil || *row.Compiled))
		if h.Wide {
			row.ScalarShare = max(row.ScalarShare, h.ScalarShare())
		}
		hooks[key] = row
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
		row := hooks[[2]string{system.Owner, system.Name}]
		row.share, row.Mod, row.Phase = shareOf(system.Name, system.Total), system.Owner, system.Phase.String()
		s.Systems = append(s.Systems, row)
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
	width := s.Width
	switch {
	case s.Compiled != nil && !*s.Compiled:
		width += ", interpreted"
	case s.ScalarShare >= 0.005:
		width += fmt.Sprintf(", %.0f%% scalar", 100*s.ScalarShare)
	}
	cells := []string{s.Name, s.Mod, s.Phase, width, duration(s.Mean), share}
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
