package framework

import "github.com/tnxrun/tnx/storage"

type rollback struct {
	// staleFrom is the first tick whose result no longer follows from its causes, or 0.
	staleFrom storage.Tick
}

// invalidate notes that a tick must be redone, if it has run.
func (a *App) invalidate(tick storage.Tick) {
	if tick <= a.Tick() && (a.staleFrom == 0 || tick < a.staleFrom) {
		a.staleFrom = tick
	}
}
