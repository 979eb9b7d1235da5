package netplay

import (
	"errors"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/netplay/internal/wire"
	"github.com/tnxrun/tnx/storage"
)

// A timeline is a joiner's ticks since its snapshot.
//
//	verified ≤ confirmed ≤ received      what the host has said
//	           confirmed ≤ App.Tick      the ticks between these are predicted
type timeline struct {
	app  *framework.App
	rate tickRate
	seat framework.Player
	// The frames have arrived up to received, have been given to the App up to confirmed,
	// and have given the host's hashes up to verified.
	received, confirmed, verified storage.Tick
	// frames has those after confirmed, and roster is as of that tick.
	frames []wire.Frame
	roster roster
	// hashes has this peer's for the ticks after verified, and sum adds up the earlier ones.
	hashes []uint32
	sum    uint32
	checks []check

	// pending has the local entries that no confirmed tick has used. forecast is what the predicted ticks leave of it.
	pending  *queue
	forecast queue
	// blocked is set when a predicted tick has failed. The same input would only fail again.
	blocked bool
}

// A check is the host's sum of hashes at a tick.
type check struct {
	tick storage.Tick
	sum  uint32
}

func newTimeline(s *Session, pending *queue, sum uint32) *timeline {
	tick := s.app.Tick()
	t := &timeline{
		app: s.app, rate: s.rate(), seat: s.stats.Player, received: tick, confirmed: tick, verified: tick,
		roster: rosterOf(s.app), sum: sum, pending: pending,
	}
	t.restartForecast()
	s.app.Peer().Unconfirmed = tick + 1
	return t
}

// receive keeps the frames that are new. A run that starts after a gap is passed over, and will come again.
func (t *timeline) receive(m *wire.Frames) error {
	if m.After > t.received || m.Last <= t.received {
		return nil
	}
	if m.Last-t.confirmed > wire.MaxTicks+t.rate.whole(2*lagLimit) {
		return errors.New("this peer has fallen too far behind the host")
	}
	for _, f := range m.List {
		if f.Tick <= t.received {
			continue
		}
		for _, move := range f.Moves {
			if err := checkMove(t.app.Declared(), move.Values, move.Commands); err != nil {
				return hostFault(err)
			}
		}
		t.frames = append(t.frames, f)
	}
	t.received, t.blocked, t.checks = m.Last, false, append(t.checks, check{m.Last, m.Sum})
	return nil
}

// confirm gives the App the next frame.
func (t *timeline) confirm() error {
	var frame wire.Frame
	t.confirmed++
	if len(t.frames) > 0 && t.frames[0].Tick == t.confirmed {
		frame, t.frames = t.frames[0], t.frames[1:]
	}
	for _, m := range frame.Moves {
		if framework.Player(m.Player) == t.seat && !t.pending.drop(m.Applied) {
			return errHostUnexpected
		}
	}
	t.roster.apply(frame)
	t.restartForecast()
	t.app.Peer().Unconfirmed = t.confirmed + 1
	return t.roster.give(t.app, t.confirmed)
}

func (t *timeline) restartForecast() {
	t.forecast = queue{entries: t.pending.entries}
	if t.seat != 0 {
		t.forecast.held = t.roster.held[t.seat-1]
	}
}

// predict gives a tick what it will probably have: the others hold their input, and the local entries are on time.
func (t *timeline) predict(tick storage.Tick) error {
	guess := t.roster
	guess.commands = nil
	if guess.seats.Has(t.seat) {
		_, commands := t.forecast.take(tick, t.rate)
		guess.held[t.seat-1], guess.commands = t.forecast.held, commandsOf(t.seat, commands)
	}
	return guess.give(t.app, tick)
}

// correct confirms the ticks that were predicted and have their frames now, and redoes those that were wrong.
func (t *timeline) correct() error {
	present := t.app.Tick()
	if t.confirmed >= min(t.received, present) {
		return nil
	}
	for t.confirmed < min(t.received, present) {
		if err := t.confirm(); err != nil {
			return err
		}
	}
	for tick := t.confirmed + 1; tick <= present; tick++ {
		if err := t.predict(tick); err != nil {
			return err
		}
	}
	return t.excuse(t.app.Resimulate())
}

// excuse holds back the error of a tick that is only predicted.
func (t *timeline) excuse(err error) error {
	if err != nil && t.app.Tick() >= t.confirmed {
		t.blocked = true
		return nil
	}
	return err
}

// canStep reports whether the next tick may run. One that is predicted must leave a way back to the last that is verified.
func (t *timeline) canStep() bool {
	const spareFrames = 2
	next := t.app.Tick() + 1
	depth := storage.Tick(t.app.Game().Engine.TemporalFrames - spareFrames)
	return !t.app.Quitting() && (next <= t.received || t.seat != 0 && !t.blocked && next-t.verified <= depth)
}

// step runs the next tick. It comes after correct.
func (t *timeline) step() (err error) {
	next := t.app.Tick() + 1
	if next <= t.received {
		err = t.confirm()
	} else {
		err = t.predict(next)
	}
	if err != nil {
		return err
	}
	err = t.app.Step()
	if t.app.Tick() == next { // Any error came after the tick, and is this peer's own.
		return err
	}
	return t.excuse(err)
}

func (t *timeline) hashed(tick storage.Tick, hash uint32) {
	// A tick has no hash if another plugin's error came first. The zero then shows as a desync.
	if n := int(tick - t.verified - 1); n >= 0 {
		t.hashes = append(t.hashes, make([]uint32, max(n-len(t.hashes), 0))...)
		t.hashes = append(t.hashes[:n], hash)
	}
}

// verify compares the sums of the ticks that are confirmed. If one differs, it returns its tick and false.
func (t *timeline) verify() (storage.Tick, bool) {
	for len(t.checks) > 0 && t.checks[0].tick <= min(t.confirmed, t.verified+storage.Tick(len(t.hashes))) {
		c, sum := t.checks[0], t.sum
		for _, hash := range t.hashes[:c.tick-t.verified] {
			sum += hash
		}
		if sum != c.sum {
			return c.tick, false
		}
		t.hashes, t.checks = t.hashes[c.tick-t.verified:], t.checks[1:]
		t.verified, t.sum = c.tick, sum
	}
	return 0, true
}

// settle leaves the world at a tick whose frame has arrived.
func (t *timeline) settle(tick storage.Tick) error {
	if err := t.correct(); err != nil {
		return err
	}
	for t.app.Tick() < tick {
		if err := t.step(); err != nil {
			return err
		}
	}
	if t.app.Tick() > tick {
		return t.app.Rewind(tick)
	}
	return nil
}
