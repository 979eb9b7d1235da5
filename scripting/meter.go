package scripting

import "time"

const (
	// meterTicks is how many slow sweeps in a row it takes, so that a busy moment is not blamed.
	meterTicks = 16
	// heavyShare is the part of a tick's time allowance that makes a scalar hook worth a warning.
	heavyShare = 0.5
)

// A meter warns, once, of a hook that is costly for the entities that it runs scalar.
type meter struct {
	watching bool
	// heavy counts the sweeps in a row that took too long, and spent is their time.
	heavy int
	spent time.Duration
}

func (m *meter) add(s *sweep, spent time.Duration) {
	app, d := s.class.rt.app, s.description
	if !m.watching || spent.Seconds() < heavyShare*app.Delta() {
		m.heavy, m.spent = 0, 0
		return
	}
	m.heavy, m.spent = m.heavy+1, m.spent+spent
	// A hook that is far too slow need not wait for the full count, but one pause is no evidence.
	allowances := m.spent.Seconds() / app.Delta()
	if m.heavy < 2 || m.heavy < meterTicks && allowances < 2*meterTicks*heavyShare {
		return
	}
	m.watching = false
	first := d.Obstacles()[0]
	app.Log().Warn().Str("mod", s.mod.Name).Str("at", first.Pos.String()).Int("entities", s.class.stored.Len()).Str("hint", exitHint).
		Msgf("%s:%s takes %.0f%% of each tick's time, and runs scalar because it %s", s.owner, d.Phase, 100*allowances/float64(m.heavy), first.Reason)
}
