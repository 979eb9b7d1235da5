package netplay

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/netplay/internal/wire"
)

func (h *host) accept(now time.Duration) {
	for range maxLinks {
		link, ok := h.listener.Accept()
		if !ok {
			return
		}
		g := &guest{channel: channel{Link: link}, since: now}
		h.guests = append(h.guests, g)
		if len(h.guests) > maxLinks {
			h.dismiss(g, errors.New("too many are joining at once"))
		}
	}
}

// admit gives a guest a seat, or a place to watch from. It takes the seat once it has caught up.
func (h *host) admit(g *guest, hello *wire.Hello, now time.Duration) error {
	switch found := differences(&h.self, hello); {
	case g.stage != greeting:
		return errUnexpected
	case len(found) > 0:
		return errors.New(strings.Join(found, "; "))
	case h.end != nil:
		return errors.New("the session has ended")
	}
	m := membership{seat: framework.Player(hello.Seat)}
	if hello.Token == (wire.Token{}) {
		_, _ = rand.Read(m.token[:]) // It never fails.
	} else if !h.recall(hello.Token, &m) {
		return errors.New("it is not the session that the joiner was in")
	}
	taken, spectators := h.occupancy()
	switch {
	case hello.Spectate && spectators == MaxSpectators:
		return fmt.Errorf("there are %d spectators already", MaxSpectators)
	case hello.Spectate:
		m.seat = 0
	case taken.Len() == MaxPlayers:
		return fmt.Errorf("all %d seats are taken", MaxPlayers)
	case taken.Has(m.seat) && hello.Token == (wire.Token{}):
		return fmt.Errorf("seat %d is taken", m.seat)
	case taken.Has(m.seat) || m.seat == 0:
		m.seat = slices.Collect((framework.FirstSeats(MaxPlayers) &^ taken).All())[0]
	}
	m.queue.entries, m.queue.held = nil, inputOf(h.app.Declared(), nil)
	g.membership, g.stage, g.since, g.lastTick = m, waiting, now, hello.LastTick
	return nil
}

// recall finds a joiner that has come back. The host may not yet have noticed that its old link is dead.
func (h *host) recall(token wire.Token, into *membership) bool {
	if i := slices.IndexFunc(h.guests, func(g *guest) bool { return g.token == token }); i >= 0 {
		h.lose(h.guests[i], "it has come back on a new link")
	}
	i := slices.IndexFunc(h.departed, func(m membership) bool { return m.token == token })
	if i >= 0 {
		*into = h.departed[i]
		h.departed = slices.Delete(h.departed, i, i+1)
	}
	return i >= 0
}

func (h *host) occupancy() (taken framework.Seats, spectators int) {
	if h.own != nil {
		taken = taken.With(1)
	}
	for _, g := range h.guests {
		if g.seat != 0 {
			taken = taken.With(g.seat)
		} else if g.stage != greeting {
			spectators++
		}
	}
	return taken, spectators
}

// welcomeWaiting takes one snapshot for all the guests that are due one.
func (h *host) welcomeWaiting(now time.Duration) {
	due := slices.DeleteFunc(slices.Clone(h.guests), func(g *guest) bool { return g.stage != waiting })
	if len(due) > 0 && now-h.snapshotAt >= snapshotGap {
		h.welcome(due...)
	}
}

func (h *host) welcome(guests ...*guest) {
	save, err := snapshotOf(h.app)
	tick, checksum := h.app.Tick(), h.app.Checksum()
	h.snapshotAt = h.now()
	for _, g := range guests {
		switch {
		case err != nil:
			h.dismiss(g, fmt.Errorf("the host cannot save its world: %w", err))
		case g.lastTick < tick:
			h.dismiss(g, fmt.Errorf("the joiner is to stop at tick %d, and the game is at tick %d", g.lastTick, tick))
		default:
			g.stage, g.since, g.delivered, g.verified = loading, h.snapshotAt, tick, tick
			g.send(&wire.Welcome{
				Seat: int(g.seat), Token: g.token, Applied: g.queue.applied, Checksum: checksum, Sum: h.history.sum(tick), Save: save,
			})
			if h.end != nil {
				g.send(h.end)
			}
		}
	}
}

// dismiss refuses or drops a guest for good, and tells it why.
func (h *host) dismiss(g *guest, reason error) {
	verb := "dropped"
	if g.stage < loading {
		verb = "refused"
	}
	h.log().Warn().Int64("tick", int64(h.app.Tick())).Msgf("%v is %s: %v", g, verb, reason)
	g.send(&wire.Bye{Reason: reason.Error()})
	h.remove(g)
}

// lose gives up a guest's link. It may come back.
func (h *host) lose(g *guest, reason string) {
	h.log().Info().Int64("tick", int64(h.app.Tick())).Msgf("%v has left: %s", g, reason)
	if g.stage != greeting {
		g.queue.entries = nil
		h.departed = append(h.departed[max(len(h.departed)-maxLinks, 0):], g.membership)
	}
	h.remove(g)
}

func (h *host) remove(g *guest) {
	if g.ready && g.seat != 0 {
		h.vacated = h.vacated.With(g.seat)
	}
	g.stage = gone
	h.guests = slices.DeleteFunc(h.guests, func(other *guest) bool { return other == g })
	h.hangUp(g.Link)
}
