package framework

import (
	"iter"
	"math/bits"

	"github.com/tnxrun/tnx/framework/internal/world"
	"github.com/tnxrun/tnx/storage"
)

// Seats is a set of players.
type Seats uint64

// FirstSeats returns the players from 1 to n.
func FirstSeats(n int) Seats { return 1<<min(n, MaxPlayers) - 1 }

// Has reports whether a player is in the set.
func (s Seats) Has(p Player) bool { return s.With(p) == s && p >= 1 && p <= MaxPlayers }

// With returns the set with a player in it.
func (s Seats) With(p Player) Seats { return s | 1<<uint(p-1) }

// Without returns the set without a player.
func (s Seats) Without(p Player) Seats { return s &^ (1 << uint(p-1)) }

// Len returns the number of players.
func (s Seats) Len() int { return bits.OnesCount64(uint64(s)) }

// All yields the players in order.
func (s Seats) All() iter.Seq[Player] {
	return func(yield func(Player) bool) {
		for s != 0 && yield(Player(1+bits.TrailingZeros64(uint64(s)))) {
			s &= s - 1
		}
	}
}

// Seats returns the players who are in the game. That is simulation state, and is empty until tick 1.
func (a *App) Seats() Seats { return Seats(a.world.Now.Seats) }

// SetSeats says who holds a seat from a tick on, until the next that it is called for. As that tick starts,
// the other players leave, and then the new ones join. It is input, and can be late as SetInput's can.
// Until it is called, the seats are Options.Players, or online those that are taken.
func (a *App) SetSeats(tick storage.Tick, seats Seats) error {
	if err := a.checkInputTick(tick); err != nil {
		return err
	}
	if a.inputs.SetSeats(tick, uint64(seats)) {
		a.history.Invalidate(tick)
	}
	return nil
}

// OnJoin adds a function to call at the start of a tick for each player who has just taken a seat.
func (r *Registry) OnJoin(f func(Player) error) { register(r, &r.onJoin, f) }

// OnLeave adds a function to call at the start of a tick for each player who has just left one.
func (r *Registry) OnLeave(f func(Player) error) { register(r, &r.onLeave, f) }

// seatPlayers makes the seats those of the running tick.
func (a *App) seatPlayers() error {
	held, given := a.inputs.Seats(a.Tick())
	if !given && a.Online() {
		return nil
	} else if !given {
		held = uint64(FirstSeats(max(a.options.Players, 1)))
	}
	now := &a.world.Now
	for p := range Seats(now.Seats &^ held).All() {
		now.Seats = uint64(a.Seats().Without(p))
		if err := world.Notify(a.registry.onLeave, p); err != nil {
			return err
		}
	}
	for p := range Seats(held &^ now.Seats).All() {
		now.Seats = uint64(a.Seats().With(p))
		if err := world.Notify(a.registry.onJoin, p); err != nil {
			return err
		}
	}
	return nil
}
