package netplay_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tnxrun/tnx/plugins/netplay"
)

// A network is simulated, with its own time. One seed decides all that it does.
type network struct {
	random  *rand.Rand
	now     time.Duration
	waiting []netplay.Link
	host    clock
}

func (n *network) Accept() (netplay.Link, bool) {
	if len(n.waiting) == 0 {
		return nil, false
	}
	l := n.waiting[0]
	n.waiting = n.waiting[1:]
	return l, true
}

// A clock runs a little fast or slow.
type clock struct {
	*network
	drift float64
}

func (c clock) at(t time.Duration) time.Time {
	return time.Unix(1000, 0).Add(t + time.Duration(float64(t)*c.drift))
}

func (c clock) Now() time.Time { return c.at(c.now) }

// A route is the way between one joiner and the host.
type route struct {
	clock
	latency, jitter   time.Duration
	loss, duplication float64
	// Nothing passes from cutAt until mendedAt.
	cutAt, mendedAt time.Duration
	// last is the joiner's end of the latest link.
	last *end
}

func (r *route) Dial() netplay.Link {
	joiner, host := &end{route: r, owner: r.clock}, &end{route: r, owner: r.host}
	joiner.other, host.other, r.last = host, joiner, joiner
	// The host learns of a link when the first message crosses it.
	joiner.unaccepted = true
	return joiner
}

func (r *route) cut(at time.Duration) bool { return at >= r.cutAt && at < r.mendedAt }

func (r *route) delay() time.Duration {
	return max(r.latency-r.jitter+time.Duration(r.random.Int64N(int64(2*r.jitter+1))), 0)
}

// An end is one side of a link.
type end struct {
	*route
	owner clock
	other *end
	inbox []delivery
	// streamAt is when the last message on the stream to this end arrives.
	streamAt                   time.Duration
	closed, broken, unaccepted bool
	sent, received             int64
}

// A delivery with no data is the end of the stream.
type delivery struct {
	at   time.Duration
	data []byte
}

func (e *end) deliver(at time.Duration, data []byte) {
	i := len(e.inbox)
	for i > 0 && e.inbox[i-1].at > at {
		i--
	}
	e.inbox = slices.Insert(e.inbox, i, delivery{at, data})
}

func (e *end) Send(message []byte) {
	at := e.now
	for e.random.Float64() < e.loss || e.cut(at) {
		at += 2*e.latency + 30*time.Millisecond
	}
	e.other.streamAt = max(e.other.streamAt, at+e.delay())
	e.other.deliver(e.other.streamAt, message)
	e.sent += int64(len(message))
}

func (e *end) SendDatagram(message []byte) {
	if len(message) > netplay.MaxDatagram {
		panic("a datagram is too large")
	}
	e.sent += int64(len(message))
	for copies := !e.cut(e.now) && e.random.Float64() >= e.loss; copies; copies = e.random.Float64() < e.duplication {
		e.other.deliver(e.now+e.delay(), message)
	}
}

func (e *end) Receive() (netplay.Packet, bool) {
	if e.unaccepted && e.other.inbox[0].at <= e.now {
		e.unaccepted, e.waiting = false, append(e.waiting, e.other)
	}
	if e.broken || len(e.inbox) == 0 || e.inbox[0].at > e.now {
		return netplay.Packet{}, false
	}
	d := e.inbox[0]
	e.inbox, e.broken = e.inbox[1:], d.data == nil
	e.received += int64(len(d.data))
	return netplay.Packet{Data: d.data, Arrived: e.owner.at(d.at)}, !e.broken
}

func (e *end) Err() error {
	if e.broken {
		return errors.New("the link was closed")
	}
	return nil
}

func (e *end) Traffic() (sent, received int64) { return e.sent, e.received }

func (e *end) Close() {
	if e.closed {
		panic("a link is closed twice")
	}
	e.closed = true
	e.Send(nil)
}
