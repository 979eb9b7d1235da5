package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/plugins/netplay"
	"github.com/tnxrun/tnx/plugins/netplay/quicnet"
	"github.com/tnxrun/tnx/storage"
)

type netResult struct {
	Player        framework.Player `json:"player"`
	Confirmed     storage.Tick     `json:"confirmed"`
	Rollbacks     int              `json:"rollbacks"`
	RedoneTicks   int              `json:"redone_ticks"`
	Stalls        int              `json:"stalls"`
	RoundTripMS   float64          `json:"rtt_ms"`
	BytesSent     int64            `json:"bytes_sent"`
	BytesReceived int64            `json:"bytes_received"`
	Desyncs       int              `json:"desyncs"`
}

func (w world) describeNet() *netResult {
	plugin, online := framework.PluginOf[*netplay.Plugin](w.App)
	if !online {
		return nil
	}
	s, _ := plugin.Stats()
	return &netResult{
		s.Player, s.Confirmed, s.Rollbacks, s.RedoneTicks, s.Stalls, float64(s.RoundTrip.Microseconds()) / 1000, s.BytesSent, s.BytesReceived, s.Desyncs,
	}
}

// A sessionRun is a run as the host or as a joiner.
type sessionRun struct {
	*runner
	mods    []string
	session *netplay.Session
	socket  io.Closer
	// built is the latest world to load, which becomes current if the session takes it.
	built, current world
	// backdrop is the offline world, for as long as its lobby is shown in place of a session that has yet to begin.
	backdrop world
	// listening is a host's address.
	listening string
	// warnings has those of the mods, and one for each desync.
	warnings diag.List
}

func (r *runner) runSession(mods []string) error {
	ctx, stop := r.catchSignals()
	defer stop()
	// The library's advice on socket buffers is for bulk transfers, and would break into the log.
	_ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true")
	if r.joining {
		r.yieldToHost()
	}
	if err := r.findDisplay(); err != nil {
		return r.printOutcome(nil, nil, err)
	}
	r.openLocalFiles()
	r.openLobby()
	r.drawing = r.display != nil || r.screenshot != ""
	return r.conduct(ctx, &sessionRun{runner: r, mods: mods})
}

func (s *sessionRun) close() (_ diag.List, err error) {
	if s.session != nil {
		err = s.session.Close()
	}
	if s.socket != nil {
		err = errors.Join(err, s.socket.Close())
	}
	return s.warnings, err
}

// yieldToHost drops the flags that would give a joiner another world than the host's.
func (r *runner) yieldToHost() {
	if r.seeded {
		r.log.Warn().Msg("--seed is ignored: the seed is the host's")
	}
	r.seed, r.set = 0, slices.DeleteFunc(r.set, func(override string) bool {
		if framework.Carried(override) {
			r.log.Warn().Msgf("--set %s is ignored: that setting is the host's", override)
		}
		return framework.Carried(override)
	})
}

func (s *sessionRun) play(ctx context.Context) (world, error) {
	err := s.run(ctx)
	return s.current, err
}

func (s *sessionRun) run(ctx context.Context) error {
	start := s.host
	if s.joining {
		start = s.join
	}
	if err := start(s.config()); err != nil {
		return err
	}
	if s.display == nil {
		return s.session.Run(ctx, nil)
	}
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	return s.session.Run(ctx, func() error { return s.serve(leave) })
}

func (s *sessionRun) config() netplay.Config {
	c := netplay.Config{Load: s.load, OnWorld: s.switchWorld, Shared: s.shared, InputDelay: s.delay, Engine: versionText()}
	if s.limited {
		c.LastTick = new(storage.Tick(s.ticks))
	}
	if s.hasBot {
		bot := input.NewBot(s.botSeed)
		c.Input = func() framework.Controls { return bot.Next(s.current.Declared()) }
	} else if s.display != nil {
		c.Input = s.display.Controls
	}
	return c
}

// shared returns the part of the local input that the other peers need.
func (s *sessionRun) shared(controls framework.Controls) framework.Controls {
	return s.current.input.Shared(controls)
}

func (s *sessionRun) host(c netplay.Config) error {
	listener, err := quicnet.Listen(s.address, s.network)
	if err != nil {
		return err
	}
	s.socket, s.listening = listener, listener.Addr().String()
	s.session, err = netplay.Host(netplay.HostConfig{Config: c, Listener: listener, Players: s.players, Dedicated: s.dedicated})
	if err != nil {
		s.current = world{} // It has been closed.
		return err
	}
	s.log.Info().Msgf("listening on %v", listener.Addr())
	if s.players > 1 || s.dedicated {
		s.log.Info().Int("players", max(s.players, 1)).Msg("waiting for the players")
	}
	return nil
}

func (s *sessionRun) join(c netplay.Config) error {
	dialer, err := quicnet.NewDialer(s.address, s.network)
	if err != nil {
		return err
	}
	s.socket = dialer
	s.session, err = netplay.Join(netplay.JoinConfig{
		Config: c, Dialer: dialer, Spectate: s.spectate, Seat: framework.Player(s.seat), OnDesync: s.reportDesync,
	})
	return err
}

func (s *sessionRun) load(snapshot *framework.Save) (_ *framework.App, err error) {
	s.built, err = s.worldFrom(s.mods, snapshot)
	if err == nil && snapshot == nil {
		s.warnings = s.built.Warnings()
		s.show(s.warnings)
	}
	return s.built.App, err
}

func (s *sessionRun) switchWorld(*framework.App) {
	s.current = s.built
	if s.lobby != nil {
		s.lobby.Status = s.describeSession()
	}
	if s.display != nil && s.backdrop.App == nil {
		s.display.show(s.current)
	}
}

// withBot has a bot give player 1's input offline, in place of any that the window gave.
func (r *runner) withBot(pace framework.Pace, current *world) framework.Pace {
	if !r.hasBot {
		return pace
	}
	bot, before := input.NewBot(r.botSeed), pace.BeforeTick
	pace.BeforeTick = func() (bool, error) {
		if before != nil {
			if run, err := before(); !run || err != nil {
				return false, err
			}
		}
		return true, current.SetInput(current.Tick()+1, 1, bot.Next(current.Declared()))
	}
	return pace
}
