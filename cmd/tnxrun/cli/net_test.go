package cli

import (
	"bytes"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
)

// A leak puts something that differs between peers into the simulation, in one tick.
type leak float64

func (leak) Name() string { return "leak" }

func (l leak) Build(r *framework.Registry) error {
	r.OnLoad(func(app *framework.App) error {
		app.State("leak", false)
		return nil
	})
	r.System(framework.System{Name: "leak", Phase: framework.Update, Run: func(app *framework.App) error {
		if app.Tick() == 5 {
			app.State("leak", false).Set(state.String("secret"), state.Number(float64(l)))
		}
		return nil
	}})
	return nil
}

type writerFunc func([]byte)

func (f writerFunc) Write(p []byte) (int, error) {
	f(p)
	return len(p), nil
}

func TestADesyncWritesBothSaves(t *testing.T) {
	run := func(l leak, log io.Writer, args ...string) string {
		var out bytes.Buffer
		status := Main(Options{
			Args: append(args, "m", "--headless"), Stdout: &out, Stderr: log,
			Bundled: fstest.MapFS{"m/mod.toml": {Data: []byte("mod.name = 'm'\nengine.tick_rate = 10\nengine.temporal_frames = 64")}},
			Plugins: func() []framework.Plugin { return []framework.Plugin{l} },
		})
		if status != success {
			t.Errorf("%v ended with status %d", args, status)
		}
		return out.String()
	}
	dir, listening := t.TempDir(), regexp.MustCompile(`listening on (\S+)`)
	var joining sync.WaitGroup
	var log bytes.Buffer
	var joined string
	hosted := run(1, writerFunc(func(line []byte) {
		if found := listening.FindStringSubmatch(string(line)); found != nil {
			joining.Go(func() { joined = run(2, &log, "join", found[1], "--desync-dir", dir) })
		}
	}), "host", "--listen", "127.0.0.1:0", "--players", "2", "--ticks", "10")
	joining.Wait()
	if !regexp.MustCompile(`desync at tick 5: .*secret.* is 2 on the joiner, and 1 on the host`).Match(log.Bytes()) || joined != hosted {
		t.Errorf("the host ended with %s, and the joiner with %s after:\n%s", hosted, joined, &log)
	}
	ours := run(0, io.Discard, "--ticks", "0", "--load", filepath.Join(dir, "desync-5-joiner.sav"))
	theirs := run(0, io.Discard, "--ticks", "0", "--load", filepath.Join(dir, "desync-5-host.sav"))
	if !strings.HasPrefix(ours, "tick 5,") || !strings.HasPrefix(theirs, "tick 5,") || ours == theirs {
		t.Errorf("the saves are of %s and %s", ours, theirs)
	}
}
