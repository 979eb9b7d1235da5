package framework_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems"
)

// everything has a field of each type.
type everything struct {
	Wide   float64 `default:"1000.5"`
	Narrow float32 `default:"-2"`
	Int    int32   `tnx:"Signed" default:"-3"`
	Uint   uint32
	Enum   uint32 `values:"a, b, c" default:"b"`
	Bool   bool
	Name   storage.Name `default:"x"`
	Other  storage.Handle
}

type changingEverything struct {
	Wide   []float64                          `tnx:"All"`
	Narrow []float32                          `tnx:"All"`
	Int    []int32                            `tnx:"All.Signed"`
	Uint   []uint32                           `tnx:"All"`
	Enum   []uint32                           `tnx:"All"`
	Bool   []bool                             `tnx:"All"`
	Name   []storage.Name                     `tnx:"All"`
	Other  []storage.Handle                   `tnx:"All"`
	Self   framework.ReadOnly[storage.Handle] `tnx:"id"`
	Step   float64
}

func (c *changingEverything) Run() {
	for i := range c.Wide {
		c.Wide[i] += c.Step
		c.Narrow[i] *= 2
		c.Int[i]--
		c.Uint[i]++
		c.Enum[i]++
		c.Bool[i], c.Name[i], c.Other[i] = !c.Bool[i], 0, c.Self.At(i)
	}
}

// looping adds a system that runs a rule with whatever inputs holds at the time.
func looping[R any, P interface {
	*R
	Run()
}](r *framework.Registry, inputs *R) {
	r.OnLoad(func(app *framework.App) error {
		loop, err := framework.BindLoop[R, P](app)
		r.System(framework.System{Name: "loop", Phase: framework.Update, Run: func(*framework.App) error { return loop.Run(*inputs) }})
		return err
	})
}

func TestALoopWritesEveryTypeAndTierInTickingLanesOnly(t *testing.T) {
	for _, tier := range []storage.Tier{storage.Temporal, storage.Volatile, storage.Cold} {
		for _, numeric := range []string{"numeric=float", "numeric=fixed"} {
			var all *framework.Component[everything]
			app := start(t, `entity.Thing.components = ["All"]
				spawn = [{ entity = "Thing", count = 13000 }]`, func(r *framework.Registry) {
				all = framework.Declare[everything](r, "All", tier)
				looping(r, &changingEverything{Step: 0.25})
			}, numeric, "workers=2")
			for e := range all.All() {
				if _, lane := e.Place(); lane%7 == 3 {
					app.Store().Destroy(e)
				}
			}
			must(t, app.Step())
			if err := app.Step(); !errors.Is(err, storage.ErrRange) {
				t.Errorf("an enum out of range gives %v", err)
			}
			newborn, err := app.Spawn(app.Definition(first(app).Type()), nil)
			must(t, err)
			for e, got := range all.All() {
				want := everything{1000.75, -4, -4, 1, 2, true, 0, e.Handle()}
				if e == newborn {
					want = everything{1000.5, -2, -3, 0, 1, false, app.Store().Intern("x"), 0}
				}
				if got != want {
					t.Fatalf("%s, %s: got %+v, want %+v", tier, numeric, got, want)
				}
			}
		}
	}
}

// pushing moves the entities that have a velocity along X, and counts those that it sees.
type pushing struct {
	PosX, PosY []float32                   `tnx:"Transform"`
	VelX       framework.ReadOnly[float32] `tnx:"Velocity"`
	Gain       float64
}

var pushed atomic.Int64

func (p *pushing) Run() {
	pushed.Add(int64(len(p.PosX)))
	for i := range p.PosX {
		p.PosX[i] += float32(p.VelX.At(i) * float32(p.Gain))
	}
}

type place struct{ PosX, PosY float64 }

// pushBalls starts a chunk of eight balls that move, and one of eight that do not.
func pushBalls(t *testing.T, inputs *pushing, set ...string) (*framework.App, *framework.Component[place]) {
	t.Helper()
	app := start(t, `entity.Ball = { components = ["Transform", "Velocity"], entities_per_chunk = 8 }
		spawn = [{ entity = "Ball", count = 8, set.Velocity.VelX = 2 }, { entity = "Ball", count = 8 }]`,
		func(r *framework.Registry) { looping(r, inputs) }, set...)
	places, err := framework.BindComponent[place](app, "Transform")
	must(t, err)
	return app, places
}

func TestALoopPaysOnlyForWhatItChanges(t *testing.T) {
	app, _ := pushBalls(t, &pushing{Gain: 1})
	ball := first(app).Type()
	rows := app.Position(app.Definition(ball))
	look := func() (marks []any) {
		for c := range ball.Chunks() {
			marks = append(marks, c.Version(), &c.Read(rows[0])[0], &c.Read(rows[1])[0])
		}
		return marks
	}
	before := look()
	must(t, app.Step())
	var changed []bool
	for i, mark := range look() {
		changed = append(changed, mark != before[i])
	}
	if got := fmt.Sprint(changed); got != "[true true false false false false]" {
		t.Errorf("changes to each chunk's version, PosX and PosY: %s", got)
	}
}

func TestALoopOverFullChunksCanBeRewound(t *testing.T) {
	app := start(t, `entity.Ball = { components = ["Transform", "Velocity"], entities_per_chunk = 8 }
		spawn = [{ entity = "Ball", count = 20, set.Velocity.VelX = 2 }]`, func(r *framework.Registry) {
		looping(r, &pushing{Gain: 1})
		looping(r, &pushing{Gain: 10})
	})
	places, err := framework.BindComponent[place](app, "Transform")
	must(t, errors.Join(err, app.Step(), app.Step(), app.Step(), app.Rewind(2)))
	for e, got := range places.All() {
		if got.PosX != 2*2*11 {
			t.Fatalf("entity %d is at %v", e.Handle(), got)
		}
	}
}

func TestALoopStoresAsAScriptDoes(t *testing.T) {
	for numeric, most := range map[string]float64{"numeric=float": math.MaxFloat32, "numeric=fixed": 32768 - 1.0/65536} {
		inputs := &pushing{Gain: math.NaN()}
		app, places := pushBalls(t, inputs, numeric)
		if err := app.Step(); !errors.Is(err, storage.ErrNaN) || !strings.Contains(err.Error(), "pushing: Transform.PosX of entity") {
			t.Errorf("%s: NaN gives %v", numeric, err)
		}
		inputs.Gain = math.MaxFloat32
		must(t, app.Step())
		if got := places.Get(first(app)).PosX; got != most {
			t.Errorf("%s: infinity is stored as %v", numeric, got)
		}
	}
}

func TestAFloat64TooLargeForItsFieldSaturates(t *testing.T) {
	var all *framework.Component[everything]
	app := start(t, `entity.Thing.components = ["All"]
		spawn = [{ entity = "Thing" }]`, func(r *framework.Registry) {
		all = framework.Declare[everything](r, "All", storage.Temporal)
		looping(r, &changingEverything{Step: -1e300})
	})
	must(t, app.Step())
	if got := all.Get(first(app)).Wide; got != -math.MaxFloat32 {
		t.Errorf("got %v", got)
	}
}

func TestAFloat32DoesNotRoundAFixed32ThatIsLeftAlone(t *testing.T) {
	app, places := pushBalls(t, &pushing{Gain: 1}, "numeric=fixed")
	speeds, err := framework.BindComponent[struct{ VelX float32 }](app, "Velocity")
	must(t, err)
	exact := place{PosX: 20000 + 1.0/65536}
	must(t, errors.Join(places.Set(first(app), exact), speeds.Set(first(app), struct{ VelX float32 }{}), app.Step()))
	if got := places.Get(first(app)); got != exact {
		t.Errorf("got %v", got)
	}
}

func TestARollbackRedoesALoopOnlyWhereItMust(t *testing.T) {
	inputs := &pushing{Gain: 1}
	app, places := pushBalls(t, inputs)
	for range 5 {
		must(t, app.Step())
	}
	velX := app.Definition(first(app).Type()).Components[1].Fields[0]
	for _, c := range []struct {
		gain, want float64
		seen       int64
	}{{1, 2*2 + 3*10, 3 * 8}, {2, 2*2 + 3*20, 3 * 16}} {
		inputs.Gain = c.gain
		pushed.Store(0)
		must(t, errors.Join(app.Correct(2, first(app).Handle(), velX, schema.Value{Number: 10}), app.Resimulate()))
		if got := places.Get(first(app)).PosX; got != c.want || pushed.Load() != c.seen {
			t.Errorf("with gain %v, got %v after seeing %d entities", c.gain, got, pushed.Load())
		}
	}
}

type fading struct {
	Age []int32 `tnx:"Fade"`
}

func (f *fading) Run() { f.Age[0]++ }

func TestCosmeticEntitiesSitOutRedoneTicks(t *testing.T) {
	var fades *framework.Component[struct{ Age int32 }]
	visits := 0
	app := start(t, `entity.Spark.components = ["Fade"]
		spawn = [{ entity = "Spark" }]`, func(r *framework.Registry) {
		fades = framework.Declare[struct{ Age int32 }](r, "Fade", storage.Volatile)
		looping(r, &fading{})
		r.System(framework.System{Name: "visit", Run: func(*framework.App) error {
			for range fades.All() {
				visits++
			}
			return nil
		}})
	})
	must(t, errors.Join(app.Step(), app.Step(), app.Redo(0)))
	if age := fades.Get(first(app)).Age; age != 2 || visits != 2 {
		t.Errorf("the age is %d after %d visits", age, visits)
	}
}

func TestAFailedSetChangesNothing(t *testing.T) {
	for tier, want := range map[storage.Tier]error{storage.Temporal: storage.ErrRange, storage.Static: storage.ErrStatic} {
		var all *framework.Component[everything]
		app := start(t, `entity.Thing.components = ["All"]
			spawn = [{ entity = "Thing" }]`, func(r *framework.Registry) { all = framework.Declare[everything](r, "All", tier) })
		before := all.Get(first(app))
		must(t, all.Set(first(app), before))
		after := before
		after.Wide++
		if tier == storage.Temporal {
			after.Enum = 3
		}
		if err := all.Set(first(app), after); !errors.Is(err, want) || all.Get(first(app)) != before {
			t.Errorf("%s: got %v, and %+v", tier, err, all.Get(first(app)))
		}
	}
}

type mistakes struct {
	PosW     []float32                   `tnx:"Transform"`
	PosX     []int32                     `tnx:"Transform"`
	Bare     framework.ReadOnly[float32] `tnx:"Size"`
	Radius   []float32                   `tnx:"game:Size"`
	Absent   []float32                   `tnx:"other:Size"`
	Self     []storage.Handle            `tnx:"id"`
	PosY, Y  []float32                   `tnx:"Transform.PosY"`
	Untagged []float32
	_        struct{}  `without:"Transfrom"`
	_        struct{}  `witout:"Transform"`
	PosZ     []float32 `tnx:"Transform" with:"Scale, Colour"`
}

func (*mistakes) Run() {}

func TestEveryMistakeInARuleIsReportedAtLoad(t *testing.T) {
	_, err := load(`component.Size = { tier = "static", fields.Radius = "f32" }`, func(r *framework.Registry) { looping(r, &mistakes{}) })
	list, _ := errors.AsType[diag.List](err)
	var got string
	for _, d := range list {
		got += strings.TrimPrefix(d.Message, "framework_test.mistakes.") + "; " + d.Hint + "\n"
	}
	for _, want := range []string{
		`PosW: component Transform has no field "PosW"; did you mean`,
		"PosX: Transform.PosX is stored as f32, and cannot be bound as int32; use float32 or float64",
		`Bare: unknown component "Size"; write "game:Size"`,
		"Radius: Size.Radius is static, and can only be bound as ReadOnly",
		`Absent: "other:Size" names the mod other, which is not loaded`,
		"Self: id needs the type ReadOnly[storage.Handle]",
		"Y: Transform.PosY is written through another slice already",
		"Untagged: a rule's field is a float64, int64 or uint64 input, or a slice",
		`_: unknown component "Transfrom"; did you mean`,
		"_: a blank field needs a tag",
		`PosZ: unknown component "Colour"; did you mean`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%s is wanted in\n%s", want, got)
		}
	}
}

func TestAModsComponentCanBeBoundAndSearchedByName(t *testing.T) {
	app := start(t, `component.Fuel.fields.Left = { type = "i32", default = 7 }
		entity.Log.components = ["Fuel"]
		spawn = [{ entity = "Log" }]`, func(*framework.Registry) {})
	left, err := framework.Bind[int32](app, "game:Fuel", "Left")
	must(t, err)
	fuels, err := framework.BindComponent[struct{}](app, "game:Fuel")
	must(t, err)
	if log := first(app); left.Get(log) != 7 || !slices.Equal(fuels.Types(), []*storage.Type{log.Type()}) {
		t.Errorf("%d is left, and %d types have fuel", left.Get(log), len(fuels.Types()))
	}
}

type scattering struct {
	PosX []float64                          `tnx:"Transform"`
	Self framework.ReadOnly[storage.Handle] `tnx:"id"`
	Seed uint64
	Tick storage.Tick
}

func (s *scattering) Run() {
	for i := range s.PosX {
		s.PosX[i] = systems.Draw(s.Seed, s.Self.At(i), s.Tick, 0)
	}
}

func TestARuleGetsEveryBitOfAnIntegerInput(t *testing.T) {
	const seed = 0x7ff0_0000_0000_0001 // As a float64, a signalling NaN.
	app := start(t, `entity.Dot.components = ["Transform"]
		spawn = [{ entity = "Dot" }]`, func(r *framework.Registry) { looping(r, &scattering{Seed: seed, Tick: 1}) })
	places, err := framework.BindComponent[struct{ PosX float32 }](app, "Transform")
	must(t, errors.Join(err, app.Step()))
	if got, want := places.Get(first(app)).PosX, float32(systems.Draw(seed, first(app).Handle(), 1, 0)); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
