package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/netplay"
	"github.com/tnxrun/tnx/plugins/netplay/quicnet"
)

// seatFlags says who plays, offline or in a session.
type seatFlags struct {
	players int
	botSeed uint64
	hasBot  bool // --bot was given
}

// netFlags is for host and join.
type netFlags struct {
	// online is set for both commands, and joining for join.
	online, joining     bool
	address, desyncDir  string
	dedicated, spectate bool
	seat                int
	netSim, inputDelay  string

	network quicnet.Options
	delay   *time.Duration
}

func (f *seatFlags) addSeatFlags(c *cobra.Command) {
	c.Flags().Var(decimal(&f.players), "players", "seat `N` local players")
	c.Flags().Var(decimal(&f.botSeed), "bot", "play the local seat with random input from seed `N`")
}

func (r *runner) hostCommand() *cobra.Command {
	c := r.sessionCommand("host MOD...", "Run the mods, and let others join over the network", map[string]string{
		"watch": "every peer must keep the same mods", "replay": "a session is played live",
	})
	flags := c.Flags()
	flags.StringVar(&r.address, "listen", fmt.Sprint(":", quicnet.DefaultPort), "listen on the UDP address `ADDR`")
	flags.BoolVar(&r.dedicated, "dedicated", false, "take no seat, and open no window")
	flags.Lookup("players").Usage = "start when `N` players are seated"
	return c
}

func (r *runner) joinCommand() *cobra.Command {
	const hosts = "the world is the host's"
	c := r.sessionCommand("join ADDR MOD...", "Join the game that is hosted at an address", map[string]string{
		"watch": "every peer must keep the same mods", "replay": "a session is played live",
		"load": hosts, "accept-loss": hosts, "players": "the host says when to start",
	})
	flags := c.Flags()
	flags.BoolVar(&r.spectate, "spectate", false, "watch, and take no seat")
	flags.Var(decimal(&r.seat), "seat", "take seat `N`, instead of the lowest that is free")
	flags.StringVar(&r.desyncDir, "desync-dir", ".", "after a desync, write this peer's save and the host's to `DIR`")
	// This is accepted, so that one line of flags serves every peer, and gives way to the host's.
	flags.Lookup("seed").Hidden = true
	flags.Lookup("profile").Usage = "keep this player's bindings and volumes in `DIR`"
	run := c.RunE
	c.RunE = func(c *cobra.Command, args []string) error {
		if r.game != nil && len(args) == 0 {
			return errors.New("give the host's address")
		}
		if r.game == nil && len(args) < 2 {
			return errors.New("give the host's address, and then at least one mod")
		}
		r.joining, r.address = true, args[0]
		return run(c, args[1:])
	}
	return c
}

// sessionCommand returns a command with run's flags, apart from some that it refuses for a reason.
func (r *runner) sessionCommand(use, short string, refused map[string]string) *cobra.Command {
	c := r.command(use, short, r.runSession, r.addRunFlags)
	flags := c.Flags()
	flags.StringVar(&r.network.Password, "password", "", "the session's password is `TEXT`; TNX_PASSWORD stands in for this")
	flags.StringVar(&r.inputDelay, "input-delay", "auto", "hold local input back by `TIME`, such as 50ms, or by what suits the round trip")
	flags.StringVar(&r.netSim, "net-sim", "", "degrade what this peer sends, by `FAULTS` such as latency=50ms,jitter=20ms,loss=5%")
	flags.Lookup("ticks").Usage = "stop once tick `N` is confirmed"
	for name := range refused {
		flags.Lookup(name).Hidden = true
	}
	c.PreRunE = func(c *cobra.Command, _ []string) error {
		for _, name := range slices.Sorted(maps.Keys(refused)) {
			if flags.Changed(name) {
				return fmt.Errorf("--%s cannot be used with %s: %s", name, c.Name(), refused[name])
			}
		}
		return r.validateNet(c)
	}
	return c
}

func (f *flags) validateSeats(c *cobra.Command) error {
	f.hasBot = c.Flags().Changed("bot")
	most := framework.MaxPlayers
	if f.online {
		most = netplay.MaxPlayers
	}
	switch {
	case c.Flags().Changed("players") && (f.players < 1 || f.players > most):
		return fmt.Errorf("--players takes a number from 1 to %d, not %d", most, f.players)
	case f.replay != "" && (f.hasBot || f.players > 0):
		return errors.New("--replay cannot be used with --bot or --players: a replay holds its own players")
	case f.hasBot && (f.dedicated || f.spectate):
		return errors.New("--bot needs a seat, so it cannot be used with --dedicated or --spectate")
	}
	return nil
}

func (f *flags) validateNet(c *cobra.Command) (err error) {
	f.online, f.headless = true, f.headless || f.dedicated
	if !c.Flags().Changed("password") {
		f.network.Password = os.Getenv("TNX_PASSWORD")
	}
	if c.Flags().Changed("net-sim") {
		f.network.Impairment, err = quicnet.ParseImpairment(f.netSim)
		if err != nil {
			return fmt.Errorf("--net-sim: %w", err)
		}
	}
	if f.inputDelay != "auto" {
		delay, err := time.ParseDuration(f.inputDelay)
		if err != nil || delay < 0 || delay > netplay.MaxInputDelay {
			return fmt.Errorf("--input-delay takes auto, or a time from 0 to %v such as 50ms, not %q", netplay.MaxInputDelay, f.inputDelay)
		}
		f.delay = &delay
	}
	switch {
	case c.Flags().Changed("seat") && (f.seat < 1 || f.seat > netplay.MaxPlayers):
		return fmt.Errorf("--seat takes a number from 1 to %d, not %d", netplay.MaxPlayers, f.seat)
	case f.seat != 0 && f.spectate:
		return errors.New("--seat cannot be used with --spectate")
	}
	return nil
}
