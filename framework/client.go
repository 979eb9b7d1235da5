package framework

import (
	"time"

	"github.com/tnxrun/tnx/storage"
)

// ClientFunction adds a function that only client scripts have, because it depends on the peer. Call it in Build.
func (r *Registry) ClientFunction(f Function) { r.claimFunction(f, &r.clientFunctions) }

// ClientFunctions returns those that plugins have registered, for a scripting plugin to offer.
func (a *App) ClientFunctions() []Function { return a.registry.clientFunctions.items }

// OnClientUpdate adds a function to call just before each update of the client scripts.
func (r *Registry) OnClientUpdate(f func()) { register(r, &r.onClientUpdate, f) }

// clientClock times the updates of the client scripts.
type clientClock struct {
	// skipped counts the ticks since the last, and took is how long that was.
	skipped int
	took    time.Duration
}

// UpdateClient is for a scripting plugin to call once in each tick, at the stage ClientHooks. Unless the tick
// is redone or ClientDue says no, it calls update with the seconds of the ticks since it last did.
func (p *Peer) UpdateClient(update func(dt float64) error) error {
	a, clock := p.app, &p.clientClock
	if a.Redoing() {
		return nil
	}
	if p.ClientDue != nil && !p.ClientDue(clock.took) {
		clock.skipped++
		return nil
	}
	for _, prepare := range a.registry.onClientUpdate {
		prepare()
	}
	began := time.Now()
	err := update(float64(clock.skipped+1) * a.Delta())
	*clock = clientClock{took: time.Since(began)}
	return err
}

// MarkLocal says that a cosmetic entity is this peer's own, as those that a client script spawns are.
// A world that starts from a save does not have it, since the script starts again there.
func (a *App) MarkLocal(h storage.Handle) { a.world.MarkLocal(h) }

// IsLocal reports whether MarkLocal has been called for an entity that exists.
func (a *App) IsLocal(h storage.Handle) bool { return a.world.IsLocal(h) }

// A CallSite is a way in which scripts may call a Function.
type CallSite struct {
	Function string
	// Client is set for a client script's code, and not for the simulation's.
	Client bool
	// Text is the first argument, or "" if that is not a string that is written there.
	Text string
	// Unary is set if there is surely no second argument.
	Unary bool
}

// NoteCallSite is for a scripting plugin to call while loading.
func (r *Registry) NoteCallSite(s CallSite) { register(r, &r.callSites, s) }

// CallSites returns all the ways in which scripts may call Functions, and maybe more, once the App is loaded.
func (a *App) CallSites() []CallSite { return a.registry.callSites }
