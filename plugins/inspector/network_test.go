package inspector_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/inspector"
	"github.com/tnxrun/tnx/plugins/netplay"
	"github.com/tnxrun/tnx/storage"
)

type nobody struct{}

func (nobody) Accept() (netplay.Link, bool) { return nil, false }

func TestASessionIsShownAndCannotBeHeld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var in inspector.Inspector
		session, err := netplay.Host(netplay.HostConfig{Listener: nobody{}, Config: netplay.Config{
			LastTick: new(storage.Tick(20)), OnWorld: in.Attach,
			Load: func(*framework.Save) (*framework.App, error) {
				return framework.New(framework.Options{
					Mods: []string{"m"}, Bundled: fstest.MapFS{"m/mod.toml": {Data: []byte("mod.name = 'm'")}},
					Online: true, Plugins: []framework.Plugin{&netplay.Plugin{}},
				})
			},
		}})
		if err != nil {
			t.Fatal(err)
		}
		defer session.Close() //nolint:errcheck // Nothing is written.
		if err := session.Run(t.Context(), func() error { return in.Scrub(-1) }); err != nil || in.Held {
			t.Fatalf("held: %v, %v", in.Held, err)
		}
		report := fmt.Sprint(in.Report())
		for _, want := range []string{"Running [{tick 20", "as player 1", "{round trip 0 ms", "{loss 0.0%", "{rollbacks 0,", "{stalls 0"} {
			if !strings.Contains(report, want) {
				t.Errorf("%q is wanted in %s", want, report)
			}
		}
	})
}
