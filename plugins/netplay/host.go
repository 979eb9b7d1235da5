package netplay

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/netplay/internal/wire"
	"github.com/tnxrun/tnx/storage"
)

// A host runs the ticks that are final, and tells its guests what they had.
type host struct {
	*Session
	listener Listener
	self     wire.Hello
	// quorum is how many must be seated to start.
	quorum int
	guests []*guest
	// departed remembers the latest guests to lose their links, in case they come back.
	departed []membership
	// vacated has the seats that were left since the last tick. They stay empty in the next, so that the game sees it.
	vacated    framework.Seats
	snapshotAt time.Duration

	// own is nil for a dedicated host.
	own     *queue
	sampler sampler
	roster  roster
	history history
	hash    uint32

	started bool
	// origin is when originTick was due.
	origin     time.Duration
	originTick storage.Tick
	slow       bool
	// end is nil until the last tick has run. The host then waits for its guests, until leaveBy.
	end     *wire.End
	leaveBy time.Duration
}

// maxLag is how far the host may fall behind real time before it gives that time up.
const maxLag = 250 * time.Millisecond

// Host loads a world, runs its tick 0 and opens it to joiners.
func Host(c HostConfig) (*Session, error) {
	if c.Players < 0 || c.Players > MaxPlayers {
		return nil, fmt.Errorf("netplay: a session has at most %d players, not %d", MaxPlayers, c.Players)
	}
	s, err := open(c.Config)
	if err != nil {
		return nil, err
	}
	h := &host{Session: s, listener: c.Listener, quorum: max(c.Players, 1), snapshotAt: -snapshotGap}
	s.role = h
	if err := h.begin(c.Dedicated); err != nil {
		return nil, errors.Join(err, s.app.Close())
	}
	return s, nil
}

func (h *host) begin(dedicated bool) (err error) {
	h.self, err = h.identity()
	if err != nil {
		return err
	}
	var seat framework.Player
	if !dedicated {
		seat, h.own = 1, &queue{held: inputOf(h.app.Declared(), nil)}
	}
	if err := h.adopt(h.app, seat); err != nil {
		return err
	}
	if h.app.Tick() > h.lastTick {
		return diag.Errorf(diag.Pos{}, "the session is to end at tick %d, and starts at tick %d", h.lastTick, h.app.Tick()).
			WithHint("a session's last tick is counted from the start of the game, and not from the save")
	}
	if d := h.config.InputDelay; d != nil {
		h.stats.InputDelay = int(h.rate().whole(*d))
	}
	h.roster, h.history = rosterOf(h.app), history{first: h.app.Tick(), ticks: []confirmedTick{{}}}
	return nil
}

func (h *host) hashed(_ storage.Tick, hash uint32) { h.hash = hash }

func (h *host) links() (links []Link) {
	for _, g := range h.guests {
		links = append(links, g.Link)
	}
	return links
}

func (h *host) update(now, passed time.Duration) time.Duration {
	h.accept(now)
	for _, g := range slices.Clone(h.guests) {
		h.hear(g, now, passed)
	}
	h.welcomeWaiting(now)
	next := h.tick(now)
	oldest, roundTrip, loss := h.app.Tick(), time.Duration(0), 0.0
	for _, g := range h.guests {
		if g.stage >= loading {
			h.tell(g)
			oldest, roundTrip, loss = min(oldest, g.verified), max(roundTrip, g.roundTrip), max(loss, g.loss())
		}
	}
	if roundTrip > 0 {
		h.stats.RoundTrip, h.stats.Loss = roundTrip, loss
	}
	h.history.forget(oldest)
	if h.end != nil && (len(h.guests) == 0 || now > h.leaveBy) {
		for _, g := range slices.Clone(h.guests) {
			h.remove(g)
		}
		h.done = true
	}
	return next
}

// tick runs the ticks that are due, and returns when the next is.
func (h *host) tick(now time.Duration) time.Duration {
	if !h.started && h.end == nil && h.seats().Len() >= h.quorum {
		h.started, h.origin, h.originTick, h.vacated = true, now, h.app.Tick(), 0
		h.log().Info().Int("players", h.seats().Len()).Msg("the game has started")
	}
	for h.started && h.end == nil {
		due := h.origin + h.rate().time(float64(h.app.Tick()+1-h.originTick))
		switch {
		case h.app.Tick() >= h.lastTick || h.app.Quitting():
			h.finish(nil, lagLimit)
		case due > now || h.now() > now+workSlice:
			return due
		case due < now-maxLag:
			h.origin, h.originTick = now, h.app.Tick()+1
			if !h.slow {
				h.log().Warn().Int64("tick", int64(h.app.Tick())).Msg("the host has fallen behind the tick rate, so the game is running slowly")
			}
			h.slow = true
		default:
			if err := h.step(); err != nil {
				h.finish(err, lagLimit)
			}
		}
	}
	return now + pollGap
}

// seats returns those whose holders are there to play.
func (h *host) seats() (seats framework.Seats) {
	if h.own != nil {
		seats = seats.With(1)
	}
	for _, g := range h.guests {
		if g.ready && g.seat != 0 && (!h.started || !h.vacated.Has(g.seat)) {
			seats = seats.With(g.seat)
		}
	}
	return seats
}

// step runs one tick, which confirms it.
func (h *host) step() error {
	tick := h.app.Tick() + 1
	if h.own != nil {
		h.sampler.sample(h.Session, tick, h.own)
	}
	frame := h.compose(tick)
	h.roster.apply(frame)
	if err := h.roster.give(h.app, tick); err != nil {
		return err
	}
	err := h.app.Step()
	if h.app.Tick() == tick { // A tick can stand and still give an error, which may have kept it from being hashed.
		if err != nil {
			h.hash = uint32(h.app.TickHash())
		}
		h.history.add(frame, h.hash)
	}
	for _, g := range h.guests {
		g.news = true
	}
	return err
}

// compose draws a tick's frame from the players' queues.
func (h *host) compose(tick storage.Tick) wire.Frame {
	seats, frame := h.seats(), wire.Frame{Tick: tick}
	h.vacated = 0
	if seats != h.roster.seats {
		frame.Reseated, frame.Seats = true, uint16(seats)
	}
	queues := [MaxPlayers]*queue{h.own}
	for _, g := range h.guests {
		if g.ready && seats.Has(g.seat) {
			queues[g.seat-1] = &g.queue
		}
	}
	rest := inputOf(h.app.Declared(), nil)
	for i, q := range queues {
		move, held := wire.Move{Player: i + 1}, rest
		if q != nil {
			move.Applied, move.Commands = q.take(tick, h.rate())
			held = q.held
		}
		move.Values = held.since(h.roster.held[i])
		if move.Applied > 0 || len(move.Values) > 0 {
			frame.Moves = append(frame.Moves, move)
		}
	}
	return frame
}

func (h *host) stop(err error) { h.finish(err, silenceLimit) }

// finish confirms no more ticks, and gives the guests a time in which to reach the last.
func (h *host) finish(err error, patience time.Duration) {
	h.err = cmp.Or(h.err, err)
	if h.end != nil {
		h.leaveBy = min(h.leaveBy, h.now()+patience)
		return
	}
	h.end, h.leaveBy = &wire.End{Tick: h.history.last()}, h.now()+patience
	if err != nil {
		h.end.Failure = err.Error()
	}
	for _, g := range h.guests {
		if g.stage >= loading {
			h.flush(g)
			g.send(h.end)
		}
	}
}
