package physics_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/scripting"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

const sceneTOML = `
[mod]
name = "scene"
main = "main.lua"
[entity.Body]
components = ["CTransform", "CJoltBody", "CRigidBody"]
entities_per_chunk = 16
`

// sceneLua gives a scene's script box, ball and floor. Each takes fields of any component, flat.
const sceneLua = `
local function box(fields)
  local set = { Transform = {}, RigidBody = {}, JoltBody = {} }
  for name, v in pairs(fields) do
    name = name:gsub("^Half", "ShapeHalfExtent")
    set[(name:find("^Pos") or name:find("^Rot")) and "Transform" or name:find("Vel") and "RigidBody" or "JoltBody"][name] = v
  end
  return tnx.spawn("Body", set)
end
local function ball(fields) fields.Shape = "sphere" return box(fields) end
local function floor(fields)
  fields = fields or {}
  fields.Motion, fields.HalfX, fields.HalfZ, fields.PosY = fields.Motion or "static", 500, 500, fields.PosY or -0.5
  return box(fields)
end
return { on_start = function(self) `

const gravity = 9.81

type scene struct {
	*framework.App
	t       *testing.T
	physics *physics.Plugin
	// bodies is in the order that the script spawned them.
	bodies []storage.Entity
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newScene(t *testing.T, settings, script string, save *framework.Save) *scene {
	t.Helper()
	return openScene(t, sceneTOML, sceneLua+script+" end }", settings, save)
}

func openScene(t *testing.T, toml, lua, settings string, save *framework.Save, more ...framework.Plugin) *scene {
	t.Helper()
	return openFiles(t, fstest.MapFS{"scene/mod.toml": {Data: []byte(toml)}, "scene/main.lua": {Data: []byte(lua)}}, settings, save, more...)
}

func openFiles(t *testing.T, files fstest.MapFS, settings string, save *framework.Save, more ...framework.Plugin) *scene {
	t.Helper()
	s := &scene{t: t, physics: &physics.Plugin{}}
	var err error
	s.App, err = framework.New(framework.Options{
		Mods: []string{"scene"}, Set: strings.Fields(settings), Save: save, Plugins: append(more, s.physics, &scripting.Plugin{}),
		Bundled: files,
	})
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	must(t, s.Start())
	s.bodies = slices.Collect(s.Store().Query(nil, nil).Entities())
	return s
}

// inBothModes checks a scene with floats and with Fixed32, and with both solvers.
func inBothModes(t *testing.T, name, settings, script string, check func(*scene)) {
	t.Helper()
	modes := []string{"numeric=float solver=soft", "numeric=fixed solver=classic", "numeric=float solver=classic"}
	if testing.Short() {
		modes = modes[:2]
	}
	for _, mode := range modes {
		t.Run(name+"/"+mode, func(t *testing.T) { check(newScene(t, settings+" "+mode, script, nil)) })
	}
}

// run calls each, if it is given, after every tick.
func (s *scene) run(seconds float64, each ...func()) {
	s.t.Helper()
	for range int(math.Round(seconds / s.Delta())) {
		must(s.t, s.Step())
		for _, f := range each {
			f()
		}
	}
}

// savedGame writes a save and reads it back.
func (s *scene) savedGame() *framework.Save {
	var file bytes.Buffer
	must(s.t, s.Save(&file))
	save, err := framework.ReadSave(&file, "memory")
	must(s.t, err)
	return save
}

func (s *scene) rows(i int, prefix string) []*storage.Row {
	return s.Rows(s.Definition(s.bodies[i].Type()), prefix)
}

func (s *scene) vec(i int, prefix string) geom.Vec {
	e, rows := s.bodies[i], s.rows(i, prefix)
	return geom.Vec{X: e.Get(rows[0]), Y: e.Get(rows[1]), Z: e.Get(rows[2])}
}

func (s *scene) position(i int) geom.Vec { return s.vec(i, "Transform.Pos") }
func (s *scene) velocity(i int) geom.Vec { return s.vec(i, "RigidBody.Vel") }
func (s *scene) spin(i int) geom.Vec     { return s.vec(i, "RigidBody.AngVel") }

func (s *scene) get(i int, field string) float64 { return s.bodies[i].Get(s.rows(i, field)[0]) }

func (s *scene) set(i int, field string, v float64) {
	must(s.t, s.bodies[i].Set(s.rows(i, field)[0], v))
}

func (s *scene) near(what string, got, want, tolerance float64) {
	s.t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		s.t.Errorf("at %.3f s, %s is %.6g, want %.6g ± %g", s.Time(), what, got, want, tolerance)
	}
}

func (s *scene) wantAwake(n int) {
	s.t.Helper()
	if got := s.physics.Awake(); got != n {
		s.t.Errorf("at %.3f s, %d bodies are awake, want %d", s.Time(), got, n)
	}
}
