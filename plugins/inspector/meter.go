package inspector

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/tnxrun/tnx/framework"
)

const (
	// Times are means over this many seconds of the game.
	period = 0.5
	// mostRows bounds the systems, and the mods, that are shown.
	mostRows = 8
)

// A meter turns the App's running totals into recent times.
type meter struct {
	last     framework.Stats
	sections []Section
	// stop ends the timing of zones, and is nil until the first sample.
	stop func()
}

type rowKey struct{ name, owner string }

// totals returns the time of each system and zone.
func totals(stats framework.Stats) map[rowKey]time.Duration {
	all := map[rowKey]time.Duration{}
	for _, s := range stats.Systems {
		all[rowKey{s.Name, s.Owner}] += s.Total
	}
	for _, z := range stats.Zones {
		all[rowKey{z.Name, z.Owner}] += z.Total
	}
	return all
}

func (m *meter) sample(app *framework.App, drawing time.Duration) {
	if m.stop == nil {
		m.stop = app.MeasureZones()
	}
	now := app.Stats()
	ticks := now.Ticks - m.last.Ticks
	if ticks == 0 || m.sections != nil && float64(ticks)*app.Delta() < period {
		return
	}
	systems, mods := map[string]time.Duration{}, map[string]time.Duration{}
	before := totals(m.last)
	for key, total := range totals(now) {
		systems[key.name] += total - before[key]
		mods[key.owner] += total - before[key]
	}
	row := func(name string, total time.Duration) Row {
		each := total.Seconds() / float64(ticks)
		return Row{name, fmt.Sprintf("%.3f ms", each*1e3), each / app.Delta()}
	}
	slowest := func(title string, totals map[string]time.Duration) Section {
		s := Section{Title: title}
		for name, total := range totals {
			s.Rows = append(s.Rows, row(name, total))
		}
		slices.SortFunc(s.Rows, func(a, b Row) int { return cmp.Or(cmp.Compare(b.Share, a.Share), cmp.Compare(a.Name, b.Name)) })
		s.Rows = s.Rows[:min(len(s.Rows), mostRows)]
		return s
	}
	tick := row("tick", now.Total-m.last.Total)
	tick.Value = fmt.Sprintf("%s of %.3f", tick.Value, app.Delta()*1e3)
	draw := Row{Name: "draw, each picture", Value: fmt.Sprintf("%.3f ms", drawing.Seconds()*1e3)}
	m.last, m.sections = now, []Section{{"Time", []Row{tick, draw}}, slowest("Systems", systems), slowest("Mods and plugins", mods)}
}
