// Package cli is tnxrun's command line. Call [Main] from a main package of your
// own to build a runner with more plugins or other bundled mods.
package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/rs/zerolog"

	"github.com/tnxrun/tnx/cmd/tnxrun/internal/bundle"
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/mods"
	"github.com/tnxrun/tnx/plugins/menus"
	"github.com/tnxrun/tnx/scripting"
)

// Options customises the runner. The zero value gives tnxrun itself.
type Options struct {
	// Plugins returns plugins to add after scripting. It is called for each world
	// that a command makes, and must return new ones every time.
	Plugins func() []framework.Plugin
	// Bundled has a folder for each mod that can be named without a path. It
	// defaults to the mods that ship with tnxrun.
	Bundled fs.FS
	// Notices has the licences of what a runner of your own adds, for --licenses and so for the games that it exports.
	Notices string
	// Args defaults to the process's arguments, without the program's name.
	Args []string
	// Stdout and Stderr default to the process's.
	Stdout, Stderr io.Writer
}

// The exit statuses.
const (
	success = iota
	failure
	misuse
)

// errReported is a failure whose diagnostics have been shown already.
var errReported = errors.New("failed")

// A runner is one invocation of the command line.
type runner struct {
	Options
	flags
	log zerolog.Logger
	// audit and scalarOnly are for scripting.Plugin.
	audit      int
	scalarOnly bool
	// hashTicks is for framework.Options.
	hashTicks bool
	// sharedProfile, if set, takes the Lua samples of every world.
	sharedProfile *scripting.Profile
	// withoutScripts loads only the definitions.
	withoutScripts bool
	// thorough looks for the faults that are too slow to find at every start.
	thorough bool
	// display is nil for a run with no window. drawing is set for one with a window or a screenshot.
	display display
	drawing bool
	local   localFiles
	// lobby is nil unless the run has one, and lobbyDue is set while it waits to open. lastSession is the one from there that has ended the run, if any.
	lobby       *menus.Lobby
	lobbyDue    bool
	lastSession *sessionRun
	// game is nil unless this is an exported one. That may have a reporter, to show the faults that the run ends with.
	game     *bundle.Bundle
	reporter *reporter
	faults   diag.List
	// interrupted reports whether a signal has come.
	interrupted func() bool
	// beforeOutput, if set, makes room on the terminal for a line of the log.
	beforeOutput func()
}

// Main runs the command line, and returns the exit status: 0 for success, 1 if a
// mod, a file or the run failed, and 2 for wrong usage.
func Main(options Options) int {
	paceCollector()
	game, damage := findGame()
	hasConsole := game == nil && damage == nil || attachConsole()
	r := &runner{Options: options, game: game}
	if r.Bundled == nil {
		r.Bundled = mods.FS()
	}
	if r.Args == nil {
		r.Args = os.Args[1:]
	}
	if r.Stdout == nil {
		r.Stdout = os.Stdout
	}
	if r.Stderr == nil {
		r.Stderr = os.Stderr
	}
	if damage != nil {
		r.toStderr(diag.From(damage).Render())
		if !hasConsole {
			messageBox("tnx")(diag.From(damage).Render(), true)
		}
		return failure
	}
	if game != nil {
		return r.executeGame(hasConsole)
	}
	if show := explorerDialog(); show != nil && options.Stderr == nil {
		return r.executeWithDialog(show)
	}
	return r.execute()
}

func (r *runner) execute() int {
	root := r.rootCommand
	if r.game != nil {
		root = r.gameCommand
	}
	command, err := root().ExecuteC()
	switch {
	case err == nil:
		return success
	case errors.Is(err, errReported):
		return failure
	}
	r.toStderr(fmt.Sprintf("error: %v\n  hint: see `%s --help`\n", err, command.CommandPath()))
	return misuse
}

// toStderr drops its error, since there is nowhere left to report one.
func (r *runner) toStderr(text string) { _, _ = io.WriteString(r.Stderr, text) }
