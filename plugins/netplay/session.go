package netplay

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/rs/zerolog"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/netplay/internal/wire"
	"github.com/tnxrun/tnx/storage"
)

// A Session is one peer's part in a game. It belongs to the goroutine that ticks.
type Session struct {
	config Config
	role   role
	app    *framework.App
	began  time.Time
	// lastTick is wire.Never if there is no limit.
	lastTick storage.Tick
	// stats has the traffic only of the links that are closed.
	stats Stats
	done  bool
	err   error
	// updated is when Update last began.
	updated time.Duration
}

// A role is the host or a joiner. Its times are measured from the start of the session.
type role interface {
	// update does what is due, and returns when more will be. A peer's silence grows by passed.
	update(now, passed time.Duration) (next time.Duration)
	// hashed is told of each tick that ends, in a rollback too.
	hashed(tick storage.Tick, hash uint32)
	// stop begins to end the session.
	stop(error)
	links() []Link
}

const (
	// pollGap is the longest wait between updates, and workSlice about the longest that one goes on ticking.
	pollGap, workSlice = 20 * time.Millisecond, 50 * time.Millisecond
	// maxPassed keeps a pause of this process from being taken for the silence of its peers.
	maxPassed = 500 * time.Millisecond
)

// open loads the first world.
func open(c Config) (*Session, error) {
	if d := c.InputDelay; d != nil && (*d < 0 || *d > MaxInputDelay) {
		return nil, fmt.Errorf("netplay: the input delay must be from 0 to %v, not %v", MaxInputDelay, *d)
	}
	if c.Clock == nil {
		c.Clock = systemClock{}
	}
	s := &Session{config: c, began: c.Clock.Now(), lastTick: wire.Never}
	if c.LastTick != nil {
		s.lastTick = min(max(*c.LastTick, 0), wire.Never)
	}
	app, err := c.Load(nil)
	if err != nil {
		return nil, err
	}
	if _, ok := framework.PluginOf[*Plugin](app); !ok || !app.Online() {
		return nil, errors.Join(errors.New("netplay: the App needs Options.Online and a netplay.Plugin"), app.Close())
	}
	s.app = app
	return s, nil
}

// adopt starts an App, and makes it the one that is played in. If it cannot start, nothing changes.
func (s *Session) adopt(app *framework.App, seat framework.Player) error {
	app.Peer().Player = seat
	if err := app.Start(); err != nil {
		return err
	}
	plugin, _ := framework.PluginOf[*Plugin](app)
	*plugin = Plugin{session: s, last: app.Tick(), highest: app.Tick()}
	old := s.app
	s.app, s.stats.Player = app, seat
	if s.config.OnWorld != nil {
		s.config.OnWorld(app)
	}
	if old != app {
		s.discard(old)
	}
	return nil
}

// discard closes an App that the session has no more use for.
func (s *Session) discard(app *framework.App) {
	if err := app.Close(); err != nil {
		s.log().Warn().Err(err).Msg("cannot close a world")
	}
}

// App returns the world. A joiner's has not started until the host has let it in.
// Once the session is done, it is at the last confirmed tick.
func (s *Session) App() *framework.App { return s.app }

// Update reads what has arrived, runs the ticks that are due and sends what it should. It returns when to call it next.
func (s *Session) Update() time.Time {
	now := s.now()
	passed := min(now-s.updated, maxPassed)
	s.updated = now
	if s.app.Peer().Quitting() {
		s.Stop()
	}
	if s.done {
		return s.began.Add(now + pollGap)
	}
	return s.began.Add(min(s.role.update(now, passed), now+pollGap))
}

// Stop ends the session for this peer. Go on calling Update until it is done.
func (s *Session) Stop() {
	if !s.done {
		s.role.stop(nil)
	}
}

// Done reports whether the session is over, and what failed if anything did.
func (s *Session) Done() (bool, error) { return s.done, s.err }

// Run updates the session in real time until it is over. The end of ctx stops it, and is not an error.
// If each is not nil, it is called before every update, and its error stops the session.
func (s *Session) Run(ctx context.Context, each func() error) error {
	for stopped := false; !s.done; {
		var err error
		if each != nil && !stopped {
			err = each()
		}
		if !stopped && (err != nil || ctx.Err() != nil) {
			stopped = true
			s.role.stop(err)
		}
		next := s.Update()
		time.Sleep(next.Sub(s.config.Clock.Now()))
	}
	return s.err
}

// Close drops any links that are left, and closes the App.
func (s *Session) Close() error {
	if !s.done {
		for _, l := range s.role.links() {
			l.Close()
		}
	}
	s.done = true
	return s.app.Close()
}

// Stats describes the session so far.
func (s *Session) Stats() Stats {
	stats := s.stats
	stats.Confirmed = s.app.Peer().Confirmed()
	for _, l := range s.role.links() {
		stats.addTraffic(l)
	}
	return stats
}

func (s *Stats) addTraffic(l Link) {
	sent, received := l.Traffic()
	s.BytesSent, s.BytesReceived = s.BytesSent+sent, s.BytesReceived+received
}

func (s *Session) hangUp(l Link) {
	s.stats.addTraffic(l)
	l.Close()
}

func (s *Session) now() time.Duration   { return s.config.Clock.Now().Sub(s.began) }
func (s *Session) log() *zerolog.Logger { return s.app.Log() }
func (s *Session) rate() tickRate       { return tickRate(s.app.Game().Engine.TickRate) }

// A tickRate converts between ticks and time.
type tickRate float64

func (r tickRate) ticks(d time.Duration) float64 { return d.Seconds() * float64(r) }

func (r tickRate) whole(d time.Duration) storage.Tick { return storage.Tick(math.Round(r.ticks(d))) }

func (r tickRate) time(ticks float64) time.Duration {
	return time.Duration(math.Ceil(min(ticks/float64(r), math.MaxInt32) * float64(time.Second)))
}
