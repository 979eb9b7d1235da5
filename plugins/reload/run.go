package reload

import (
	"context"

	"github.com/tnxrun/tnx/framework"
)

// Run is framework.App.Run across reloads: the pace's ticks are counted over all of
// them, and a halted session waits for an edit. It returns Err, which is nil unless
// ctx ends during such a wait.
func (s *Session) Run(ctx context.Context, pace framework.Pace) error {
	for ctx.Err() == nil {
		if s.fault != nil {
			s.await(ctx)
			continue
		}
		ticks, quit := s.runUntilEdit(ctx, pace)
		if pace.Ticks > 0 {
			pace.Ticks -= ticks
		}
		if s.fault == nil && (quit || pace.Ticks == 0 || ctx.Err() != nil) {
			break
		}
		s.Poll()
	}
	return s.fault
}

func (s *Session) await(ctx context.Context) {
	select {
	case <-s.watcher.edits:
		s.reload()
	case <-ctx.Done():
	}
}

// runUntilEdit reports whether the game has asked to quit, which App.Run does not tell
// apart from being stopped for an edit in the same tick.
func (s *Session) runUntilEdit(ctx context.Context, pace framework.Pace) (ticks int, quit bool) {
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
		if ticks++; afterTick != nil {
			afterTick()
		}
		if quit = s.app.Quitting(); len(s.watcher.edits) > 0 {
			stop()
		}
	}
	s.halt(s.app.Run(ctx, pace))
	return ticks, quit
}
