package saves_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/internal/inputlog"
	"github.com/tnxrun/tnx/framework/internal/saves"
	"github.com/tnxrun/tnx/framework/internal/world/worldtest"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

const orchard = `
component.CFruit = { tier = "temporal", fields = { Ripe = { type = "f32", default = 2 } } }
entity.Apple.components = ["CFruit"]
`

var key, errLoss = state.String("n"), errors.New("lost")

func newGame(t *testing.T, toml string) *saves.Game {
	return &saves.Game{
		World: worldtest.New(t, toml), Inputs: &inputlog.Log{Controls: []inputlog.Control{{Name: "game:pick", Max: 1}}}, External: []string{"outside."},
		Origin: format.Origin{Mods: []format.Mod{{Name: "game"}, {Name: "addon"}}},
	}
}

func TestWhatHasNoPlaceIsListed(t *testing.T) {
	g := newGame(t, orchard)
	g.Begin()
	worldtest.Spawn(t, g.World, "Apple")
	for _, name := range []string{"outside.anyone", "scores.addon", "weather"} {
		g.State(name, false).Set(key, state.Number(1))
	}
	g.State("unused", false)
	g.Publish()
	save, err := g.Snapshot()
	if err != nil {
		t.Fatal(err)
	}
	save.Version = 2

	same := newGame(t, orchard)
	same.State("scores.addon", false)
	same.State("weather", false)
	if list, _ := errors.AsType[diag.List](same.Restore(saves.Source{File: save})); list.Failed() || same.Checksum() != g.Checksum() {
		t.Errorf("the same game gives %v and the checksum %x, want %x", list, same.Checksum(), g.Checksum())
	}
	list, _ := errors.AsType[diag.List](newGame(t, strings.ReplaceAll(orchard, "Ripe", "Sweet")).Restore(saves.Source{File: save, ErrLoss: errLoss}))
	want := []string{
		"field game:Fruit.Ripe is gone from game:Apple: 1 entity", "mod addon is gone, with its state", `the plugin that keeps the state "weather" is gone, or does not ask for it while loading`,
	}
	if !list.Failed() || !errors.Is(list[0].Cause, errLoss) || !slices.Equal(list[0].Notes, want) {
		t.Errorf("got %v, want the losses %q", list, want)
	}
}

// run plays four ticks that add up the input, on top of some external state.
func run(g *saves.Game, ended func()) {
	g.Begin()
	for tick := range storage.Tick(4) {
		held, _ := g.Inputs.At(tick, 1)
		total := g.State("total", false)
		total.Set(key, state.Number(total.Get(key).Number()+held["game:pick"]+g.State("outside.game", false).Get(key).Number()))
		g.Publish()
		ended()
	}
}

func TestAReplayCarriesInputAndExternalState(t *testing.T) {
	g := newGame(t, orchard)
	g.State("outside.game", false).Set(key, state.Number(10))
	_, err := g.Inputs.Set(2, 1, map[string]float64{"pick": 0.5})
	worldtest.Must(t, err)
	recording, err := g.Record()
	worldtest.Must(t, err)
	recording.Begin()
	run(g, recording.Add)
	data, err := recording.Encode()
	worldtest.Must(t, err)

	for _, withInput := range []bool{true, false} {
		p, again := &saves.Playback{File: &format.Replay{}}, newGame(t, orchard)
		worldtest.Must(t, errors.Join(p.File.Decode(bytes.NewReader(data)), p.InstallExternal(again.World), p.Open(again)))
		run(again, func() {
			for player, controls := range p.Input(again.Last() + 1) {
				if withInput {
					_, err = again.Inputs.Set(again.Last()+1, player, controls)
				}
			}
			err = errors.Join(err, p.Check(again.World))
		})
		if (err == nil) != withInput || p.Diverged == withInput || p.Diverged && p.DivergedAt != 2 {
			t.Errorf("with input %v: %v, diverged %v at %d", withInput, err, p.Diverged, p.DivergedAt)
		}
	}
}
