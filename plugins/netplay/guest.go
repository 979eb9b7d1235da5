package netplay

import (
	"errors"
	"fmt"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/netplay/internal/bucket"
	"github.com/tnxrun/tnx/plugins/netplay/internal/wire"
	"github.com/tnxrun/tnx/storage"
)

// A stage is how far a guest has come.
type stage int

const (
	// greeting has not said who it is, and waiting is due a snapshot.
	greeting stage = iota
	waiting
	// loading has been sent one, and has not caught up from it.
	loading
	playing
	gone
)

// A membership is the part of a guest that outlasts its link.
type membership struct {
	token wire.Token
	// seat is 0 for a spectator.
	seat    framework.Player
	queue   queue
	desyncs bucket.Bucket
}

// A guest is a joiner, as the host knows it.
type guest struct {
	channel
	membership
	stage stage
	// since is when it reached its stage.
	since time.Duration
	// ready is set once it has first caught up, and stays so while it recovers from a desync.
	ready bool
	// examining is set while it may send a finding.
	examining bool
	lastTick  storage.Tick
	// It has, or the stream will bring it, the frames up to delivered. It has matched the hashes up to verified.
	delivered, verified storage.Tick

	// stamp is its clock, as of stampedAt.
	stamp                uint16
	stampedAt, roundTrip time.Duration
	messages, bytes      bucket.Bucket
}

func (g *guest) String() string {
	switch {
	case g.stage == greeting:
		return "a joiner"
	case g.seat == 0:
		return "a spectator"
	}
	return fmt.Sprint("player ", g.seat)
}

// received returns how many of its entries have arrived.
func (g *guest) received() int { return g.queue.applied + len(g.queue.entries) }

var (
	errUnexpected = errors.New("it sent a message out of turn")
	errFlooding   = errors.New("it sent too much, too fast")
)

// hear handles what a guest has sent, and drops it if it has broken a rule or gone quiet.
func (h *host) hear(g *guest, now, passed time.Duration) {
	g.silence += passed
	broken := g.Err() // First, since the last messages may arrive just before it breaks.
	for g.stage != gone {
		p, ok := g.Receive()
		if !ok {
			break
		}
		g.silence = 0
		if err := h.handle(g, p, now); err != nil {
			h.dismiss(g, err)
		}
	}
	switch {
	case g.stage == gone:
	case broken != nil:
		h.lose(g, broken.Error())
	case g.silence > silenceLimit && (g.stage == playing || g.stage == greeting):
		h.lose(g, fmt.Sprintf("it has been silent for %v", silenceLimit))
	case g.stage == greeting && now-g.since > 2*silenceLimit:
		h.dismiss(g, errors.New("it did not say who it is"))
	case g.stage == loading && now-g.since > lagLimit,
		g.stage == playing && min(h.app.Tick(), g.lastTick)-g.verified > h.rate().whole(lagLimit),
		g.stage == playing && h.app.Tick()-g.lastTick > h.rate().whole(lagLimit):
		h.dismiss(g, fmt.Errorf("it has not kept up for %v", lagLimit))
	}
}

func (h *host) handle(g *guest, p Packet, now time.Duration) error {
	if !g.messages.Spend(messageLimit, now, 1) || !g.bytes.Spend(byteLimit, now, float64(len(p.Data))) {
		return errFlooding
	}
	message, err := wire.Decode(p.Data)
	if err != nil {
		return err
	}
	switch m := message.(type) {
	case *wire.Hello:
		return h.admit(g, m, now)
	case *wire.Status:
		g.count(m.Serial)
		g.stamp, g.stampedAt = m.Stamp, p.Arrived.Sub(h.began)
		return h.noteStatus(g, m)
	case *wire.Entries:
		if m.First > g.received() {
			return errUnexpected
		}
		return h.noteEntries(g, m)
	case *wire.Mismatch:
		return h.answerMismatch(g, m, now)
	case *wire.Finding:
		if !g.examining {
			return errUnexpected
		}
		g.examining = false
		h.log().Warn().Msgf("%v reports: %.1000s", g, m.Text)
	case *wire.Bye:
		if h.end == nil {
			h.log().Info().Int64("tick", int64(h.app.Tick())).Msgf("%v has left", g)
		}
		h.remove(g)
	default:
		return errUnexpected
	}
	return nil
}

func (h *host) noteStatus(g *guest, m *wire.Status) error {
	if g.stage < loading { // A datagram can overtake the hello.
		return nil
	}
	if m.Received > min(h.history.last(), g.lastTick) {
		return errors.New("it acknowledged a tick that was not sent")
	}
	// One that is older than the snapshot says nothing of whether that has been loaded.
	if g.stage == loading && m.Ready && m.Verified >= g.verified {
		if !g.ready {
			h.log().Info().Int64("tick", int64(h.app.Tick())).Msgf("%v has joined", g)
		}
		g.stage, g.ready = playing, true
	}
	g.delivered, g.verified = max(g.delivered, m.Received), max(g.verified, m.Verified)
	g.roundTrip = time.Duration(m.RoundTrip) * time.Millisecond
	return h.noteEntries(g, &m.Entries)
}

// noteEntries queues those that are new. A run that starts after a gap is passed over, and will come again.
func (h *host) noteEntries(g *guest, m *wire.Entries) error {
	known := g.received() - m.First
	if known < 0 || known >= len(m.List) {
		return nil
	}
	if g.seat == 0 || g.stage < loading {
		return errors.New("it sent input, and has no seat")
	}
	for _, e := range m.List[known:] {
		if err := checkMove(h.app.Declared(), e.Values, e.Commands); err != nil {
			return fmt.Errorf("its input is malformed: %w", err)
		}
	}
	g.queue.entries = append(g.queue.entries, m.List[known:]...)
	if len(g.queue.entries) > 2*maxPendingEntries || g.queue.waiting() > 2*maxPendingCommands {
		return errFlooding
	}
	return nil
}

// tell sends a guest every frame that it has not acknowledged, if a datagram is due.
func (h *host) tell(g *guest) {
	now, last := h.now(), min(h.history.last(), g.lastTick)
	if !g.due(now) {
		return
	}
	update := wire.Update{Serial: g.serial, Received: g.received(), Frames: h.history.batch(g.delivered, last)}
	if g.expected > 0 {
		update.Echo = g.stamp + uint16((now - g.stampedAt).Milliseconds())
	}
	data := wire.Encode(&update)
	if len(data) > MaxDatagram || update.Last < last {
		h.flush(g)
		update.Frames = h.history.batch(last, last)
		data = wire.Encode(&update)
	}
	g.SendDatagram(data)
	// A host with much to say says it less often, which repeats each frame fewer times.
	const overhead, bytesPerSecond = 40, 8000
	g.gap = time.Duration(len(h.guests)*(len(data)+overhead)) * time.Second / bytesPerSecond
}

// flush puts those frames on the stream.
func (h *host) flush(g *guest) {
	for last := min(h.history.last(), g.lastTick); g.delivered < last; {
		frames := h.history.batch(g.delivered, last)
		g.send(&frames)
		g.delivered = frames.Last
	}
}
