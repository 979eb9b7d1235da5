package netplay

import (
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/storage"
)

// Config is what the host and a joiner both need. Only Load must be set.
type Config struct {
	// Load returns a new App that has not started, with Options.Online and a [Plugin]. It starts from the save,
	// if that is not nil. The session closes it. A joiner's must leave the seed and the settings to the save,
	// and must neither read nor write a profile.
	Load func(*framework.Save) (*framework.App, error)
	// OnWorld is told of each App that the session plays in, before the last one is closed.
	// A joiner has a new one whenever it takes a snapshot.
	OnWorld func(*framework.App)
	// Input returns the local player's controls, by their full names. It is called once for each new tick.
	Input func() framework.Controls
	// Shared returns the part of those controls that the simulation reads. Only that is sent.
	Shared func(framework.Controls) framework.Controls
	// InputDelay holds local input back, which makes rollbacks shorter. If it is nil, it follows the round trip.
	InputDelay *time.Duration
	// LastTick ends this peer once that tick is confirmed.
	LastTick *storage.Tick
	// Engine names this build. A joiner's must be the host's.
	Engine string
	// Clock defaults to the system's.
	Clock Clock
}

// HostConfig is what Host needs.
type HostConfig struct {
	Config
	Listener Listener
	// Players is how many must be seated before the first tick. Zero means 1.
	Players int
	// Dedicated leaves the host without a seat.
	Dedicated bool
}

// JoinConfig is what Join needs.
type JoinConfig struct {
	Config
	Dialer   Dialer
	Spectate bool
	// Seat asks for one that is free. Zero takes the lowest.
	Seat framework.Player
	// OnDesync is told when this peer's world has differed from the host's, before it takes the host's.
	// Without it, the difference is logged.
	OnDesync func(Desync)
}

// Stats describes a session so far.
type Stats struct {
	// Player is the local seat, or 0.
	Player framework.Player
	// Confirmed is the last tick that has run and cannot change.
	Confirmed storage.Tick
	// Stalls counts the ticks that were due, and had to wait for the host.
	Rollbacks, RedoneTicks, Stalls int
	Desyncs                        int
	// RoundTrip and Loss are recent figures, and for the host are those of its worst link.
	// Loss is the share of datagrams that did not reach this peer.
	RoundTrip time.Duration
	Loss      float64
	// InputDelay is in ticks.
	InputDelay               int
	BytesSent, BytesReceived int64
}
