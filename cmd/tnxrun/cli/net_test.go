package cli

import (
	"bytes"
	"io"
	"os"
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

func TestADesyncWritesBothSavesWithoutTheHostsProfile(t *testing.T) {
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
	hosts := t.TempDir()
	if err := os.WriteFile(filepath.Join(hosts, "m.json"), []byte(`{"format": "tnx-profile", "version": 1, "values": {"diary": 1}}`), 0o666); err != nil {
		t.Fatal(err)
	}
	var joining sync.WaitGroup
	var log bytes.Buffer
	var joined string
	hosted := run(1, writerFunc(func(line []byte) {
		if found := listening.FindStringSubmatch(string(line)); found != nil {
			joining.Go(func() { joined = run(2, &log, "join", found[1], "--desync-dir", dir, "--profile", dir) })
		}
	}), "host", "--listen", "127.0.0.1:0", "--players", "2", "--ticks", "10", "--profile", hosts)
	joining.Wait()
	if !regexp.MustCompile(`desync at tick 5: .*secret.* is 2 on the joiner, and 1 on the host`).Match(log.Bytes()) || joined != hosted {
		t.Errorf("the host ended with %s, and the joiner with %s after:\n%s", hosted, joined, &log)
	}
	written, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, name := range written {
		if data, err := os.ReadFile(name); err != nil || bytes.Contains(data, []byte("diary")) {
			t.Errorf("%s has the host's profile, or %v", name, err)
		}
	}
	ours := run(0, io.Discard, "--ticks", "0", "--load", filepath.Join(dir, "desync-5-joiner.sav"))
	theirs := run(0, io.Discard, "--ticks", "0", "--load", filepath.Join(dir, "desync-5-host.sav"))
	if !strings.HasPrefix(ours, "tick 5,") || !strings.HasPrefix(theirs, "tick 5,") || ours == theirs {
		t.Errorf("the saves are of %s and %s", ours, theirs)
	}
}
