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
}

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
	for _, system := range times.Systems {
		s.Systems = append(s.Systems, systemTime{
			shareOf(system.Name, system.Total), system.Owner, system.Phase.String(), widths[[2]string{system.Owner, system.Name}],
		})
		if totals[system.Owner] += system.Total; !slices.Contains(owners, system.Owner) {
			owners = append(owners, system.Owner)
		}
	}
	for _, owner := range owners {
		s.Mods = append(s.Mods, shareOf(owner, totals[owner]))
	}
	return s
}

func (s *stats) text(t tickTimes) string {
	text := fmt.Sprintf("\n%s of %s each: mean %s, p50 %s, p99 %s, max %s\n",
		plural(s.ticks, "tick"), duration(s.allowance), duration(t.Mean), duration(t.P50), duration(t.P99), duration(t.Max))
	systems := newTable("system", "mod", "phase", "width", "per tick", "share")
	for _, system := range s.Systems {
		systems.add(system.Name, system.Mod, system.Phase, system.Width, duration(system.Mean), percent(system.Share))
	}
	mods := newTable("mod", "per tick", "share")
	for _, m := range s.Mods {
		mods.add(m.Name, duration(m.Mean), percent(m.Share))
	}
	return text + systems.text() + mods.text()
}
