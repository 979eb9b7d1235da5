package framework

import (
	"fmt"
	"slices"
	"time"

	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// A Peer is what one App knows that the others of a session do not. None of it is simulation state,
// so only a client script or cosmetic code may look at it. Whatever drives a session sets the fields.
type Peer struct {
	// Player is the local seat, or 0 for a spectator or a dedicated host. It starts as 1.
	Player Player
	// Input is the local player's controls at this moment, with those that are not sent and before any delay.
	// If it is nil, they are the player's input in the last tick.
	Input Controls
	// Unconfirmed is the first tick that may still change, or 0 if no tick that has run can.
	Unconfirmed storage.Tick
	// ClientDue, if set, says whether the client scripts update in this tick. It is given how long their last update took.
	ClientDue func(took time.Duration) bool

	app         *App
	clientClock clientClock
	// outbox has the commands that have been sent and not taken. The running tick has sent those from kept on.
	outbox []Command
	kept   int
	// quitting is not state, so no rollback takes it back.
	quitting bool
}

// MaxWaitingCommands bounds those that have been sent, and have not been taken.
const MaxWaitingCommands = 256

// Peer returns the App's own.
func (a *App) Peer() *Peer { return &a.peer }

// Online reports whether Options.Online is set.
func (a *App) Online() bool { return a.options.Online }

// Confirmed returns the last tick that has run and cannot change.
func (p *Peer) Confirmed() storage.Tick {
	if p.Unconfirmed > 0 {
		return min(p.Unconfirmed-1, p.app.Tick())
	}
	return p.app.Tick()
}

// Send sends a command as the local player. Offline it runs in the next tick. It does nothing for a peer
// that has no seat, or while a replay plays. If a tick that sends one fails, it is not sent.
func (p *Peer) Send(c Command) error {
	if err := c.Check(); err != nil || p.Player == 0 || p.app.options.Replay != nil {
		return err
	}
	if len(p.outbox) == MaxWaitingCommands {
		return fmt.Errorf("%d commands are waiting to be sent already", MaxWaitingCommands)
	}
	c.Player = p.Player
	p.outbox = append(p.outbox, c)
	if !p.app.history.InTick() {
		p.kept = len(p.outbox)
	}
	return nil
}

// Quit ends the run for this peer alone, as closing its window does. Offline that is App.Quit. Online a joiner
// leaves its seat, and a host ends the session. It does nothing while a replay plays.
func (p *Peer) Quit() {
	switch {
	case p.app.options.Replay != nil:
	case p.app.Online():
		p.quitting = true
	default:
		p.app.Quit()
	}
}

// Quitting reports whether Quit has asked to leave a session.
func (p *Peer) Quitting() bool { return p.quitting }

// TakeSent removes and returns up to n of the commands that have been sent, in order. It stops at one
// that has an entity whose spawn is not confirmed, since the id might yet go to another.
func (p *Peer) TakeSent(n int) []Command {
	ready := 0
	for ; ready < min(n, p.kept); ready++ {
		settled := true
		_, _ = p.outbox[ready].decode(new(state.Journal), func(h storage.Handle) storage.Handle { // Send has checked it.
			settled = settled && !p.app.world.BornAfter(h, p.Confirmed())
			return h
		})
		if !settled {
			break
		}
	}
	taken := slices.Clone(p.outbox[:ready])
	p.outbox, p.kept = slices.Delete(p.outbox, 0, ready), p.kept-ready
	return taken
}

// rename keeps the entities of waiting commands the same through a rollback.
func (p *Peer) rename(renamed map[storage.Handle]storage.Handle) {
	for i, c := range p.outbox {
		list, _ := c.decode(new(state.Journal), func(h storage.Handle) storage.Handle { // Send has checked it.
			if now, ok := renamed[h]; ok {
				return now
			}
			return h
		})
		p.outbox[i].Data = string(list.AppendCanonical(nil))
	}
	// A longer handle may have made one too large.
	p.outbox = slices.DeleteFunc(p.outbox, func(c Command) bool { return c.Check() != nil })
	p.kept = len(p.outbox)
}

// deliver gives the next tick what has been sent, as there is no session to do so.
func (p *Peer) deliver() error {
	a := p.app
	if a.Online() || p.kept == 0 || a.Redoing() {
		return nil
	}
	return a.SetCommands(a.Tick()+1, append(a.Commands(a.Tick()+1), p.TakeSent(p.kept)...))
}

// OnRename adds a function to call, online, when a rollback has changed what some handles of the
// simulation name. A spawn that the corrected timeline also has may now have another handle. One that it
// lacks is given a handle that names nothing. Whatever is not rolled back, and holds handles, must follow.
// The fields of cosmetic entities have done so already.
func (r *Registry) OnRename(f func(renamed map[storage.Handle]storage.Handle)) {
	register(r, &r.on.Rename, f)
}

// SpawnedInRedo tells a function given to OnRename whether the rollback has spawned a cosmetic entity.
// What such a one holds is of the corrected timeline already.
func (a *App) SpawnedInRedo(h storage.Handle) bool { return a.world.SpawnedInRedo(h) }

// SetCosmetic says whether the code that runs from here on is cosmetic, and so is left out of a redone tick.
// Online, a cosmetic entity that any other code spawns is taken back if its tick is redone without it.
func (a *App) SetCosmetic(running bool) { a.world.CosmeticCode = running }

// A Fingerprint identifies a mod by its content. Line endings and zipping make no difference to it.
type Fingerprint struct {
	Name, Version string
	// Hash covers its definitions, its scripts and what has been given to Registry.SimulationFile.
	Hash uint64
}

// Fingerprints returns those of the mods, in load order.
func (a *App) Fingerprints() ([]Fingerprint, error) {
	mods, err := a.files.Fingerprints()
	prints := make([]Fingerprint, len(mods))
	for i, m := range mods {
		prints[i] = Fingerprint(m)
	}
	return prints, err
}

// Plugins returns the names of Options.Plugins.
func (a *App) Plugins() (names []string) {
	for _, p := range a.options.Plugins {
		names = append(names, p.Name())
	}
	return names
}
