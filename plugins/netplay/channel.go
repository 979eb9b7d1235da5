package netplay

import (
	"time"

	"github.com/tnxrun/tnx/plugins/netplay/internal/wire"
)

// Datagrams are at least sendGap apart, which at 60 ticks a second is every second tick,
// and are due after heartbeat in any case, which is by the third.
const sendGap, heartbeat = 25 * time.Millisecond, 45 * time.Millisecond

// A channel is one end of a link, with what is known of its health.
type channel struct {
	Link
	// silence is how long it is since anything arrived.
	silence time.Duration
	// sentAt is when the last datagram went, and news is set if a tick has run since.
	sentAt time.Duration
	news   bool
	// gap, if it is over sendGap, spaces the datagrams out further.
	gap time.Duration
	// serial numbers the datagrams that go, and newest is the highest number that has come.
	serial, newest byte
	// expected and arrived count recent datagrams. Older ones fade from both.
	expected, arrived float64
}

func (c *channel) send(m wire.Message) { c.Send(wire.Encode(m)) }

// due reports whether it is time for a datagram, and if so counts one as sent.
func (c *channel) due(now time.Duration) bool {
	if since := now - c.sentAt; since < min(max(sendGap, c.gap), heartbeat) || since < heartbeat && !c.news {
		return false
	}
	c.sentAt, c.news = now, false
	c.serial++
	return true
}

// count notes the number of a datagram that has arrived.
func (c *channel) count(serial byte) {
	const fade = 0.995
	if c.expected == 0 {
		c.newest = serial - 1
	}
	for range int8(serial - c.newest) {
		c.expected, c.arrived, c.newest = c.expected*fade+1, c.arrived*fade, serial
	}
	c.arrived++
}

func (c *channel) loss() float64 { return max(1-(c.arrived+1)/(c.expected+1), 0) }
