package reload_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/plugins/reload"
	"github.com/tnxrun/tnx/scripting"
)

const manifest = "[mod]\nname = 'game'\nversion = '1.0.0'\nmain = 'main.lua'\n"

// saying returns a main script that leaves a word in its state, and counts its ticks.
func saying(word string) string {
	return fmt.Sprintf("return { update = function(self) self.word, self.n = %q, (self.n or 0) + 1 end }", word)
}

// A desk is a folder of mods, and a session that runs the one called game.
type desk struct {
	testing.TB
	*reload.Session
	dir    string
	events []reload.Event
	// loading, if set, is called each time the mods have been read.
	loading func()
}

// newDesk takes pairs of a path and its content, which may replace the default ones.
func newDesk(t *testing.T, files ...string) *desk {
	t.Parallel()
	d := &desk{TB: t, dir: t.TempDir()}
	d.write(append([]string{"game/mod.toml", manifest, "game/main.lua", saying("old")}, files...)...)
	mods := []string{d.path("game")}
	var err error
	d.Session, err = reload.Open(reload.Config{
		Mods: mods,
		Load: func(running *framework.Save) (*framework.App, error) {
			if d.loading != nil {
				defer d.loading()
			}
			return framework.New(framework.Options{Mods: mods, Save: running, Plugins: []framework.Plugin{&input.Plugin{}, &scripting.Plugin{}}})
		},
		Report: func(e reload.Event) { d.events = append(d.events, e) },
	})
	d.check(err)
	t.Cleanup(func() { d.check(d.Close()) })
	return d
}

func (d *desk) check(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d *desk) write(files ...string) {
	for ; len(files) > 0; files = files[2:] {
		d.check(os.MkdirAll(filepath.Dir(d.path(files[0])), 0o777))
		d.check(os.WriteFile(d.path(files[0]), []byte(files[1]), 0o666))
	}
}

func (d *desk) rename(from, to string) { d.check(os.Rename(d.path(from), d.path(to))) }

func (d *desk) until(what string, done func() bool) {
	d.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(2 * time.Millisecond) {
		d.Poll()
		if time.Now().After(deadline) {
			d.Fatalf("no %s; the events were %v", what, d.events)
		}
	}
}

// await polls, without ticking, until the newest event is a new one of a kind.
func (d *desk) await(kind reload.Kind) reload.Event {
	d.Helper()
	seen := len(d.events)
	d.until(fmt.Sprint("event of kind ", kind), func() bool { return len(d.events) > seen && d.events[len(d.events)-1].Kind == kind })
	return d.events[len(d.events)-1]
}

// hear ticks until the main script says a word.
func (d *desk) hear(word string) {
	d.Helper()
	d.until(word, func() bool {
		d.Step()
		return d.Err() == nil && d.state("word").Text() == word
	})
}

func (d *desk) state(key string) state.Value {
	return d.App().State("scripting.mod.game", false).Get(state.String(key))
}
