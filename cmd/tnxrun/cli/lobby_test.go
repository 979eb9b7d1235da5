package cli

import (
	"context"
	"io"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/audio"
	"github.com/tnxrun/tnx/plugins/menus"
)

// A scriptedDisplay stands for a window and its player. It tries its first step whenever it is served, until that is done.
type scriptedDisplay struct {
	display
	shown world
	steps []func() (done bool)
}

func (d *scriptedDisplay) Run(ctx context.Context, play func(context.Context)) error {
	play(ctx)
	return nil
}

func (d *scriptedDisplay) Serve() error {
	if len(d.steps) > 0 && d.steps[0]() {
		d.steps = d.steps[1:]
	}
	return nil
}

func (d *scriptedDisplay) Pace(ticks int) framework.Pace {
	return framework.Pace{Ticks: ticks, RealTime: true, BeforeTick: func() (bool, error) { return true, d.Serve() }}
}

func (d *scriptedDisplay) show(w world)               { d.shown = w }
func (*scriptedDisplay) Controls() framework.Controls { return nil }
func (*scriptedDisplay) Mixer() *audio.Mixer          { return nil }
func (*scriptedDisplay) Tell(string)                  {}

func TestAWindowGoesOnlineAndComesBack(t *testing.T) {
	ctx, quit := context.WithTimeout(t.Context(), time.Minute)
	defer quit()
	d := &scriptedDisplay{}
	r := &runner{display: d, Options: Options{Stdout: io.Discard, Stderr: io.Discard, Bundled: fstest.MapFS{
		"m/mod.toml":   {Data: []byte(`mod = { name = "m", api = 2, client = "client.lua" }`)},
		"m/client.lua": {Data: []byte(`return { update = function() if tnx.tick == 3 then tnx.menus.lobby() end end }`)},
	}}}
	r.interrupted = func() bool { return false }
	r.openLocalFiles()
	r.openLobby()
	var first *framework.App
	when := func(ready func() bool, act func()) func() bool {
		return func() bool {
			if !ready() {
				return false
			}
			act()
			return true
		}
	}
	host := func(address string, players int) func() {
		return func() { r.lobby.Choice = &menus.Choice{Address: address, Players: players} }
	}
	leave := func() { r.lobby.Leaving = true }
	stillThere := func() bool { return r.lobby.Choice == nil && d.shown.App == first && first.Tick() == 3 }
	d.steps = []func() bool{
		when(func() bool { return d.shown.menus.LobbyIsOpen() }, func() { first = d.shown.App }),
		when(stillThere, host("127.0.0.1:99999", 1)),
		when(func() bool { return stillThere() && strings.HasPrefix(r.lobby.Outcome, "Cannot listen") }, host("127.0.0.1:0", 2)),
		when(func() bool { return strings.Contains(r.lobby.Status, "Waiting") }, leave),
		when(stillThere, host("127.0.0.1:0", 1)),
		when(func() bool { return d.shown.Online() && d.shown.Tick() > 5 }, leave),
		when(func() bool { return !d.shown.Online() && d.shown.App != first && d.shown.menus.LobbyIsOpen() }, quit),
	}
	game, err := r.newPlainRun([]string{"m"})
	if err == nil {
		err = r.conduct(ctx, game)
	}
	if err != nil || len(d.steps) > 0 {
		t.Fatalf("%d steps are left, with the error %v and the lobby %+v", len(d.steps), err, r.lobby)
	}
}
