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
}

func (m *meter) sample(app *framework.App, drawing time.Duration) {
	now := app.Stats()
	ticks := now.Ticks - m.last.Ticks
	if ticks == 0 || m.sections != nil && float64(ticks)*app.Delta() < period {
		return
	}
	type key struct {
		name, owner string
		phase       framework.Phase
	}
	before := map[key]time.Duration{}
	for _, s := range m.last.Systems {
		before[key{s.Name, s.Owner, s.Phase}] = s.Total
	}
	systems, mods := map[string]time.Duration{}, map[string]time.Duration{}
	for _, s := range now.Systems {
		spent := s.Total - before[key{s.Name, s.Owner, s.Phase}]
		systems[s.Name] += spent
		mods[s.Owner] += spent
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
