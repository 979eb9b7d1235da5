package main

import (
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// A launched is a run in the background whose log can be read while it goes on, as that
// of one from exec cannot.
type launched struct {
	*exec.Cmd
	// seen is how much of the log expect has matched.
	seen int
}

type launchedKey struct{}

func launchedBy(ts *testscript.TestScript) *launched { return ts.Value(launchedKey{}).(*launched) }

// launch ARGS... starts tnxrun, with its output in the files out and log.
func launch(ts *testscript.TestScript, _ bool, args []string) {
	create := func(name string) *os.File {
		file, err := os.Create(ts.MkAbs(name))
		ts.Check(err)
		ts.Defer(func() { _ = file.Close() })
		return file
	}
	cmd := exec.Command("tnxrun", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = ts.MkAbs("."), create("out"), create("log")
	for _, name := range []string{"PATH", "DISPLAY", "XDG_CONFIG_HOME", "PULSE_SERVER", "ALSA_CONFIG_PATH"} {
		cmd.Env = append(cmd.Environ(), name+"="+ts.Getenv(name))
	}
	ts.Check(cmd.Start())
	ts.Defer(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	*launchedBy(ts) = launched{Cmd: cmd}
}

// expect REGEXP waits for a match in the log, after the last one. What its group matched is left in $FOUND.
func expect(ts *testscript.TestScript, _ bool, args []string) {
	run, pattern := launchedBy(ts), regexp.MustCompile(args[0])
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		unseen := ts.ReadFile("log")[run.seen:]
		if at := pattern.FindStringSubmatchIndex(unseen); at != nil {
			ts.Setenv("FOUND", string(pattern.ExpandString(nil, "$1", unseen, at)))
			run.seen += at[1]
			return
		}
	}
	ts.Fatalf("%s never appeared in:\n%s", pattern, ts.ReadFile("log")[run.seen:])
}

// finish N [interrupt|kill] waits for the run to end, requires an exit status, and passes on its output.
func finish(ts *testscript.TestScript, _ bool, args []string) {
	run := launchedBy(ts)
	if len(args) > 1 {
		ts.Check(run.Process.Signal(map[string]os.Signal{"interrupt": os.Interrupt, "kill": os.Kill}[args[1]]))
	}
	defer time.AfterFunc(time.Minute, func() { _ = run.Process.Kill() }).Stop()
	_ = run.Wait() // The status says how it went.
	_, _ = ts.Stdout().Write([]byte(ts.ReadFile("out")))
	_, _ = ts.Stderr().Write([]byte(ts.ReadFile("log")))
	if got := strconv.Itoa(run.ProcessState.ExitCode()); got != args[0] {
		ts.Fatalf("exit status %s, want %s", got, args[0])
	}
}
