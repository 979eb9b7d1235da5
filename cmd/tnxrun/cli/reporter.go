package cli

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
)

// A process that has crashed cannot show anything, and one that has closed its window cannot open
// another. So an exported game starts a second copy of itself, which only reads a pipe. The Go
// runtime writes a crash there, and the game any other failure. If the pipe closes with nothing
// in it, all went well.

// reporterVariable makes a copy the reporter, and holds the folder for its report.
const reporterVariable = "TNX_REPORT_TO"

// failureMark starts a failure that the game has described itself.
const failureMark = "\x00"

// A reporter is the game's end of the pipe.
type reporter struct{ pipe *os.File }

// startReporter returns nil if it cannot, since the game can be played without.
func startReporter(folder string) *reporter {
	self, err := os.Executable()
	if err != nil {
		return nil
	}
	from, to, err := os.Pipe()
	if err != nil {
		return nil
	}
	defer from.Close() //nolint:errcheck // Nothing was written.
	child := exec.Command(self)
	child.Env, child.Stdin = append(os.Environ(), reporterVariable+"="+folder), from
	if child.Start() != nil || debug.SetCrashOutput(to, debug.CrashOptions{}) != nil {
		_ = to.Close()
		return nil
	}
	return &reporter{to}
}

// finish hands over the run's errors, which the reporter shows once this process has ended.
func (p *reporter) finish(faults diag.List) {
	var text strings.Builder
	for _, d := range faults {
		if d.Severity == diag.Error {
			text.WriteString(d.Render())
		}
	}
	if text.Len() > 0 {
		_, _ = p.pipe.WriteString(failureMark + text.String()) // They have been logged too.
	}
}

func (r *runner) runReporter(folder string) int {
	const mostRead, mostShown = 1 << 20, 1000
	report, _ := io.ReadAll(io.LimitReader(os.Stdin, mostRead)) // Whatever has come is shown.
	_, _ = io.Copy(io.Discard, os.Stdin)
	if len(report) == 0 {
		return success
	}
	details, described := strings.CutPrefix(string(report), failureMark)
	title, text := r.game.Title+" has stopped", details
	if !described {
		cause, _, _ := strings.Cut(strings.TrimSpace(details), "\n")
		title, text = r.game.Title+" has crashed", cause+"\n"
	}
	text = strings.ToValidUTF8(text[:min(len(text), mostShown)], "")
	if file := filepath.Join(folder, "crash.txt"); folder != "" && os.WriteFile(file, []byte(details), 0o666) == nil {
		text += "\nThe whole report is in " + file
	}
	if show := messageBox(r.game.Title); show != nil {
		show(title+".\n\n"+text, true)
	} else if r.showMessage(title, text) != nil {
		return failure
	}
	return success
}
