package netplay

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/netplay/internal/wire"
)

// hear handles what the host has sent, and dials again if the link has failed.
func (j *joiner) hear(now, passed time.Duration) error {
	j.silence += passed
	broken := j.Err() // First, since the last messages may arrive just before it breaks.
	for range int(messageLimit.Burst) {
		p, ok := j.Receive()
		if !ok {
			return j.watch(broken, now)
		}
		j.silence = 0
		if err := j.handle(p); err != nil {
			return err
		}
	}
	return nil
}

// watch decides what a broken or a silent link means.
func (j *joiner) watch(broken error, now time.Duration) error {
	waited := now - j.since
	switch {
	case j.phase == following && j.finishing():
		return nil
	case j.phase == joining && broken != nil:
		return broken
	case j.phase == rejoining && (broken != nil || waited > rejoinLimit && j.expected == 0):
		return j.hostGone("it cannot be reached again")
	case j.phase != following && waited > lagLimit:
		return diag.Errorf(diag.Pos{}, "the host's snapshot has not arrived within %v", lagLimit)
	case j.phase >= following && (broken != nil || j.silence > silenceLimit):
		reason := cmp.Or(broken, fmt.Errorf("it has been silent for %v", silenceLimit))
		j.log().Warn().Int64("tick", int64(j.timeline.confirmed)).Msgf("lost the host, and trying to join again: %v", reason)
		j.hangUp(j.Link)
		j.dial(rejoining, now)
	}
	return nil
}

func (j *joiner) hostGone(reason string) error {
	d := diag.Errorf(diag.Pos{}, "the host has gone, after tick %d: %s", j.timeline.confirmed, reason)
	d.Cause = ErrHostGone
	return d
}

func (j *joiner) handle(p Packet) error {
	message, err := wire.Decode(p.Data)
	if err != nil {
		return hostFault(err)
	}
	switch m := message.(type) {
	case *wire.Update:
		return j.noteUpdate(m, p.Arrived.Sub(j.began))
	case *wire.Welcome:
		return j.enter(m)
	case *wire.Evidence:
		return j.examine(m)
	case *wire.Frames:
		if j.phase >= following && m.After <= j.timeline.received && m.Last <= j.lastTick {
			return j.timeline.receive(m)
		}
	case *wire.End:
		if j.phase >= following && m.Tick >= j.timeline.received {
			j.end = m
			return nil
		}
	case *wire.Bye:
		switch j.phase {
		case joining:
			return diag.Errorf(diag.Pos{}, "the host has refused to let this peer join: %s", m.Reason)
		case rejoining:
			return j.hostGone("it has refused to let this peer back: " + m.Reason)
		default:
			return diag.Errorf(diag.Pos{}, "the host has dropped this peer: %s", m.Reason)
		}
	}
	return errHostUnexpected
}

func (j *joiner) noteUpdate(m *wire.Update, arrived time.Duration) error {
	j.count(m.Serial)
	if took := int16(uint16(arrived.Milliseconds()) - m.Echo); m.Echo != 0 {
		j.pacer.roundTrip.add(max(float64(took), 0) / 1000)
	}
	// Before a snapshot, frames must not be acknowledged: it will replace them.
	if j.phase != following {
		return nil
	}
	if m.Received > j.pending.applied+len(j.pending.entries) || m.Last > j.finalTick() {
		return errHostUnexpected
	}
	j.updates++
	j.delivered = max(j.delivered, m.Received)
	j.pacer.hear(m.Last, arrived, j.rate())
	return j.timeline.receive(&m.Frames)
}

// enter starts again from the host's snapshot. Entries that the host has not used are sent again,
// so that each command runs once, even across a new link.
func (j *joiner) enter(m *wire.Welcome) error {
	if j.phase == following || j.hello.Spectate != (m.Seat == 0) || !j.pending.drop(m.Applied-j.pending.applied) {
		return errHostUnexpected
	}
	app, err := j.load(m.Save, io.Discard)
	if err != nil {
		return err
	}
	// The commands that the old world has not handed over would be lost with it.
	unsent := j.app.Peer().TakeSent(framework.MaxWaitingCommands)
	if err := j.adopt(app, framework.Player(m.Seat)); err != nil {
		j.discard(app)
		return err
	}
	j.timeline = newTimeline(j.Session, &j.pending, m.Sum)
	// The client scripts sit out catching up, or what they send in those ticks would pile up.
	due := app.Peer().ClientDue
	app.Peer().ClientDue = func(took time.Duration) bool { return j.ready && (due == nil || due(took)) }
	if app.Checksum() != m.Checksum {
		return diag.Errorf(diag.Pos{}, "the host's snapshot gives another world here").
			WithHint("a joiner must take the seed, the settings and the profile from the snapshot")
	}
	for _, c := range unsent {
		if err := app.Peer().Send(c); err != nil {
			return err
		}
	}
	if log := j.log().With().Int64("tick", int64(app.Tick())).Logger(); j.phase == disputing {
		log.Info().Msg("recovered from the host's state")
	} else if m.Seat == 0 {
		log.Info().Msg("joined as a spectator")
	} else {
		log.Info().Msgf("joined as player %d", m.Seat)
	}
	j.hello.Token, j.delivered, j.sampler.last = m.Token, m.Applied, nil
	j.phase, j.updates, j.ready, j.examined, j.sampled = following, 0, false, false, app.Tick()
	j.pacer = pacer{roundTrip: j.pacer.roundTrip, latest: app.Tick(), position: float64(app.Tick()), at: j.now()}
	return nil
}
