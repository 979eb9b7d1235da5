package framework_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// A shootingRange has a Target, which each shot tints and animates, and a Bullet and a Spark for each shot.
type shootingRange struct {
	*framework.App
	t       *testing.T
	heard   []string
	renamed map[storage.Handle]storage.Handle
	// sparks counts their spawn hooks.
	sparks int
}

const rangeTOML = `mod.name = "range"
engine.tick_rate = 60
component.CNote = { tier = "cold", fields.Hits = "i32" }
entity.Target.components = ["CTransform", "CMeshRef", "CNote"]
entity.Bullet.components = ["CTransform"]
entity.Spark.components = ["CColor"]
spawn = [{ entity = "Target" }]`

func (*shootingRange) Name() string { return "range" }

func (s *shootingRange) field(component, name string) *schema.Field {
	c, _ := s.Game().Mods[0].Component(component)
	f, _ := c.Field(name)
	return f
}

func (s *shootingRange) get(h storage.Handle, component, name string) float64 {
	e, _ := s.Store().Lookup(h)
	return e.Get(e.Type().Row(framework.FieldID(s.field(component, name))))
}

func (s *shootingRange) count(name string) int {
	e, _ := s.Game().Mods[0].Entity(name)
	return s.Type(e).Len()
}

func (s *shootingRange) shoot(a *framework.App) error {
	target, _ := a.Store().Lookup(1)
	for p := range a.Seats().All() {
		if a.Input(a.Tick(), p)["range:fire"] == 0 || a.Input(a.Tick()-1, p)["range:fire"] != 0 {
			continue
		}
		for _, f := range []*schema.Field{s.field("MeshRef", "Frame"), s.field("Note", "Hits")} {
			row := target.Type().Row(framework.FieldID(f))
			must(s.t, target.Set(row, target.Get(row)+1))
		}
		for name, f := range map[string]*schema.Field{"Bullet": s.field("Transform", "PosX"), "Spark": s.field("Color", "R")} {
			e, _ := a.Game().Mods[0].Entity(name)
			_, err := a.Spawn(e, []schema.Init{{Field: f, Value: schema.Value{Number: float64(p)}}})
			must(s.t, err)
		}
	}
	return nil
}

func (s *shootingRange) Build(r *framework.Registry) error {
	r.Control(framework.Control{Name: "range:fire", Max: 1})
	r.System(framework.System{Name: "shoot", Phase: framework.Update, Run: s.shoot})
	hear := func(what string) error { //nolint:unparam // Listeners return it.
		s.heard = append(s.heard, fmt.Sprint(s.Tick(), " ", what))
		s.State("range", false).Set(state.String("last"), state.String(what))
		return nil
	}
	r.OnLoad(func(a *framework.App) error {
		s.App = a
		a.State("range", false)
		return nil
	})
	r.OnJoin(func(p framework.Player) error { return hear(fmt.Sprint("join ", p)) })
	r.OnLeave(func(p framework.Player) error { return hear(fmt.Sprint("leave ", p)) })
	r.OnCommand(func(c framework.Command) error {
		args, err := c.Args(new(state.Journal))
		must(s.t, err)
		return hear(fmt.Sprint(c.Name, " ", c.Player, " ", len(args)))
	})
	r.OnSpawn(func(e storage.Entity) error {
		if e.Type().Cosmetic() {
			s.sparks++
		}
		return nil
	})
	r.OnRename(func(renamed map[storage.Handle]storage.Handle) { s.renamed = renamed })
	return nil
}

func openRange(t *testing.T, o framework.Options) *shootingRange {
	s := &shootingRange{t: t}
	o.Mods, o.Plugins, o.Bundled = []string{"range"}, []framework.Plugin{s}, fstest.MapFS{"range/mod.toml": {Data: []byte(rangeTOML)}}
	app, err := framework.New(o)
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	must(t, app.Start())
	return s
}

func (s *shootingRange) stepTo(tick storage.Tick) {
	for s.Tick() < tick {
		must(s.t, s.Step())
	}
}

// tap gives a player's fire for just one tick, or takes that back.
func (s *shootingRange) tap(tick storage.Tick, p framework.Player, fire float64) {
	must(s.t, s.SetInput(tick, p, framework.Controls{"fire": fire}))
	must(s.t, s.SetInput(tick+1, p, nil))
}

func (s *shootingRange) want(what string, got, want any) {
	s.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		s.t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestSeatsAndCommandsAreSavedAndReplayed(t *testing.T) {
	s := openRange(t, framework.Options{Players: 2, Record: true})
	s.stepTo(2)
	buy, err := framework.NewCommand("range", "buy", state.Value{}, state.Entity(1), state.Value{})
	must(t, err)
	must(t, s.Peer().Send(buy))
	must(t, s.SetSeats(5, framework.FirstSeats(3).Without(2)))
	buy.Player = 2
	must(t, s.SetCommands(5, []framework.Command{buy}))
	s.stepTo(6)
	s.want("live", s.heard, "[1 join 1 1 join 2 3 buy 1 3 5 leave 2 5 join 3]")

	var save, replay bytes.Buffer
	must(t, s.Save(&save))
	must(t, s.SaveReplay(&replay))
	recorded, err := framework.ReadReplay(&replay, "replay")
	must(t, err)
	played := openRange(t, framework.Options{Replay: recorded})
	must(t, played.Peer().Send(buy))
	played.stepTo(6)
	s.want("replayed", played.heard, s.heard)

	saved, err := framework.ReadSave(&save, "save")
	must(t, err)
	loaded := openRange(t, framework.Options{Save: saved})
	s.want("the loaded checksum", loaded.Checksum(), s.Checksum())
	loaded.stepTo(8)
	s.want("after the load", loaded.heard, "[7 leave 3]")
}

func TestCommandsHaveLimits(t *testing.T) {
	for want, args := range map[string][]state.Value{
		"at most 1000 bytes":   {state.String(strings.Repeat("x", 1000))},
		"at most 32 arguments": make([]state.Value, 33),
		"cosmetic":             {state.Entity(1<<25 | 1)},
	} {
		if _, err := framework.NewCommand("m", "n", args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func openOnline(t *testing.T) *shootingRange {
	s := openRange(t, framework.Options{Online: true})
	must(t, s.SetSeats(1, framework.FirstSeats(2)))
	return s
}

func TestOnlineWhatIsShownFollowsTheCorrectedTimeline(t *testing.T) {
	s := openOnline(t)
	shown := func() []float64 {
		return []float64{s.get(1, "MeshRef", "Frame"), s.get(1, "Note", "Hits"), float64(s.count("Spark")), float64(s.sparks)}
	}
	s.tap(3, 2, 1)
	s.stepTo(6)
	must(t, s.Redo(1))
	s.stepTo(7)
	s.want("redone as it was", shown(), "[1 1 1 1]")

	s.tap(3, 1, 1)
	s.stepTo(8)
	s.want("with a late shot", shown(), "[2 2 2 2]")

	s.tap(3, 1, 0)
	s.tap(9, 1, 1)
	s.stepTo(30)
	s.want("with that moved past the present", shown(), "[2 2 2 2]")

	s.tap(31, 1, 1)
	s.stepTo(33)
	s.tap(31, 1, 0)
	s.stepTo(50)
	s.want("with a shot taken back", shown(), "[2 2 2 3]")

	offline := openRange(t, framework.Options{Players: 2})
	offline.tap(3, 2, 1)
	offline.tap(9, 1, 1)
	offline.stepTo(50)
	s.want("the checksum", s.Checksum(), offline.Checksum())
}

func TestOnlineAnEntityNeverBecomesAnother(t *testing.T) {
	s := openOnline(t)
	s.tap(3, 2, 1)
	s.stepTo(4)
	s.Peer().Unconfirmed = 2
	aim, err := framework.NewCommand("range", "aim", state.Entity(2))
	must(t, err)
	must(t, s.Peer().Send(aim))
	s.want("sent before the spawn is confirmed", s.Peer().TakeSent(9), "[]")

	s.tap(3, 1, 1) // Player 1's bullet takes the id.
	must(t, s.Resimulate())
	s.want("renamed", s.renamed, "map[2:3]")
	s.Peer().Unconfirmed = 4
	args, err := s.Peer().TakeSent(9)[0].Args(new(state.Journal))
	must(t, err)
	s.want("the bullet that was sent", s.get(args[0].Entity(), "Transform", "PosX"), 2)

	s.tap(3, 2, 0)
	must(t, s.Resimulate())
	if _, exists := s.Store().Lookup(s.renamed[3]); exists || len(s.renamed) != 1 || !s.renamed[3].Valid() {
		t.Errorf("the bullet that is gone has been renamed as %v", s.renamed)
	}
}
