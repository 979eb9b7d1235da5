package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tnxrun/tnx/scripting"
)

type flags struct {
	modDirs, set        []string
	seed                uint64
	json                bool
	logLevel, logFormat string
	watchdogFactor      int

	headless, stats, listing, exhaustive bool
	ticks                                int
	limited                              bool // --ticks was given
	screenshot                           string
	dump, luaProfile                     string
	watch                                bool
	fileFlags
	seatFlags
	netFlags
}

func (f *flags) addLoadFlags(c *cobra.Command) {
	flags := c.Flags()
	flags.StringArrayVar(&f.modDirs, "mods", nil, "also look for mods in `DIR` (repeatable)")
	flags.StringArrayVar(&f.set, "set", nil, "override a setting with `KEY=VALUE`, as in numeric=fixed or swarm.count=1000 (repeatable)")
	flags.Var(decimal(&f.seed), "seed", "seed the random numbers with `N`")
	flags.BoolVar(&f.json, "json", false, "write one JSON object to standard output, and nothing else")
	flags.StringVar(&f.logLevel, "log-level", "info", "log at `LEVEL` and above: "+strings.Join(logLevels, ", "))
	flags.StringVar(&f.logFormat, "log-format", "console", "log in `FORMAT`: "+strings.Join(logFormats, " or "))
	flags.Var(decimal(&f.watchdogFactor), "watchdog-factor", "on a slow machine, give scripts `N` times as long before the watchdog ends the run")
	// These fail only for a flag that does not exist.
	_ = c.MarkFlagDirname("mods")
	for name, choices := range map[string][]string{"log-level": logLevels, "log-format": logFormats, "set": nil, "seed": nil, "watchdog-factor": nil} {
		_ = c.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	}
}

func (f *flags) addRunFlags(c *cobra.Command) {
	flags := c.Flags()
	flags.BoolVar(&f.headless, "headless", false, "run without a window")
	flags.BoolVar(&f.watch, "watch", false, "reload the mods when their files change, as a window does, and wait for a fix after any error")
	flags.Var(decimal(&f.ticks), "ticks", "stop after `N` ticks, which run flat out if there is no window")
	flags.StringVar(&f.dump, "dump", "", "at the end, write a JSON line for each entity to `FILE`")
	flags.StringVar(&f.screenshot, "screenshot", "", "at the end, write the last frame to `FILE` as a PNG")
	flags.BoolVar(&f.stats, "stats", false, "at the end, show the time of each system, each method that the engine calls, and each mod")
	f.addLuaProfileFlag(c)
	f.addFileFlags(c)
	f.addSeatFlags(c)
}

func (f *flags) addLuaProfileFlag(c *cobra.Command) {
	c.Flags().StringVar(&f.luaProfile, "lua-profile", "", "at the end, write the time of each Lua function and line to `FILE`, for go tool pprof")
}

func (f *flags) addLayoutFlags(c *cobra.Command) {
	c.Flags().Var(decimal(&f.ticks), "ticks", "describe the world after `N` ticks, instead of after on_start")
	c.Flags().BoolVar(&f.listing, "listing", false, "also show the program that each tick hook compiles to")
}

// validateFlags checks what the flags' types cannot, and starts the log.
func (r *runner) validateFlags(c *cobra.Command) error {
	r.limited = c.Flags().Changed("ticks")
	if err := cmp.Or(r.validateFiles(c), r.validateSeats(c)); err != nil {
		return err
	}
	if c.Flags().Changed("watchdog-factor") && (r.watchdogFactor < 1 || r.watchdogFactor > scripting.MaxWatchdogFactor) {
		return fmt.Errorf("--watchdog-factor takes a number from 1 to %d, not %d", scripting.MaxWatchdogFactor, r.watchdogFactor)
	}
	for _, set := range r.set {
		if key, _, ok := strings.Cut(set, "="); !ok || key == "" {
			return fmt.Errorf("--set takes KEY=VALUE, not %q", set)
		}
	}
	return r.startLog()
}
