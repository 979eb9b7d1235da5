package netplay

import (
	"time"

	"github.com/tnxrun/tnx/plugins/netplay/internal/bucket"
	"github.com/tnxrun/tnx/plugins/netplay/internal/wire"
)

// The limits of a session.
const (
	MaxPlayers    = 16
	MaxSpectators = 16
	MaxInputDelay = 500 * time.Millisecond
)

// This compiles only if the messages have room for just that many seats.
var _ [wire.MaxPlayers]struct{} = [MaxPlayers]struct{}{}

const (
	// silenceLimit is how long a peer that is playing may say nothing.
	silenceLimit = 3 * time.Second
	// rejoinLimit is how long a joiner then tries to reach the host again.
	rejoinLimit = 5 * time.Second
	// lagLimit bounds joining, and how far a joiner may fall behind.
	lagLimit = time.Minute
	// snapshotGap is the least time between two snapshots for joiners, since each holds up the host.
	snapshotGap = 250 * time.Millisecond
	// maxLinks bounds the host's, with those that have not said who they are.
	maxLinks = 2 * (MaxPlayers + MaxSpectators)
	// A joiner stops adding to its entries when this many, or this many of their commands, are not applied.
	// The host drops one that has twice as many waiting.
	maxPendingEntries, maxPendingCommands = 1024, 256
	// batchSize is about the most bytes of entries or frames in one message.
	batchSize = 32 << 10
)

var (
	// commandLimit paces a player's commands. The host allows a larger burst, since delay bunches them up.
	commandLimit     = bucket.Limit{Rate: 256, Burst: 64}
	hostCommandLimit = bucket.Limit{Rate: 256, Burst: 256}
	// A joiner that passes one of these is dropped.
	messageLimit = bucket.Limit{Rate: 500, Burst: 2000}
	byteLimit    = bucket.Limit{Rate: 512 << 10, Burst: 2 << 20}
	desyncLimit  = bucket.Limit{Rate: 1.0 / 60, Burst: 3}
)
