package scripting

import "time"

const (
	// meterTicks is how many sweeps a meter averages, so that one slow tick is not blamed.
	meterTicks = 8
	// heavyShare is the part of a tick's time allowance that makes a scalar hook worth a warning.
	heavyShare = 0.25
)

// A meter warns, once, of a hook that could not be compiled and is costly for it.
type meter struct {
	watching bool
	spent    time.Duration
	sweeps   int
}

func (m *meter) add(s *sweep, spent time.Duration) {
	if !m.watching {
		return
	}
	m.spent += spent
	if m.sweeps++; m.sweeps < meterTicks {
		return
	}
	app, d := s.class.rt.app, s.description
	share := m.spent.Seconds() / meterTicks / app.Delta()
	if *m = (meter{watching: share < heavyShare}); !m.watching {
		app.Log().Warn().Str("mod", s.mod.Name).Str("at", d.Pos.String()).Int("entities", s.class.stored.Len()).Str("hint", deferHint).
			Msgf("%s:%s takes %.0f%% of each tick's time, and runs scalar because it %s", s.owner, d.Phase, 100*share, d.Reason)
	}
}
