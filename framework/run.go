package framework

import (
	"context"
	"time"
)

// A Pace says how Run spaces its ticks.
type Pace struct {
	// Ticks is how far the world is to get beyond where it starts, whatever is rewound on
	// the way. A negative number means no limit.
	Ticks int
	// RealTime keeps to tick_rate, instead of running flat out.
	RealTime bool
	// BeforeTick, if set, is called when each tick is due. Unless it says to run the tick,
	// that is left until the next is due. Its error ends the run.
	BeforeTick func() (run bool, err error)
	// AfterTick, if set, is called after each tick.
	AfterTick func()
}

// maxLag is how far real time may get ahead before the game gives that time up.
// Trying to catch up without limit would only make each frame later than the last.
const maxLag = 250 * time.Millisecond

// Run starts the game and ticks it until the pace's limit, a call of Quit, an error
// or the end of ctx. A tick that has begun is always finished, and the end of ctx is
// not an error.
func (a *App) Run(ctx context.Context, pace Pace) error {
	if err := a.Start(); err != nil {
		return err
	}
	defer func() { a.quitting = false }()
	clock := pacer{rate: a.Game().Engine.TickRate, origin: time.Now()}
	warned, began := false, a.Tick()
	for (pace.Ticks < 0 || int(a.Tick()-began) < pace.Ticks) && !a.quitting {
		if pace.RealTime && clock.wait(ctx) && !warned {
			warned = true
			a.Log().Warn().Int("tick_rate", clock.rate).Int64("tick", int64(a.Tick())).
				Msg("ticks take longer than the tick rate allows, so the game is running slowly")
		}
		if ctx.Err() != nil {
			break
		}
		if pace.BeforeTick != nil {
			if run, err := pace.BeforeTick(); err != nil {
				return err
			} else if !run {
				continue
			}
		}
		if err := a.Step(); err != nil {
			return err
		}
		if pace.AfterTick != nil {
			pace.AfterTick()
		}
	}
	return nil
}

// Quitting reports whether Quit has been called since Run last returned.
func (a *App) Quitting() bool { return a.quitting }

// A pacer times every tick from one origin, so that rounding and late
// wake-ups do not add up to drift.
type pacer struct {
	rate   int
	origin time.Time
	ticks  int
	timer  *time.Timer
}

// wait sleeps until the next tick is due, and reports whether it had to give up time.
func (m *pacer) wait(ctx context.Context) (slipped bool) {
	if m.ticks == m.rate {
		m.origin, m.ticks = m.origin.Add(time.Second), 0
	}
	m.ticks++
	early := time.Until(m.origin.Add(time.Duration(m.ticks) * time.Second / time.Duration(m.rate)))
	switch {
	case early < -maxLag:
		m.origin, m.ticks = time.Now(), 0
		return true
	case early <= 0:
		return false
	case m.timer == nil:
		m.timer = time.NewTimer(early)
	default:
		m.timer.Reset(early)
	}
	select {
	case <-m.timer.C:
	case <-ctx.Done():
	}
	return false
}
