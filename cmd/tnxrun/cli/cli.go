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

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/mods"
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
	// display is nil for a run with no window. drawing is set for one with a window or a screenshot.
	display display
	drawing bool
	local   localFiles
	// interrupted reports whether a signal has come.
	interrupted func() bool
	// beforeOutput, if set, makes room on the terminal for a line of the log.
	beforeOutput func()
}

// Main runs the command line, and returns the exit status: 0 for success, 1 if a
// mod, a file or the run failed, and 2 for wrong usage.
func Main(options Options) int {
	paceCollector()
	r := &runner{Options: options}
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
	if show := explorerDialog(); show != nil && options.Stderr == nil {
		return r.executeWithDialog(show)
	}
	return r.execute()
}

func (r *runner) execute() int {
	command, err := r.rootCommand().ExecuteC()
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
