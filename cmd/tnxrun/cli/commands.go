package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tnxrun/tnx/framework/diag"
)

// version is set by the release script's linker flags.
var version string

// Cobra would turn away a player who starts the program from Explorer, or drops a mod on it.
func init() { cobra.MousetrapHelpText = "" }

func versionText() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return info.Main.Version
	}
	return version
}

func (r *runner) rootCommand() *cobra.Command {
	root := r.command("tnxrun MOD...", "Run a game that is written as TOML and Lua mods", r.run, r.addRunFlags)
	root.Long = root.Short + `.

MOD is a mod's folder, its mod.toml, a .zip, or the name of a bundled mod.

Bundled mods: ` + strings.Join(r.bundledNames(), ", ")
	root.Example = `  tnxrun pyramid
  tnxrun swarm --headless --ticks 2048 --stats
  tnxrun check ./orchard
  tnxrun layout ./orchard --set numeric=fixed`
	r.setUpRoot(root)

	run := root.RunE
	root.RunE = func(c *cobra.Command, mods []string) error {
		if len(r.Args) == 0 {
			return c.Help()
		}
		if len(mods) > 0 && !r.isMod(mods[0]) {
			if near := diag.Nearest(mods[0], commandNames(c)); near != "" {
				return fmt.Errorf("%q is neither a command nor a mod (did you mean %q?)", mods[0], near)
			}
		}
		return run(c, mods)
	}
	root.AddCommand(
		r.command("run MOD...", "Run the mods; the word run is optional", r.run, r.addRunFlags),
		r.command("check MOD...", "Report every fault in the mods, without running them", r.check, nil),
		r.command("layout MOD...", "Show tiers, partitions, arenas, memory and the width of each hook", r.layout, r.addLayoutFlags),
		r.command("verify MOD...", "Check that rewinding, redoing and interpreting ticks changes nothing", r.verify, r.addVerifyFlags),
		r.packCommand(),
		r.testCommand(),
		r.newCommand(),
		r.command("stubs MOD...", "Refresh the mods' Lua annotations and TOML schemas, for editors", r.stubs, nil),
	)
	// These words could name mods before they were commands, and "tnxrun host" must go on running such a mod.
	for _, c := range []*cobra.Command{r.hostCommand(), r.joinCommand(), r.exportCommand()} {
		if _, err := os.Stat(filepath.Join(c.Name(), "mod.toml")); err != nil {
			root.AddCommand(c)
		}
	}
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.RunE = func(c *cobra.Command, _ []string) error { return c.Help() } // So that its arguments are checked.
	}
	return root
}

// setUpRoot adds what tnxrun and an exported game both have.
func (r *runner) setUpRoot(root *cobra.Command) {
	root.Version = versionText()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetArgs(r.Args)
	root.SetOut(r.Stdout)
	root.SetErr(r.Stderr)
	var licenses bool
	root.Flags().BoolVar(&licenses, "licenses", false, "print the licences of all that is in this program")
	root.Flags().BoolVar(&licenses, "licences", false, "")
	root.Flags().Lookup("licences").Hidden = true
	run := root.RunE
	root.RunE = func(c *cobra.Command, mods []string) error {
		if licenses {
			return r.printLicenses()
		}
		return run(c, mods)
	}
}

// command returns a command that takes mods, and the flags that say how to load them.
func (r *runner) command(use, short string, action func(mods []string) error, addFlags func(*cobra.Command)) *cobra.Command {
	c := &cobra.Command{
		Use: use, Short: short, Args: cobra.ArbitraryArgs,
		ValidArgsFunction: r.completeMod,
		RunE: func(c *cobra.Command, mods []string) error {
			mods, err := r.withGameMods(mods)
			if err != nil {
				return err
			}
			if err := r.validateFlags(c); err != nil {
				return err
			}
			return action(mods)
		},
	}
	r.addLoadFlags(c)
	if addFlags != nil {
		addFlags(c)
	}
	return c
}

func commandNames(root *cobra.Command) []string {
	names := []string{"--version"}
	for _, c := range root.Commands() {
		names = append(names, c.Name())
	}
	return names
}

func (r *runner) isMod(name string) bool {
	_, err := os.Stat(name)
	return err == nil || len(r.modDirs) > 0 || slices.Contains(r.bundledNames(), name)
}

func (r *runner) bundledNames() []string {
	manifests, _ := fs.Glob(r.Bundled, "*/mod.toml") // The pattern is valid.
	for i, manifest := range manifests {
		manifests[i] = strings.TrimSuffix(manifest, "/mod.toml")
	}
	return manifests
}

func (r *runner) completeMod(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	for _, name := range r.bundledNames() {
		if strings.HasPrefix(name, typed) {
			names = append(names, name)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
