package character

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/plugins/tilemap"
	"github.com/tnxrun/tnx/scripting"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

const manifest = `mod = { name = "game", api = 2, main = "main.lua" }
engine = { tick_rate = 60, gravity = [0, -20, 0], workers = 1, max_renderable_entities = 1024, max_cached_entities = 4096 }
[entity.Hero]
components = ["CTransform", "CJoltBody", "CCharacter"]
defaults.JoltBody = { Motion = "kinematic", ShapeHalfExtentX = 0.4, ShapeHalfExtentY = 0.9, ShapeHalfExtentZ = 0.4 }
script = "hero.lua"
[entity.Block]
components = ["CTransform", "CJoltBody", "CRigidBody"]
optional = ["COneWay"]
defaults.JoltBody.Motion = "static"
`

// A world has one hero, whom a test steers.
type world struct {
	*framework.App
	t       testing.TB
	physics *physics.Plugin
	heroes  *framework.Component[fields]
	bodies  bodies
	hero    storage.Handle
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A stage is what a world is made of.
type stage struct {
	toml  strings.Builder
	files map[string]string
	set   []string
}

func (s *stage) spawn(entity string, at geom.Vec, more ...string) *stage {
	fmt.Fprintf(&s.toml, "[[spawn]]\nentity = %q\nset.Transform.PosX = %v\nset.Transform.PosY = %v\nset.Transform.PosZ = %v\n", entity, at.X, at.Y, at.Z)
	for _, line := range more {
		fmt.Fprintf(&s.toml, "set.%s\n", line)
	}
	return s
}

func (s *stage) block(at, half geom.Vec, more ...string) *stage {
	for i, axis := range "XYZ" {
		more = append(more, fmt.Sprintf("JoltBody.ShapeHalfExtent%c = %v", axis, half.At(i)))
	}
	return s.spawn("Block", at, more...)
}

// floor has its top at 0.
func (s *stage) floor() *stage { return s.block(vec(0, -1, 0), vec(100, 1, 100)) }

// ramp rises along X from a point of the floor.
func (s *stage) ramp(x, degrees float64) *stage {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return s.block(vec(x+sin, -cos, 0), vec(30, 1, 30), turned(vec(0, 0, 1), degrees)...)
}

func turned(axis geom.Vec, degrees float64) (lines []string) {
	sin, cos := math.Sincos(degrees * math.Pi / 360)
	for i, name := range "xyz" {
		lines = append(lines, fmt.Sprintf("Transform.RotQ%c = %v", name, axis.Unit().At(i)*sin))
	}
	return append(lines, fmt.Sprint("Transform.RotQw = ", cos))
}

func (s *stage) options(plugins ...framework.Plugin) framework.Options {
	files := fstest.MapFS{"game/mod.toml": {Data: []byte(manifest + s.toml.String())}, "game/main.lua": {Data: []byte("return {}")}, "game/hero.lua": {Data: []byte("return {}")}}
	for name, text := range s.files {
		files["game/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	return framework.Options{Mods: []string{"game"}, Bundled: files, Set: s.set, Plugins: append(plugins, &tilemap.Plugin{}, &Plugin{}, &scripting.Plugin{})}
}

// start adds the hero, with its soles at a point.
func (s *stage) start(t testing.TB, soles geom.Vec, more ...string) *world {
	t.Helper()
	s.spawn("Hero", soles.Add(vec(0, 0.9, 0)), more...)
	w := &world{t: t, physics: &physics.Plugin{}}
	var err error
	w.App, err = framework.New(s.options(w.physics))
	must(t, err)
	t.Cleanup(func() { must(t, w.Close()) })
	w.heroes, err = framework.BindComponent[fields](w.App, "Character")
	must(t, err)
	must(t, w.bodies.open(w.App))
	must(t, w.Start())
	for e := range w.heroes.All() {
		w.hero = e.Handle()
	}
	return w
}

func (w *world) entity() storage.Entity {
	e, _ := w.Store().Lookup(w.hero)
	return e
}

func (w *world) fields() fields { return w.heroes.Get(w.entity()) }

func (w *world) place(h storage.Handle) geom.Vec {
	p, _ := w.bodies.pose(h)
	return p.position
}

func (w *world) soles() geom.Vec { return w.place(w.hero).Sub(vec(0, 0.9, 0)) }

func (w *world) change(edit func(*fields)) {
	f := w.fields()
	edit(&f)
	must(w.t, w.heroes.Set(w.entity(), f))
}

func (w *world) jump(speed float64) { w.change(func(f *fields) { f.VelY = speed }) }

// run goes across at a velocity for some ticks, and calls a function after each.
func (w *world) run(ticks int, x, z float64, after ...func()) {
	w.t.Helper()
	for range ticks {
		w.change(func(f *fields) { f.VelX, f.VelZ = x, z })
		must(w.t, w.Step())
		for _, f := range after {
			f()
		}
	}
}

func (w *world) require(ok bool, what string) {
	w.t.Helper()
	if !ok {
		w.t.Fatalf("%s: at tick %d the soles are at %.4f, with %+v", what, w.Tick(), w.soles(), w.fields())
	}
}

func (w *world) grounded() { w.t.Helper(); w.require(w.fields().Grounded, "it has left the ground") }

func near(a, b float64) bool { return math.Abs(a-b) < 0.01 }

func eachShape(t *testing.T, test func(t *testing.T, shape string)) {
	for _, shape := range []string{"box", "capsule"} {
		t.Run(shape, func(t *testing.T) { test(t, fmt.Sprintf("JoltBody.Shape = %q", shape)) })
	}
}
