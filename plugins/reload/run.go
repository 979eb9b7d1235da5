package reload

import (
	"context"
	"time"

	"github.com/tnxrun/tnx/framework"
)

// Run is framework.App.Run across reloads: the pace's ticks are counted over all of
// them, and a halted session waits for an edit. It returns Err, which is nil unless
// ctx ends during such a wait.
func (s *Session) Run(ctx context.Context, pace framework.Pace) error {
	last := -1
	for ctx.Err() == nil {
		if s.fault != nil {
			s.await(ctx)
			continue
		}
		if pace.Ticks >= 0 {
			if last < 0 {
				last = int(s.app.Tick()) + pace.Ticks
			}
			pace.Ticks = last - int(s.app.Tick())
		}
		if quit := s.runUntilEdit(ctx, pace); s.fault == nil && (quit || int(s.app.Tick()) == last || ctx.Err() != nil) {
			break
		}
		s.Poll()
	}
	return s.fault
}

const idlePeriod = time.Second / 60

func (s *Session) await(ctx context.Context) {
	select {
	case <-s.watcher.edits:
		s.reload()
	case <-time.After(idlePeriod):
		if s.config.Idle != nil && s.hasWorld() {
			s.config.Idle()
		}
	case <-ctx.Done():
	}
}

// runUntilEdit reports whether the game has asked to quit, which App.Run does not tell
// apart from being stopped for an edit in the same tick.
func (s *Session) runUntilEdit(ctx context.Context, pace framework.Pace) (quit bool) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	quit = s.app.Quitting()
	beforeTick, afterTick := pace.BeforeTick, pace.AfterTick
	if beforeTick != nil {
		pace.BeforeTick = func() (bool, error) {
			run, err := beforeTick()
			if !run && len(s.watcher.edits) > 0 {
				stop()
			}
			return run, err
		}
	}
	pace.AfterTick = func() {
		if afterTick != nil {
			afterTick()
		}
		quit = s.app.Quitting()
		if len(s.watcher.edits) > 0 {
			stop()
		}
	}
	s.halt(s.app.Run(ctx, pace))
	return quit
}
