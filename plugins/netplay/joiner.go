package netplay

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/netplay/internal/bucket"
	"github.com/tnxrun/tnx/plugins/netplay/internal/wire"
	"github.com/tnxrun/tnx/storage"
)

// ErrHostGone is the Cause of the error of a joiner that has lost the host.
var ErrHostGone = errors.New("the host has gone")

// A joinPhase is what a joiner is doing.
type joinPhase int

const (
	// joining and rejoining wait for a snapshot, on a new link.
	joining joinPhase = iota
	rejoining
	following
	// disputing has reported a desync, and waits for the answer.
	disputing
)

// A joiner follows a host, and predicts what that has not yet confirmed.
type joiner struct {
	*Session
	channel
	dialer   Dialer
	hello    wire.Hello
	onDesync func(Desync)
	desyncs  bucket.Bucket

	phase joinPhase
	// since is when the phase began.
	since time.Duration
	// timeline is nil until the first snapshot.
	timeline *timeline
	pacer    pacer
	// updates counts those since the snapshot. ready is set once the joiner has caught up from that.
	updates         int
	ready, examined bool
	// end is nil until the host has confirmed its last tick.
	end *wire.End

	sampler sampler
	pending queue
	// delivered counts the entries that the host has, or that the stream will bring it.
	delivered int
	// sampled is the last tick that input was read for, and stalled the last that was counted as a stall.
	sampled, stalled storage.Tick
}

// Join loads the mods, and starts to join a host. The world is the host's once that has let it in.
func Join(c JoinConfig) (*Session, error) {
	if c.Seat < 0 || c.Seat > MaxPlayers {
		return nil, fmt.Errorf("netplay: there is no seat %d: they are numbered from 1 to %d", c.Seat, MaxPlayers)
	}
	s, err := open(c.Config)
	if err != nil {
		return nil, err
	}
	j := &joiner{Session: s, dialer: c.Dialer, onDesync: c.OnDesync}
	j.hello, err = s.identity()
	if err != nil {
		return nil, errors.Join(err, s.app.Close())
	}
	j.hello.Spectate, j.hello.Seat, j.hello.LastTick = c.Spectate, int(c.Seat), s.lastTick
	s.role = j
	j.dial(joining, s.now())
	return s, nil
}

func (j *joiner) dial(phase joinPhase, now time.Duration) {
	j.channel, j.phase, j.since, j.ready = channel{Link: j.dialer.Dial()}, phase, now, false
	j.send(&j.hello)
}

func (j *joiner) hashed(tick storage.Tick, hash uint32) { j.timeline.hashed(tick, hash) }

func (j *joiner) links() []Link {
	if j.done {
		return nil
	}
	return []Link{j.Link}
}

func (j *joiner) update(now, passed time.Duration) time.Duration {
	err := j.hear(now, passed)
	if err == nil && j.phase == following {
		err = j.follow(j.now())
	}
	if err != nil || j.phase == following && j.arrived() {
		j.stop(err)
		return now
	}
	j.tell()
	if j.phase != following || !j.timeline.canStep() {
		return now + pollGap/4
	}
	wait := j.rate().time(float64(j.app.Tick()+1) - j.pacer.position)
	if wait <= 0 || j.finishing() {
		return now
	}
	return j.pacer.at + max(wait, time.Millisecond/2)
}

// finalTick returns the last that this peer is to run.
func (j *joiner) finalTick() storage.Tick {
	if j.end != nil {
		return min(j.lastTick, j.end.Tick)
	}
	return j.lastTick
}

// finishing reports whether every frame that is wanted has come.
func (j *joiner) finishing() bool { return j.timeline.received >= j.finalTick() }

// arrived reports whether the last tick is confirmed, or one that quits.
func (j *joiner) arrived() bool {
	t := j.timeline
	if j.app.Quitting() && t.confirmed == j.app.Tick() {
		return true
	}
	return t.verified >= j.finalTick()
}

// follow corrects the ticks that have run, and runs those that are due.
func (j *joiner) follow(now time.Duration) error {
	t := j.timeline
	if err := t.correct(); err != nil {
		return err
	}
	j.pace(now)
	due := min(storage.Tick(j.pacer.position), j.finalTick())
	if j.finishing() {
		due = j.finalTick()
	}
	for {
		if tick, same := t.verify(); !same {
			return j.reportMismatch(tick, now)
		}
		if j.app.Tick() >= due || !t.canStep() || j.now() > now+workSlice {
			break
		}
		j.sample(j.app.Tick() + 1)
		if err := t.step(); err != nil {
			return err
		}
		j.news = true
	}
	if j.ready && j.app.Tick() < due && !t.canStep() && !j.app.Quitting() {
		j.stats.Stalls += int(max(due-max(j.stalled, j.app.Tick()), 0))
		j.stalled = max(j.stalled, due)
	}
	j.ready = j.ready || j.updates > 0 && (j.app.Tick() >= j.pacer.latest || j.pacer.offset.samples > 0 && j.app.Tick() >= due)
	return nil
}

// pace chooses the input delay, and moves the pacer on. A spectator stays a little behind the host's news.
func (j *joiner) pace(now time.Duration) {
	rate, ahead := j.rate(), -j.pacer.margin()-heartbeat
	if d := j.config.InputDelay; d != nil {
		j.stats.InputDelay = int(rate.whole(*d))
	} else if want := j.pacer.delay(); (want - rate.time(float64(j.stats.InputDelay))).Abs() > max(rate.time(0.75), sendGap/2) {
		j.stats.InputDelay = int(rate.whole(want))
	}
	if j.stats.Player != 0 {
		ahead = max(ahead, j.pacer.lead()-rate.time(float64(j.stats.InputDelay)))
	}
	j.stats.Stalls += j.pacer.advance(now, ahead, rate)
	j.stats.RoundTrip, j.stats.Loss = seconds(j.pacer.roundTrip.mean), j.loss()
}

// sample reads the local input, unless the tick is only being caught up with or run again.
func (j *joiner) sample(tick storage.Tick) {
	if !j.ready || tick <= j.sampled {
		return
	}
	j.sampled = tick
	if j.sampler.sample(j.Session, tick, &j.pending) {
		f, all := &j.timeline.forecast, j.pending.entries
		f.entries = all[len(all)-len(f.entries)-1:]
	}
}

// tell sends the host every entry that it has not acknowledged, if a datagram is due.
func (j *joiner) tell() {
	now := j.now()
	if !j.due(now) {
		return
	}
	status := wire.Status{
		Serial: j.serial, Stamp: uint16(now.Milliseconds()), Ready: j.ready,
		RoundTrip: uint16(min(math.Ceil(j.pacer.roundTrip.mean*1000), math.MaxUint16)),
	}
	if j.phase < following {
		j.SendDatagram(wire.Encode(&status))
		return
	}
	status.Received, status.Verified, status.Entries = j.timeline.received, j.timeline.verified, j.undelivered()
	data, all := wire.Encode(&status), j.pending.applied+len(j.pending.entries)
	if len(data) > MaxDatagram || status.First+len(status.List) < all {
		for j.delivered < all {
			batch := j.undelivered()
			j.send(&batch)
			j.delivered = batch.First + len(batch.List)
		}
		status.Entries = j.undelivered()
		data = wire.Encode(&status)
	}
	j.SendDatagram(data)
}

// undelivered returns the entries that the host may lack, or as many as one message should hold.
func (j *joiner) undelivered() wire.Entries {
	first := max(j.delivered, j.pending.applied)
	list, n := j.pending.entries[first-j.pending.applied:], 0
	for size := 0; n < len(list) && size < batchSize; n++ {
		size += weight(list[n].Values, list[n].Commands)
	}
	return wire.Entries{First: first, List: list[:n]}
}

// stop leaves at once, with the world at the last confirmed tick.
func (j *joiner) stop(err error) {
	if t := j.timeline; t != nil {
		last := min(t.confirmed, j.app.Tick())
		if oldest, _ := j.app.Window(); j.phase == disputing {
			last = min(last, max(t.verified, oldest))
		}
		if j.app.Tick() > last {
			err = errors.Join(err, j.app.Rewind(last))
		}
	}
	if j.end != nil && j.end.Tick == j.app.Tick() && err == nil {
		if j.end.Failure != "" && j.end.Tick < j.lastTick {
			err = diag.Errorf(diag.Pos{}, "the host has stopped after tick %d: %s", j.end.Tick, j.end.Failure)
		} else if j.end.Tick < j.lastTick {
			j.log().Info().Int64("tick", int64(j.end.Tick)).Msg("the host has ended the session")
		}
	}
	j.send(&wire.Bye{})
	j.hangUp(j.Link)
	j.done, j.err = true, cmp.Or(j.err, err)
}

var errHostUnexpected = hostFault(errUnexpected)

func hostFault(err error) error { return fmt.Errorf("the host has broken the protocol: %w", err) }

func desyncsError(tick storage.Tick) error {
	return diag.Errorf(diag.Pos{}, "another desync by tick %d: this world has differed from the host's too often", tick).
		WithHint("the simulation depends on something that is not simulation state: run tnxrun check and tnxrun verify")
}
