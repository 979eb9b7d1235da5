package determinism

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

var games = flag.Uint64("games", 12, "random games for the rollback property")

// census counts the chunks of rocks that are swept, and keeps a tally in registered state.
func census(swept *int) build {
	return func(r *framework.Registry) {
		r.OnLoad(func(app *framework.App) error {
			rock, err := app.Game().Mods[0].Entity("Rock")
			if err != nil {
				return err
			}
			tally := app.State("test", false)
			sweep := &framework.Sweep{Type: app.Type(rock), Run: func(chunks []*storage.Chunk, _ []float64) { *swept += len(chunks) }}
			r.System(framework.System{Name: "census", Phase: framework.Update, Run: func(*framework.App) error {
				app.Sweep(sweep, nil)
				tally.Set(state.Number(1), state.Number(tally.Get(state.Number(1)).Number()+app.Random(false)))
				return nil
			}})
			return nil
		})
	}
}

// A change is a late input or a correction, which any world can be given.
type change struct {
	tick  storage.Tick // after which a world that knew in time would be given it
	apply func(world) error
}

func randomChange(r *rand.Rand, w world) change {
	oldest, newest := w.Window()
	tick := oldest + storage.Tick(r.IntN(int(newest-oldest)+1))
	if r.IntN(2) == 0 && tick < newest {
		player, late := framework.Player(1+r.IntN(2)), controls(r.Uint64(), 0, 0)
		return change{tick, func(w world) error { return w.SetInput(tick+1, player, late) }}
	}
	target := [...][2]string{{"Rock", "RigidBody.VelY"}, {"Leaf", "Velocity.VelX"}, {"Deer", "Transform.PosX"}}[r.IntN(3)]
	var h storage.Handle
	if found := w.entities(target[0]); len(found) > 0 {
		h = found[r.IntN(len(found))].Handle()
	}
	value := schema.Value{Number: r.Float64()*22 - 11}
	return change{tick, func(w world) error { return w.Correct(tick, h, w.field(target[1]), value) }}
}

// Three worlds must agree: one that redoes only the blast radius, one that redoes
// everything, and one that learns of every change in time.
func TestBlastRadiusEqualsFullResimulation(t *testing.T) {
	var sweptPartly, sweptFully int
	for seed := range *games {
		r := rand.New(rand.NewPCG(seed, 1))
		settings := fmt.Sprintf("temporal_frames=%d numeric=%s", 8+r.IntN(20), [...]string{"float", "fixed"}[seed%2])
		partial, full := start(t, hunt, settings, census(&sweptPartly)), start(t, hunt, settings, census(&sweptFully))
		var renderer *screen
		if seed%3 > 0 {
			renderer = watch(partial)
		}
		var changes []change
		for range 150 {
			partial.play(seed, 1)
			full.play(seed, 1)
			if renderer != nil && r.IntN(3) == 0 {
				renderer.refresh()
			}
			if r.IntN(10) == 0 {
				partial.Store().Defragment()
			}
			if r.IntN(3) > 0 {
				continue
			}
			for range 1 + r.IntN(2) {
				c := randomChange(r, partial)
				if err := c.apply(partial); !errors.Is(err, storage.ErrAbsent) {
					must(t, errors.Join(err, c.apply(full)))
					changes = append(changes, c)
				}
			}
			must(t, errors.Join(partial.Resimulate(), full.Redo(full.Tick())))
			partial.requireSame(full, fmt.Sprintf("game %d: the blast radius differs from a full resimulation", seed))
		}
		punctual(t, settings, seed, changes, full)
	}
	if sweptPartly > sweptFully*3/4 {
		t.Errorf("the blast radius swept %d chunks of the %d that full resimulation did", sweptPartly, sweptFully)
	}
}

// punctual plays a game again, with each change given before it is needed.
func punctual(t *testing.T, settings string, seed uint64, changes []change, late world) {
	w := start(t, hunt, settings, census(new(int)))
	for {
		for player := framework.Player(1); player <= 2; player++ {
			must(t, w.SetInput(w.Tick()+1, player, controls(seed, w.Tick()+1, player)))
		}
		for _, c := range changes {
			if c.tick != w.Tick() {
				continue
			}
			// A later change may have kept the entity from ever existing, or given its id to another.
			if err := c.apply(w); err != nil && !errors.Is(err, storage.ErrAbsent) && !strings.Contains(err.Error(), "which has no") {
				t.Fatal(err)
			}
		}
		if w.Tick() == late.Tick() {
			w.requireSame(late, fmt.Sprintf("game %d: late changes differ from punctual ones", seed))
			return
		}
		must(t, w.Step())
	}
}

// A sleeping chunk's recorded frames are no good once what its sweeps read from outside
// its own history has changed: a cold field, or whether another entity exists.
func TestWhatASweepReadsFromElsewhereWakesIt(t *testing.T) {
	for name, meddle := range map[string]func(w world, deer storage.Entity) error{
		"a cold field": func(w world, deer storage.Entity) error {
			err := deer.Set(deer.Type().Row(framework.FieldID(w.field("Tally.Marks"))), 400)
			return errors.Join(err, w.Step(), w.Correct(9, w.entities("Rock")[0].Handle(), w.field("Transform.PosX"), schema.Value{}))
		},
		"a target that goes": func(w world, deer storage.Entity) error {
			return w.Correct(9, deer.Handle(), w.field("Transform.PosX"), schema.Value{Number: 11})
		},
	} {
		partial, full := start(t, hunt, ""), start(t, hunt, "")
		for _, w := range []world{partial, full} {
			deer := w.entities("Deer")[0]
			must(t, w.Correct(0, w.entities("Hound")[0].Handle(), w.field("Chase.Target"), schema.Value{Number: float64(deer.Handle())}))
			must(t, w.Run(t.Context(), framework.Pace{Ticks: 14}))
			must(t, meddle(w, deer))
		}
		before := full.Checksum()
		must(t, errors.Join(partial.Resimulate(), full.Redo(full.Tick())))
		if full.Checksum() == before {
			t.Errorf("%s changed nothing", name)
		}
		partial.requireSame(full, name)
	}
}

func TestRewindReturnsToEveryTickOfTheWindow(t *testing.T) {
	w := start(t, hunt, "temporal_frames=100", census(new(int)))
	checksums := []uint64{w.Checksum()}
	for range 99 {
		w.play(1, 1)
		checksums = append(checksums, w.Checksum())
	}
	log, sparks := w.log.String(), len(w.entities("Spark"))
	for tick := storage.Tick(98); tick >= 0; tick-- {
		must(t, w.Rewind(tick))
		if w.Checksum() != checksums[tick] {
			t.Fatalf("tick %d is not as it was", tick)
		}
	}
	for _, want := range checksums[1:] {
		must(t, w.Step())
		if w.Checksum() != want {
			t.Fatalf("tick %d is redone differently", w.Tick())
		}
	}
	if log == "" || w.log.String() != log {
		t.Errorf("redoing changed the log from\n%s\nto\n%s", log, w.log)
	}
	if sparks == 0 || len(w.entities("Spark")) != sparks {
		t.Errorf("redoing changed the sparks from %d to %d", sparks, len(w.entities("Spark")))
	}
}

func TestAnOutputThatOnlyARedoProducesIsDelivered(t *testing.T) {
	w := start(t, hunt, "")
	must(t, errors.Join(w.SetInput(2, 1, framework.Controls{"fire": 1}), w.Run(t.Context(), framework.Pace{Ticks: 4})))
	must(t, errors.Join(w.SetInput(1, 2, framework.Controls{"fire": 1}), w.Resimulate()))
	if log := w.log.String(); strings.Count(log, `fire\t1`) != 1 || strings.Count(log, `fire\t2`) != 1 {
		t.Errorf("want one line for each player, got\n%s", log)
	}
}

func TestThePastCanBeReadAndADestroyedEntityReturnsWhole(t *testing.T) {
	w := start(t, hunt, "")
	w.play(1, 3)
	deer := w.entities("Deer")[0]
	h, before := deer.Handle(), map[string]float64{}
	row := func(name string) *storage.Row { return deer.Type().Row(framework.FieldID(w.field(name))) }
	for _, name := range []string{"Transform.PosX", "Breed.Speed", "Tally.Marks", "Prey.Title"} {
		before[name] = deer.Get(row(name))
	}
	w.Store().Destroy(deer)
	w.play(1, 1)
	heir, err := w.Spawn(w.Definition(deer.Type()), nil)
	must(t, err)
	if heir != deer {
		t.Fatal("the lane was not reused")
	}
	must(t, heir.Set(row("Tally.Marks"), 99))
	w.play(1, 2)

	if got, err := w.Past(3, h, w.field("Transform.PosX")); err != nil || got.Number != before["Transform.PosX"] {
		t.Errorf("PosX at tick 3 is %v, %v; want %v", got, err, before["Transform.PosX"])
	}
	if got, err := w.Past(3, h, w.field("Prey.Title")); err != nil || !strings.HasPrefix(got.Text, "deer ") {
		t.Errorf("Title at tick 3 is %v, %v", got, err)
	}
	if _, err := w.Past(4, h, w.field("Transform.PosX")); !errors.Is(err, storage.ErrAbsent) {
		t.Errorf("after its destruction: got %v", err)
	}
	if _, err := w.Past(3, heir.Handle(), w.field("Transform.PosX")); !errors.Is(err, storage.ErrAbsent) {
		t.Errorf("before its spawn: got %v", err)
	}
	must(t, w.Rewind(3))
	back, ok := w.Store().Lookup(h)
	for name, want := range before {
		if !ok || back.Get(row(name)) != want {
			t.Fatalf("%s did not return as %v", name, want)
		}
	}
}

func TestARefusedRequestChangesNothing(t *testing.T) {
	w, untouched := start(t, hunt, ""), start(t, hunt, "")
	w.play(1, 20)
	untouched.play(1, 20)
	deer, posX := w.entities("Deer")[0].Handle(), w.field("Transform.PosX")
	for _, tick := range []storage.Tick{-1, 12, 21} {
		_, readErr := w.Past(tick, deer, posX)
		for i, err := range []error{w.Rewind(tick), w.Redo(tick), w.Correct(tick, deer, posX, schema.Value{}), readErr} {
			if _, ok := errors.AsType[*storage.WindowError](err); !ok {
				t.Errorf("request %d for tick %d: got %v", i, tick, err)
			}
		}
	}
	for i, err := range []error{
		w.SetInput(13, 1, nil), w.SetInput(15, 0, nil),
		w.SetInput(15, 1, framework.Controls{"fire": 1, "steer": 2}), w.SetInput(15, 1, framework.Controls{"fyre": 1}),
		w.Correct(15, deer, posX, schema.Value{Number: math.NaN()}), w.Correct(15, deer, w.field("Prey.Mood"), schema.Value{Number: 2}),
		w.Correct(15, deer, w.field("Tally.Marks"), schema.Value{}), w.Correct(15, deer, w.field("Velocity.VelX"), schema.Value{}),
	} {
		if err == nil {
			t.Errorf("request %d was accepted", i)
		}
	}
	w.play(1, 5)
	untouched.play(1, 5)
	w.requireSame(untouched, "a refused request had an effect")
}

func TestAfterAResimulationOnlyWhatDiffersIsDirty(t *testing.T) {
	for name, redo := range map[string]func(world) error{
		"blast radius": world.Resimulate, "in full": func(w world) error { return w.Redo(w.Tick()) },
	} {
		w := start(t, hunt, "")
		renderer := watch(w)
		must(t, w.Run(t.Context(), framework.Pace{Ticks: 10}))
		renderer.refresh()
		must(t, errors.Join(w.Correct(4, w.entities("Rock")[70].Handle(), w.field("RigidBody.VelX"), schema.Value{Number: 5}), redo(w)))
		if dirty, changed := renderer.refresh(); dirty != 1 || changed != 1 {
			t.Errorf("%s: %d entities are Dirty and %d changed, want 1 and 1", name, dirty, changed)
		}
	}
}

var theatre = fstest.MapFS{
	"theatre/mod.toml": {Data: []byte(`
		mod = { name = "theatre", main = "main.lua" }
		engine.max_renderable_entities = 1024
		input = { next.keys = ["space"], leave.keys = ["escape"] }
		entity = { Curtain.components = ["CColor"], Star.components = ["CColor"] }
		spawn = [{ entity = "Curtain" }, { entity = "Star", count = 500, scene = "night" }]
	`)},
	"theatre/main.lua": {Data: []byte(`return {
		update = function()
		  if tnx.input.pressed("next") then tnx.load_scene("night") end
		  if tnx.input.down("leave") then tnx.quit() end
		end,
		on_scene = function() for _ = 1, 200 do tnx.spawn("Star") end end,
	}`)},
}

func TestCosmeticEntitiesFollowARedoneChangeOfScene(t *testing.T) {
	w := open(t, framework.Options{Mods: []string{"theatre"}, Bundled: theatre})
	expect := func(when string, curtains, stars int) {
		t.Helper()
		if c, s := len(w.entities("Curtain")), len(w.entities("Star")); c != curtains || s != stars {
			t.Fatalf("%s there are %d curtains and %d stars, want %d and %d", when, c, s, curtains, stars)
		}
	}
	must(t, errors.Join(w.SetInput(2, 1, framework.Controls{"next": 1}), w.Step(), w.Step(), w.Step()))
	must(t, errors.Join(w.Redo(1), w.Step()))
	expect("after redoing the change", 0, 700)
	must(t, errors.Join(w.SetInput(2, 1, nil), w.Step()))
	expect("after withdrawing it", 1, 0)
	must(t, errors.Join(w.SetInput(4, 1, framework.Controls{"next": 1}), w.Step()))
	expect("after learning of it late", 0, 500)
}

func TestAQuitThatIsUndoneDoesNotStopTheGame(t *testing.T) {
	w := open(t, framework.Options{Mods: []string{"theatre"}, Bundled: theatre})
	must(t, errors.Join(w.SetInput(2, 1, framework.Controls{"leave": 1}), w.Step(), w.Step(), w.SetInput(2, 1, nil), w.Resimulate()))
	must(t, w.Run(t.Context(), framework.Pace{Ticks: 5}))
	if w.Tick() != 7 {
		t.Errorf("it stopped at tick %d, want 7", w.Tick())
	}
}

func TestAResimulationThatFailsStopsAtTheTickBefore(t *testing.T) {
	errPlanned, failAt := errors.New("planned"), storage.Tick(0)
	w := start(t, hunt, "", build(func(r *framework.Registry) {
		r.System(framework.System{Name: "fail", Phase: framework.Update, Run: func(app *framework.App) error {
			if app.Tick() == failAt {
				return errPlanned
			}
			return nil
		}})
	}))
	steady := start(t, hunt, "")
	w.play(1, 10)
	steady.play(1, 10)
	for _, each := range []world{w, steady} {
		must(t, each.Correct(4, each.entities("Rock")[0].Handle(), each.field("RigidBody.VelX"), schema.Value{Number: 5}))
	}
	failAt = 8
	if err := w.Resimulate(); !errors.Is(err, errPlanned) || w.Tick() != 7 {
		t.Fatalf("got %v at tick %d", err, w.Tick())
	}
	failAt = 0
	w.play(1, 8)
	steady.play(1, 5)
	w.requireSame(steady, "carrying on differs from never failing")
}
