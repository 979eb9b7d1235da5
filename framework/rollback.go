package framework

import (
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// Window returns the oldest tick that can be returned to, and the last that has run.
func (a *App) Window() (oldest, newest storage.Tick) { return a.Store().Window() }

// Redoing reports whether the current tick has been run before. Cosmetic entities sit
// such a tick out: a system that sweeps them itself must pass over them.
func (a *App) Redoing() bool { return a.Store().Redoing() }

// Rewind returns the simulation to the end of a tick in the window. Inputs and
// corrections are kept, so stepping on repeats what happened unless they are changed.
// An error, such as a *storage.WindowError, means that nothing changed.
func (a *App) Rewind(tick storage.Tick) error { return a.history.Rewind(tick) }

// Correct changes what a Temporal field was at the end of a tick in the window. The
// next Resimulate or Step redoes the ticks since. An error means that nothing changed.
func (a *App) Correct(tick storage.Tick, entity storage.Handle, field *schema.Field, value schema.Value) error {
	return a.history.Correct(tick, entity, field, value)
}

// Past returns what a Temporal field was at the end of a tick in the window, even for
// an entity that has been destroyed since. It shows a correction of that tick at once,
// and what follows from earlier changes once they have been resimulated.
func (a *App) Past(tick storage.Tick, entity storage.Handle, field *schema.Field) (schema.Value, error) {
	return a.history.Past(tick, entity, field)
}

// Resimulate redoes the ticks that late input or a correction has made stale, up to the
// present. It redoes only the chunks that the changes can have reached, with the same
// result as Redo. If a tick fails, the world is left at the one before it.
func (a *App) Resimulate() error { return a.history.Resimulate(a.runTick) }

// Redo rewinds to a tick in the window, and redoes every one since in full.
func (a *App) Redo(from storage.Tick) error { return a.history.Redo(from, a.runTick) }

// Once reports whether an output of the current tick, such as a sound or a line of the
// log, should be delivered. It is false for one that an earlier run of the same tick
// has delivered, and true for one that only the redone tick produces. Outputs are told
// apart by a key that describes them, and equal ones by counting.
func (a *App) Once(key string) bool { return a.history.Once(key) }

func (a *App) notifyRewind(last storage.Tick) {
	a.quitting = a.quitting && a.quitAt <= last
	a.peer.outbox = a.peer.outbox[:a.peer.kept]
	for _, drop := range a.registry.onRewind {
		drop()
	}
}
