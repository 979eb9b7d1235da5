package cli

import (
	"bytes"
	"errors"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/tnxrun/tnx/cmd/tnxrun/internal/bundle"
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
)

// An exported game is the runner with a bundle in it. Its commands are run, host and join, for the bundle's mods.

// findGame looks for a bundle in the running executable.
func findGame() (*bundle.Bundle, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, nil //nolint:nilerr,nilnil // Then it can only be tnxrun.
	}
	game, err := bundle.Open(self)
	if game == nil && err == nil && bundle.Expected() {
		err = errors.New("its end is missing, or cannot be read")
	}
	if err != nil {
		return nil, diag.Errorf(diag.Pos{File: self}, "the game in this file is damaged: %v", err).WithHint("download or copy it again")
	}
	return game, nil
}

// executeGame is execute for an exported game, whose player may have no terminal.
func (r *runner) executeGame(hasConsole bool) int {
	r.Bundled = r.game.Files
	if folder, ok := os.LookupEnv(reporterVariable); ok {
		return r.runReporter(folder)
	}
	kept := &tail{}
	r.Stderr = tee{kept, r.Stderr}
	status := r.execute()
	if r.reporter != nil {
		r.reporter.finish(r.faults)
	} else if show := messageBox(r.game.Title); status != success && show != nil && !hasConsole && !r.headless && !r.limited {
		show(kept.String(), true)
	}
	return status
}

func (r *runner) gameCommand() *cobra.Command {
	name := strings.ReplaceAll(strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"), " ", "_")
	root := r.command(name+" [MOD...]", "Play "+r.game.Title, r.run, r.addRunFlags)
	root.Long = root.Short + ".\n\nMOD is the folder or the .zip of an add-on."
	run, host, join := r.command("run [MOD...]", "Play; the word run is optional", r.run, r.addRunFlags), r.hostCommand(), r.joinCommand()
	host.Use, join.Use = "host [MOD...]", "join ADDR [MOD...]"
	root.AddCommand(run, host, join)
	root.CompletionOptions.DisableDefaultCmd = true
	r.setUpRoot(root)
	return root
}

// withGameMods adds an exported game's own mods to those that were named, in a form that no folder can hide.
func (r *runner) withGameMods(named []string) (mods []string, err error) {
	if r.game != nil {
		for _, name := range r.game.Mods {
			mods = append(mods, framework.BundledPrefix+name)
		}
	}
	mods = append(mods, named...)
	if len(mods) == 0 {
		return nil, errors.New("name at least one mod")
	}
	return mods, nil
}

// applyGameSettings gives a world the --set and --seed of the export, where nothing else decides them.
func (r *runner) applyGameSettings(o *framework.Options) {
	if r.game == nil {
		return
	}
	carried := r.joining || o.Save != nil || o.Replay != nil
	o.Set = slices.Concat(slices.DeleteFunc(slices.Clone(r.game.Set), func(set string) bool { return carried && framework.Carried(set) }), o.Set)
	if !carried && !r.seeded {
		o.Seed = r.game.Seed
	}
}

// defaultProfile returns where a window keeps the player's files, or "" on a system that has no such place.
func (r *runner) defaultProfile() string {
	dir, err := os.UserConfigDir()
	switch {
	case err != nil:
		return ""
	case r.game != nil:
		return filepath.Join(dir, r.game.Name)
	}
	return filepath.Join(dir, "tnx", "profiles")
}

// look returns how the window differs from tnxrun's.
func (r *runner) look() (l look) {
	if r.game == nil {
		return l
	}
	l = look{title: r.game.Title, name: r.game.Name, noInspector: !r.game.Inspector, onF10: offerLobby}
	l.icon, _ = png.Decode(bytes.NewReader(r.game.Icon)) // A game may have none.
	return l
}

// keepLog also writes the log to a file in the player's folder, since there may be no terminal.
func (r *runner) keepLog() error {
	if os.MkdirAll(r.profile, 0o777) != nil {
		return nil //nolint:nilerr // The game can be played without, and a profile that cannot be kept is reported.
	}
	file, err := os.OpenFile(filepath.Join(r.profile, "log.txt"), os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_APPEND, 0o666)
	if err != nil {
		return nil //nolint:nilerr // As above.
	}
	r.Stderr = &logFile{file: file, console: r.Stderr}
	return r.startLog()
}

// A logFile stops at a size, so that a script that prints in every tick does not fill the disk.
type logFile struct {
	file    *os.File
	written atomic.Int64
	console io.Writer
}

func (l *logFile) Write(p []byte) (int, error) {
	const most = 4 << 20
	if l.written.Add(int64(len(p))) <= most {
		_, _ = l.file.Write(p) // There is nowhere to report a log that fails.
	}
	return l.console.Write(p)
}
