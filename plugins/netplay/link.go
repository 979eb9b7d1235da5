package netplay

import "time"

// A Link joins the host and one joiner, who have proved to each other that they may talk. No method blocks.
// Neither side changes the bytes that it has handed over.
type Link interface {
	// Send queues a message for the stream, on which messages arrive once and in order.
	Send(message []byte)
	// SendDatagram sends at most MaxDatagram bytes, which may be lost, repeated or overtaken.
	SendDatagram(message []byte)
	// Receive returns the next message of either sort, if one has arrived.
	Receive() (Packet, bool)
	// Err says why nothing more will arrive, or is nil while something may.
	Err() error
	// Traffic returns the bytes that have been sent and received.
	Traffic() (sent, received int64)
	// Close ends the link, after a short try at delivering what is queued.
	Close()
}

// The sizes that a Link must carry.
const (
	MaxDatagram = 1000
	// MaxJoinerMessage and MaxHostMessage bound what each side sends on the stream. The host's may be a save.
	MaxJoinerMessage = 128 << 10
	MaxHostMessage   = 257 << 20
)

// A Packet is a message that has arrived.
type Packet struct {
	Data []byte
	// Arrived is by the session's Clock.
	Arrived time.Time
}

// A Listener gives a host its links.
type Listener interface {
	// Accept returns a new link, if there is one. It does not block.
	Accept() (Link, bool)
}

// A Dialer gives a joiner its link, and another if that breaks.
type Dialer interface {
	// Dial does not block: the link connects in its own time, or fails.
	Dial() Link
}

// A Clock tells the time.
type Clock interface{ Now() time.Time }

type systemClock struct{}

func (systemClock) Now() time.Time { return time.Now() }
