package netplay_test

import (
	"cmp"
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/rs/zerolog"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/netplay"
	"github.com/tnxrun/tnx/storage"
)

const gameTOML = `mod = { name = "game", version = "1.0.0" }
engine = { tick_rate = 60, workers = 1, max_renderable_entities = 64, max_cached_entities = 1024 }
entity.Puck.components = ["CSpot"]
spawn = [{ entity = "Puck" }]`

type spot struct{ X float64 }

// A game is a tiny world that every input, seat and command leaves its mark on.
type game struct {
	// toml, plugins and set default to the usual game's.
	toml    string
	plugins []framework.Plugin
	set     []string
	// meddle, if set, runs at the end of each tick.
	meddle func(*rules, *framework.App) error
	log    zerolog.Logger
	// heard has the joins, leaves and commands of the ticks that ran for the first time.
	heard []string
}

// rules is the game's plugin, for one App.
type rules struct {
	*game
	memory *state.Table
	spots  *framework.Component[spot]
}

func (*rules) Name() string { return "rules" }

func (r *rules) add(key string, n float64) {
	r.memory.Set(state.String(key), state.Number(r.memory.Get(state.String(key)).Number()+n))
}

func recalled(app *framework.App, key string) int {
	return int(app.State("rules", false).Get(state.String(key)).Number())
}

func (r *rules) Build(reg *framework.Registry) error {
	var app *framework.App
	r.spots = framework.Declare[spot](reg, "Spot", storage.Temporal)
	reg.Control(framework.Control{Name: "game:fire", Max: 1, Digital: true})
	reg.Control(framework.Control{Name: "game:move", Min: -1, Max: 1})
	reg.OnLoad(func(a *framework.App) error {
		app, r.memory = a, a.State("rules", false)
		return nil
	})
	hear := func(what string, p framework.Player) error { //nolint:unparam // It is returned by listeners.
		r.add("events", app.Random(false)*float64(int(p)+len(what)))
		if !app.Redoing() {
			r.heard = append(r.heard, fmt.Sprint(what, " ", p))
		}
		return nil
	}
	reg.OnJoin(func(p framework.Player) error { return hear("join", p) })
	reg.OnLeave(func(p framework.Player) error { return hear("leave", p) })
	reg.OnCommand(func(c framework.Command) error { return hear(c.Name, c.Player) })
	reg.System(framework.System{Name: "play", Phase: framework.Update, Run: r.play})
	return nil
}

func (r *rules) play(app *framework.App) error {
	push := 0.0
	for p := range app.Seats().All() {
		now := app.Input(app.Tick(), p)
		push += now["game:move"] * float64(p)
		if now["game:fire"] > app.Input(app.Tick()-1, p)["game:fire"] {
			r.add(fmt.Sprint("presses ", p), 1)
		}
	}
	for e, s := range r.spots.All() {
		if err := r.spots.Set(e, spot{s.X + push}); err != nil {
			return err
		}
	}
	if r.meddle != nil {
		return r.meddle(r, app)
	}
	return nil
}

func (g *game) open(o framework.Options) (*framework.App, error) {
	o.Mods, o.Bundled = []string{"game"}, fstest.MapFS{"game/mod.toml": {Data: []byte(cmp.Or(g.toml, gameTOML))}}
	o.Plugins, o.Set, o.Log = append([]framework.Plugin{&netplay.Plugin{}, &rules{game: g}}, g.plugins...), g.set, g.log
	return framework.New(o)
}

func (g *game) load(save *framework.Save) (*framework.App, error) {
	return g.open(framework.Options{Save: save, Online: true, Record: true})
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
