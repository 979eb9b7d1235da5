package determinism

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

const families = `
	mod = { name = "game", api = 2 }
	component.Director.fields.Seed = "u32"
	entity.Director.components = ["Director"]
	entity.Rover = { components = ["Transform", "RigidBody"], systems = ["integrate", "spin"], entities_per_chunk = 8, defaults.RigidBody = { VelX = { min = -3, max = 3 }, AngVelY = 2, AngVelZ = 1 } }
	entity.Post = { components = ["Translation"], entities_per_chunk = 8, defaults.Translation.PosY = { min = 0, max = 9 } }
	entity.Wheel = { components = ["Translation"], optional = ["Rotation"], entities_per_chunk = 72, defaults.Translation.PosX = { min = 0, max = 9 }, defaults.Rotation = { RotQz = 0.6, RotQw = 0.8 } }
	entity.Part = { components = ["Transform", "Parent"], entities_per_chunk = 72, defaults.Parent = { PosX = { min = -1, max = 1 }, PosZ = 1, RotQx = 0.6, RotQw = 0.8 } }
	entity.Link = { components = ["Translation", "Parent"], entities_per_chunk = 8, defaults.Parent.PosY = 1 }
	entity.Tank = { extends = "Rover", children = [{ entity = "Part", count = 40 }, { entity = "Link" }, { entity = "Bar" }] }
	entity.Crate = { components = ["Transform", "Parent", "JoltBody"], defaults.JoltBody.Motion = "kinematic" }
	entity.Sensor = { components = ["Transform", "Velocity", "Parent", "JoltBody"], defaults.JoltBody.Trigger = true }
	entity.Loose = { optional = ["Translation", "Rotation", "Parent"], entities_per_chunk = 40, defaults.Parent.PosX = 2, defaults.Rotation = { RotQy = 1, RotQw = 0 } }
	entity.Bar = { components = ["VisualTransform", "Parent"], entities_per_chunk = 8, defaults.Parent.PosY = 2 }
	spawn = [{ entity = "Director" }, { entity = "Tank", count = 12 }, { entity = "Post", count = 12 }, { entity = "Tank", count = 3, scene = "two" }]
`

// The director is the first entity.
const director storage.Handle = 1

func familyOptions(settings string, plugins ...framework.Plugin) framework.Options {
	return framework.Options{
		Mods: []string{"game"}, Bundled: fstest.MapFS{"game/mod.toml": {Data: []byte(families)}}, Set: strings.Fields(settings), Plugins: plugins,
	}
}

func (w world) set(e storage.Entity, field string, v float64) {
	must(w.tb, e.Set(e.Type().Row(framework.FieldID(w.field(field))), v))
}

func (w world) spawnUnder(name string, parent storage.Handle) storage.Entity {
	definition, err := w.Game().Mods[0].Entity(name)
	must(w.tb, err)
	var set []schema.Init
	if parent != 0 {
		set = []schema.Init{{Field: w.field("Parent.Entity"), Value: schema.Value{Number: float64(parent)}}}
	}
	e, err := w.Spawn(definition, set)
	must(w.tb, err)
	return e
}

// directing rearranges the families at random, in each tick that finds a seed on the director.
func directing(tb testing.TB) build {
	return func(r *framework.Registry) {
		r.System(framework.System{Name: "direct", Phase: framework.Input, Run: func(app *framework.App) error {
			w := world{App: app, tb: tb}
			e, _ := app.Store().Lookup(director)
			app.Pause(false)
			if seed := w.get(e, "Director.Seed"); seed != 0 {
				w.set(e, "Director.Seed", 0)
				w.rearrange(rand.New(rand.NewPCG(uint64(seed), 0)))
			}
			return nil
		}})
	}
}

func (w world) rearrange(r *rand.Rand) {
	one := func(names ...string) storage.Entity {
		name := names[r.IntN(len(names))]
		if found := w.entities(name); found != nil {
			return found[r.IntN(len(found))]
		}
		return w.spawnUnder(name, 0)
	}
	anyone := func() storage.Entity { return one("Tank", "Rover", "Post", "Part", "Link", "Loose") }
	for range 1 + r.IntN(3) {
		switch r.IntN(11) {
		case 0:
			w.spawnUnder([]string{"Tank", "Rover", "Post"}[r.IntN(3)], 0)
		case 1:
			for range r.IntN(30) {
				w.spawnUnder([]string{"Part", "Link", "Loose"}[r.IntN(3)], anyone().Handle())
			}
		case 2:
			w.Store().Destroy(anyone())
		case 3, 4:
			child, parent := one("Part", "Link"), anyone()
			above, found := parent, true
			for found && above != child {
				above, found = w.Parent(above)
			}
			if !found {
				w.set(child, "Parent.Entity", float64(parent.Handle()))
			}
		case 5:
			w.set(one("Part", "Link"), []string{"Parent.Entity", "Parent.PosX"}[r.IntN(2)], 0)
		case 6:
			w.set(one("Post", "Link"), "Translation.PosX", r.Float64())
		case 7:
			w.set(one("Tank"), "RigidBody.VelZ", float64(len(w.Children(anyone(), false))%3))
		case 8:
			w.Pause(true)
		default:
			for range 12 {
				e, component := one("Loose"), w.field([]string{"Translation.PosX", "Rotation.RotQx", "Parent.PosX"}[r.IntN(3)]).Component
				if r.IntN(4) == 0 {
					must(w.tb, w.Remove(e, component))
				} else if component.Name != "Parent" {
					must(w.tb, w.Add(e, component, nil))
				}
			}
		}
	}
}

func has(e storage.Entity, rows []*storage.Row) bool {
	return rows != nil && e.Present(rows[0].Presence())
}

func vecOf(e storage.Entity, rows []*storage.Row) geom.Vec {
	return geom.Vec{X: e.Get(rows[0]), Y: e.Get(rows[1]), Z: e.Get(rows[2])}
}

func quatOf(e storage.Entity, rows []*storage.Row) geom.Quat {
	if !has(e, rows) {
		return geom.Quat{W: 1}
	}
	return geom.Quat{V: vecOf(e, rows), W: e.Get(rows[3])}
}

func (w world) poseOf(e storage.Entity) (geom.Vec, geom.Quat) {
	definition := w.Definition(e.Type())
	return vecOf(e, append(w.Rows(definition, "VisualTransform."), w.Position(definition)...)), quatOf(e, w.Rotation(definition))
}

// requireFamilies compares the world with what the fields alone say.
func (w world) requireFamilies() {
	w.tb.Helper()
	children := map[storage.Entity][]storage.Entity{}
	for e := range w.Store().Query([]storage.ComponentID{storage.ComponentID(w.Game().ParentComponent.Index)}, nil).Entities() {
		definition := w.Definition(e.Type())
		rows := w.Rows(definition, "Parent.")
		parent, found := w.Parent(e)
		if !found {
			if e.Get(rows[0]) != 0 {
				w.tb.Fatalf("at tick %d, %s %d has outlived its parent", w.Tick(), definition.Name, e.Handle())
			}
			continue
		}
		children[parent] = append(children[parent], e)
		if !has(parent, w.Position(w.Definition(parent.Type()))) {
			continue
		}
		origin, turn := w.poseOf(parent)
		at, facing := w.poseOf(e)
		axes := turn.Unit().Axes()
		miss, want := at.Sub(origin.Add(axes.Apply(vecOf(e, rows[1:])))), quatOf(e, rows[4:]).Then(turn)
		if definition.Name == "Loose" && !has(e, w.Position(definition)) {
			miss = at // It is left at its default.
		}
		if miss.Dot(miss) > 1e-7 || has(e, w.Rotation(definition)) && math.Abs(facing.W-want.W)+math.Abs(facing.V.Y-want.V.Y) > 1e-4 {
			w.tb.Fatalf("at tick %d, %s %d is %v from its place, and faces %v for %v", w.Tick(), definition.Name, e.Handle(), miss, facing, want)
		}
	}
	for e := range w.Store().Query(nil, nil).Entities() {
		plain, cosmetic := w.Children(e, false), w.Children(e, true)
		if !slices.Equal(append(plain, cosmetic...), children[e]) {
			w.tb.Fatalf("at tick %d, entity %d lists %d children, and has %d", w.Tick(), e.Handle(), len(plain)+len(cosmetic), len(children[e]))
		}
		if name := w.Definition(e.Type()).Name; len(cosmetic) != int(when(name == "Tank")) {
			w.tb.Fatalf("at tick %d, %s %d has %d bars", w.Tick(), name, e.Handle(), len(cosmetic))
		}
	}
}

// Three worlds must agree: one that redoes only the blast radius, one that redoes everything
// without SIMD, and one that learns of every change in time.
func TestFamiliesSurviveRollback(t *testing.T) {
	for seed := range *games {
		r := rand.New(rand.NewPCG(seed, 2))
		settings := "numeric=" + [...]string{"float", "fixed"}[seed%2]
		partial, full := open(t, familyOptions(settings, directing(t))), open(t, familyOptions(settings+" simd=off", directing(t)))
		seeds := map[storage.Tick]schema.Value{}
		for range 60 {
			must(t, errors.Join(partial.Step(), full.Step()))
			partial.requireFamilies()
			if r.IntN(10) == 0 {
				partial.Store().Defragment()
			}
			for range r.IntN(3) {
				oldest, newest := partial.Window()
				tick := oldest + storage.Tick(r.IntN(int(newest-oldest)+1))
				seeds[tick] = schema.Value{Number: float64(r.IntN(2) * r.IntN(1<<20))}
				for _, w := range []world{partial, full} {
					must(t, w.Correct(tick, director, w.field("Director.Seed"), seeds[tick]))
				}
				must(t, errors.Join(partial.Resimulate(), full.Redo(full.Tick())))
			}
			partial.requireSame(full, fmt.Sprintf("game %d: the blast radius differs from a full resimulation", seed))
		}
		w := open(t, familyOptions(settings, directing(t)))
		for w.Tick() < full.Tick() {
			must(t, errors.Join(w.Correct(w.Tick(), director, w.field("Director.Seed"), seeds[w.Tick()]), w.Step()))
		}
		must(t, errors.Join(w.Correct(w.Tick(), director, w.field("Director.Seed"), seeds[w.Tick()]), w.Step(), full.Step()))
		w.requireSame(full, fmt.Sprintf("game %d: changes that came late differ from those on time", seed))
	}
}

// New children take the lanes of old ones: under a parent that has done the same, or under any other.
func TestChildrenFollowWhileFamiliesAreReplaced(t *testing.T) {
	for seed := range *games {
		r := rand.New(rand.NewPCG(seed, 3))
		one := func(list []storage.Entity) storage.Entity { return list[r.IntN(len(list))] }
		w := open(t, familyOptions("", build(func(registry *framework.Registry) {
			registry.System(framework.System{Name: "replace", Phase: framework.Input, Run: func(app *framework.App) error {
				w := world{App: app, tb: t}
				kind, part := [...]string{"Rover", "Post", "Wheel"}[seed/4%3], [...]string{"Part", "Part", "Loose"}[seed%3]
				for len(w.entities(kind)) < 150 {
					parent := w.spawnUnder(kind, 0)
					if seed%4 < 2 && app.Tick() > 1 {
						parent = one(append(w.entities(kind), w.entities(part)...))
					}
					child := w.spawnUnder(part, parent.Handle())
					if part == "Loose" {
						must(t, w.Add(child, w.field("Translation.PosX").Component, nil))
					}
				}
				for range r.IntN(12) {
					app.Store().Destroy(one(w.entities(kind)))
				}
				w.set(one(w.entities("Post")), "Translation.PosX", r.Float64())
				if kind == "Wheel" {
					must(t, w.Add(one(w.entities(kind)), w.field("Rotation.RotQx").Component, nil))
				}
				return nil
			}})
		})))
		for range 40 {
			must(t, w.Step())
			w.requireFamilies()
		}
	}
}

func TestCosmeticChildrenSurviveAChangeOfSceneInARollback(t *testing.T) {
	w := open(t, familyOptions("", build(func(r *framework.Registry) {
		r.System(framework.System{Name: "leave", Run: func(app *framework.App) error {
			if e, ok := app.Store().Lookup(director); ok && (world{App: app, tb: t}).get(e, "Director.Seed") != 0 {
				app.LoadScene("two")
			}
			return nil
		}})
	})))
	must(t, w.Run(t.Context(), framework.Pace{Ticks: 3}))
	for _, c := range []struct{ leave, bars int }{{1, 3}, {0, 12}} {
		must(t, errors.Join(w.Correct(1, director, w.field("Director.Seed"), schema.Value{Number: float64(c.leave)}), w.Step()))
		w.requireFamilies()
		if got := len(w.entities("Bar")); got != c.bars {
			t.Errorf("there are %d bars, want %d", got, c.bars)
		}
	}
}

func TestARollbackRedoesOnlyTheChildrenThatItReaches(t *testing.T) {
	awake := map[string]int{}
	w := open(t, familyOptions("", build(func(r *framework.Registry) {
		r.OnPublish(func(app *framework.App) error {
			for _, stored := range app.Store().Types() {
				for c := range stored.Chunks() {
					if app.Tick() == 5 && !c.Asleep() {
						awake[app.Definition(stored).Name]++
					}
				}
			}
			return nil
		})
	})))
	for _, c := range []struct {
		typeName, field string
		tanks, parts    int
	}{
		{"Post", "Translation.PosX", 0, 0},
		{"Part", "Parent.PosX", 0, 1},
		// The last chunk of tanks has four, whose 160 parts lie in three chunks of the seven.
		{"Tank", "RigidBody.VelZ", 1, 3},
	} {
		must(t, w.Run(t.Context(), framework.Pace{Ticks: 6 - int(w.Tick())}))
		clear(awake)
		found := w.entities(c.typeName)
		must(t, errors.Join(w.Correct(3, found[len(found)-1].Handle(), w.field(c.field), schema.Value{Number: 5}), w.Resimulate()))
		if awake["Tank"] != c.tanks || awake["Part"] != c.parts {
			t.Errorf("correcting a %s woke %v", c.typeName, awake)
		}
		must(t, w.Rewind(5))
	}
}

func TestChildrenOfAParentAtRestAreNotWritten(t *testing.T) {
	w := open(t, familyOptions(""))
	posts := w.entities("Post")
	for _, e := range w.entities("Tank") {
		w.Store().Destroy(e)
	}
	must(t, w.Step())
	for range 100 {
		w.spawnUnder("Link", w.spawnUnder("Part", posts[0].Handle()).Handle())
	}
	must(t, w.Step())
	versions := func() (sum uint64) {
		for _, e := range append(w.entities("Part"), w.entities("Link")...) {
			c, _ := e.Place()
			sum += c.Version()
		}
		return sum
	}
	before := versions()
	w.set(posts[1], "Translation.PosX", 7) // It shares their parent's chunk.
	must(t, errors.Join(w.Step(), w.Step(), w.Redo(w.Tick()-2)))
	if versions() != before {
		t.Error("the children were written")
	}
}

func TestALongChainFollowsAndEndsInOneTick(t *testing.T) {
	const length = 50_000
	w := open(t, familyOptions(""))
	root := w.spawnUnder("Post", 0)
	// Each is made before its parent.
	tip := w.spawnUnder("Link", 0)
	last := tip
	for range length - 1 {
		next := w.spawnUnder("Link", 0)
		w.set(last, "Parent.Entity", float64(next.Handle()))
		last = next
	}
	w.set(last, "Parent.Entity", float64(root.Handle()))
	w.set(root, "Translation.PosY", 0)
	must(t, w.Step())
	if got := w.get(tip, "Translation.PosY"); got != length {
		t.Errorf("the tip is at %v", got)
	}
	before := w.Store().Len()
	w.Store().Destroy(root)
	must(t, w.Step())
	if gone := before - w.Store().Len(); gone != length+1 {
		t.Errorf("%d entities have gone", gone)
	}
}

func TestImpossibleFamiliesFailTheTickAndLeaveNoTrace(t *testing.T) {
	w := open(t, familyOptions(""))
	post := w.entities("Post")[0].Handle()
	a := w.spawnUnder("Link", post)
	b := w.spawnUnder("Part", a.Handle())
	crate := w.spawnUnder("Crate", b.Handle())
	must(t, w.Step())
	for want, spoil := range map[string]func(){
		fmt.Sprintf("cycle: Part %d -> Link %d -> Part %[1]d", b.Handle(), a.Handle()): func() { w.set(a, "Parent.Entity", float64(b.Handle())) },
		fmt.Sprintf("cycle: Link %d -> Link %[1]d", a.Handle()):                        func() { w.set(a, "Parent.Entity", float64(a.Handle())) },
		"cannot follow a cosmetic entity":                                              func() { w.set(a, "Parent.Entity", float64(w.entities("Bar")[0].Handle())) },
		"has a dynamic body":                                                           func() { w.set(crate, "JoltBody.Motion", schema.DynamicMotion) },
	} {
		spoil()
		if err := w.Step(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		must(t, w.Step())
		w.requireFamilies()
	}
}

func TestKinematicBodiesAndTriggersFollow(t *testing.T) {
	w := open(t, familyOptions(""))
	tank := w.entities("Tank")[0].Handle()
	w.spawnUnder("Crate", tank)
	sensor := w.spawnUnder("Sensor", tank)
	must(t, w.Run(t.Context(), framework.Pace{Ticks: 10}))
	w.requireFamilies()
	if fall := w.get(sensor, "Velocity.VelY"); fall != 0 {
		t.Errorf("the trigger is falling at %v", fall)
	}
}

func TestAPluginKeepsItsOwnParent(t *testing.T) {
	var own *framework.Component[struct{ Age int32 }]
	w := open(t, framework.Options{
		Mods: []string{"game"}, Bundled: fstest.MapFS{"game/mod.toml": {Data: []byte("mod.name = 'game'\nentity.Kid.components = ['CParent']")}},
		Plugins: []framework.Plugin{build(func(r *framework.Registry) {
			own = framework.Declare[struct{ Age int32 }](r, "Parent", storage.Temporal)
		})},
	})
	if !own.Has(w.spawnUnder("Kid", 0)) || w.Game().ParentComponent != nil {
		t.Error("the built-in component has taken the name")
	}
}
