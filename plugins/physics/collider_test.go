package physics_test

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/systems/geom"
)

// levelTOML has a static Level, whose collider a test adds, and solids that reach 0.4 below their origins.
const levelTOML = sceneTOML + `optional = ["CCollider"]
[entity.Level]
components = ["CTransform", "CJoltBody", "CCollider"]
defaults = { JoltBody.Motion = "static", Collider.Shape = "level" }
[[spawn]]
entity = "Level"

[collider.wedge]
hull = [[-0.5, -0.4, -0.4], [0.7, -0.4, -0.4], [0.7, -0.4, 0.4], [-0.5, -0.4, 0.4], [-0.3, 0.3, 0.2], [-0.3, 0.3, -0.2]]
[collider.cart]
parts = [
  { box = [1.4, 0.2, 0.9] }, { sphere = 0.2, at = [-0.5, -0.2, -0.3] }, { box = [0.2, 0.3, 0.2], at = [-0.5, -0.25, 0.3] },
  { capsule = [0.15, 0.9], at = [0.5, -0.25, 0], turn = [0, 90, 0] },
]
[collider.hammer]
parts = [{ box = [1, 1, 1], at = [3, 0, 0] }, { box = [2, 0.5, 0.5], at = [1.5, 0, 0] }]
`

const levelLua = sceneLua + `local function solid(name, fields) local e = box(fields) e:add("Collider", { Shape = name }) return e end
`

// movers has a call that spawns each sort of body, with more fields for %s.
var movers = map[string]string{
	"box":      "box{ " + standing["box"] + ", %s }",
	"sphere":   "box{ " + standing["sphere"] + ", %s }",
	"capsule":  "box{ " + standing["capsule"] + ", %s }",
	"hull":     `solid("wedge", { %s })`,
	"compound": `solid("cart", { %s })`,
}

func onLevel(t *testing.T, level, obj, script string, save *framework.Save) *scene {
	t.Helper()
	toml := strings.Replace(levelTOML, `main = `, "api = 2\nmain = ", 1) + "[collider.level]\n" + level
	return openFiles(t, fstest.MapFS{
		"scene/mod.toml": {Data: []byte(toml)}, "scene/main.lua": {Data: []byte(levelLua + script + " end }")}, "scene/level.obj": {Data: []byte(obj)},
	}, "tick_rate=60", save)
}

// gridOBJ returns a square of triangles about the origin, and the same as TOML's heights.
func gridOBJ(cells int, size float64, height func(x, z float64) float64) (obj, heights string) {
	var text, rows strings.Builder
	for row := range cells + 1 {
		rows.WriteString("[")
		for column := range cells + 1 {
			x, z := (float64(column)/float64(cells)-0.5)*size, (float64(row)/float64(cells)-0.5)*size
			fmt.Fprintf(&text, "v %.9g %.9g %.9g\n", x, height(x, z), z)
			fmt.Fprintf(&rows, "%.9f, ", height(x, z))
			if row > 0 && column > 0 {
				fmt.Fprintf(&text, "f %d -2 %d\nf %d -2 -1\n", -cells-3, -cells-2, -cells-2)
			}
		}
		rows.WriteString("],\n")
	}
	return text.String(), fmt.Sprintf("heights = [%s]\nscale = [%g, 1, %[2]g]", rows.String(), size)
}

// blockFaces joins the last eight corners of an OBJ file.
const blockFaces = "f -7 -5 -1 -3\nf -8 -4 -2 -6\nf -4 -3 -1 -2\nf -8 -6 -5 -7\nf -6 -2 -1 -5\nf -8 -7 -3 -4\n"

// blocksOBJ returns a floor of closed blocks that stand flush, laid like bricks so that their corners do not meet.
func blocksOBJ() string {
	var text strings.Builder
	for i := range 64 {
		x, z := float64(i%8*3-12)+float64(i/8%2)*1.3, float64(i/8*3-12)
		fmt.Fprintf(&text, "o Block%d\n", i)
		for c := range 8 {
			fmt.Fprintf(&text, "v %g %d %g\n", x+float64(c&1*3), c>>1&1-1, z+float64(c>>2*3))
		}
		text.WriteString(blockFaces)
	}
	return text.String()
}

func TestNothingCatchesOnTheInnerEdgesOfALevel(t *testing.T) {
	const mesh = `mesh = "level.obj"`
	coarse, heights := gridOBJ(12, 24, func(_, _ float64) float64 { return 0 })
	fine, _ := gridOBJ(50, 20, func(_, _ float64) float64 { return 0 })
	for level, files := range map[string][2]string{
		"coarse": {mesh, coarse}, "fine": {mesh, fine}, "heights": {heights}, "blocks": {mesh, blocksOBJ()}, "hulls": {`hulls = "level.obj"`, blocksOBJ()},
	} {
		t.Run(level, func(t *testing.T) {
			var script string
			var names []string
			var speeds []geom.Vec
			for name, call := range movers {
				for _, v := range []geom.Vec{{X: 1.5}, {X: 9, Z: 4}, {X: 12, Z: 12}} {
					names, speeds = append(names, name), append(speeds, v)
					script += fmt.Sprintf(call, fmt.Sprintf("PosX = -6.9, PosY = 0.397, PosZ = -6, VelX = %g, VelZ = %g, Friction = 0, GravityScale = 4, Layer = 2, Mask = 1", v.X, v.Z))
				}
			}
			s := onLevel(t, files[0], files[1], script, nil)
			s.run(1, func() {
				for i, v := range speeds {
					if s.velocity(i).Sub(v).Len() > 0.01 || math.Abs(s.position(i).Y-0.4) > 0.006 {
						t.Fatalf("at %.3f s, a %s that started at %v is at %v, with a velocity of %v", s.Time(), names[i], v, s.position(i), s.velocity(i))
					}
				}
			})
		})
	}
}

// A kit is a level with a body for each block. This one is a lane, whose bodies slide along its floor and lean on its wall.
func TestNothingCatchesBetweenTheBodiesOfAKit(t *testing.T) {
	const block = "v -.5 -.5 -.5\nv .5 -.5 -.5\nv -.5 .5 -.5\nv .5 .5 -.5\nv -.5 -.5 .5\nv .5 -.5 .5\nv -.5 .5 .5\nv .5 .5 .5\n" + blockFaces
	const lane = `tnx.first("Level"):destroy()
    for x = 0.5, 60 do for _, at in ipairs{ { -0.5, 0.5 }, { -0.5, 1.5 }, { -0.5, 2.5 }, { 0.5, 2.5 } } do
      tnx.spawn("Level", { Transform = { PosX = x, PosY = at[1], PosZ = at[2] } })
    end end`
	shapes := []string{"box{", `box{ Shape = "capsule", HalfY = 1, RotQz = math.sqrt(0.5), RotQw = math.sqrt(0.5),`}
	for _, level := range []string{`mesh = "level.obj"`, `hull = "level.obj"`} {
		script, speeds := lane, []float64{}
		for _, shape := range shapes {
			for _, speed := range []float64{2, 8, 15} {
				script += fmt.Sprintf(" %s PosX = 2, PosY = 0.5, PosZ = 1.5, VelX = %g, Friction = 0, Layer = 2, Mask = 1 }", shape, speed)
				speeds = append(speeds, speed)
			}
		}
		script, speeds = script+` solid("halves", { PosX = 2, PosY = 0.5, PosZ = 0.5, VelX = 60, Friction = 0, Layer = 2, Mask = 1 })`, append(speeds, 60)
		s := onLevel(t, level+"\n[collider.halves]\nparts = [{ box = [0.5, 1, 1], at = [-0.25, 0, 0] }, { box = [0.5, 1, 1], at = [0.25, 0, 0] }]", block, script, nil)
		s.run(0.9, func() {
			for i, speed := range speeds {
				s.near("the speed on "+level, s.velocity(i).X, speed, 0.002)
				s.near("the spin on "+level, s.spin(i).Len(), 0, 0.05)
				s.set(i, "RigidBody.VelZ", s.velocity(i).Z+0.1)
			}
		})
		if t.Failed() {
			return
		}
	}
}

// heap drops bodies of every sort over the origin.
func heap(count int, fields string) (script string) {
	r := rand.New(rand.NewPCG(1, 0))
	for i := range count {
		call := movers[[]string{"box", "sphere", "capsule", "hull", "compound"}[i%5]]
		script += fmt.Sprintf(call, fmt.Sprintf("PosX = %g, PosY = %d, PosZ = %g, AngVelX = %g, AngularDamping = 2, %s", r.NormFloat64(), 3+i, r.NormFloat64(), r.NormFloat64(), fields))
	}
	return script
}

func bowl(x, z float64) float64 { return (x*x+z*z)/14 + math.Sin(2*x)*math.Cos(3*z)/12 }

func TestAHeapOfEveryShapeSettlesInABowl(t *testing.T) {
	obj, heights := gridOBJ(30, 20, bowl)
	for _, level := range []string{`mesh = "level.obj"`, heights} {
		s := onLevel(t, level, obj, heap(15, "Friction = 0.8"), nil)
		s.run(12)
		s.wantAwake(0)
		for i := range 15 {
			p := s.position(i)
			s.near("a body's height over the bowl", p.Y-bowl(p.X, p.Z), 1, 0.95)
		}
	}
}

func TestFastBodiesDoNotPassThroughAMesh(t *testing.T) {
	obj, _ := gridOBJ(10, 40, func(x, _ float64) float64 { return math.Abs(x) / 2 })
	s := onLevel(t, `mesh = "level.obj"`, obj, heap(30, "VelY = -150, Layer = 2, Mask = 1"), nil)
	s.run(0.5, func() {
		for i := range 30 {
			if p := s.position(i); max(math.Abs(p.X), math.Abs(p.Z)) < 19 && p.Y < math.Abs(p.X)/2-0.3 {
				t.Fatalf("at %.3f s, body %d is at %v", s.Time(), i, p)
			}
		}
	})
}

func TestAStackOfHullsStands(t *testing.T) {
	var drum []string
	for i := range 24 {
		drum = append(drum, fmt.Sprintf("[%f, %d, %f]", 0.6*math.Cos(float64(i/2)*math.Pi/6), i%2, 0.6*math.Sin(float64(i/2)*math.Pi/6)))
	}
	s := onLevel(t, "box = [20, 1, 20]\nat = [0, -0.5, 0]\n[collider.drum]\nhull = ["+strings.Join(drum, ", ")+"]", "",
		`for i = 0, 5 do solid("drum", { PosY = i * 1.01, PosX = i % 2 * 0.1 }):set_rotation(i) end`, nil)
	s.run(4)
	s.wantAwake(0)
	s.near("the top drum's height", s.position(5).Y, 5, 0.03)
	s.near("its place", s.position(5).X, 0.1, 0.02)
}

func TestABodyTurnsAboutItsCentreOfMassUnlessItIsKinematic(t *testing.T) {
	s := onLevel(t, "sphere = 1\nat = [0, -99, 0]", "", `
		solid("hammer", { AngVelZ = math.pi, GravityScale = 0, Plane = "xy" }) solid("hammer", { AngVelZ = math.pi, Motion = "kinematic", PosZ = 9 })`, nil)
	s.run(1)
	const centre = (1*3 + 0.5*1.5) / 1.5
	s.near("the free one's error", s.position(0).Sub(geom.Vec{X: 2 * centre}).Len(), 0, 1e-4)
	s.near("the speed of its centre", s.physics.VelocityAt(s.bodies[0].Handle(), geom.Vec{X: centre}).Len(), 0, 1e-3)
	s.near("the kinematic one's error", s.position(1).Sub(geom.Vec{Z: 9}).Len(), 0, 0)
	hit, _ := s.physics.Raycast(geom.Vec{X: -3, Y: 5, Z: 9}, geom.Vec{Y: -1}, 9, physics.Filter{})
	s.near("the top of its head", hit.Point.Y, 0.5, 1e-4)
}

func TestCollidersRollBackAndSave(t *testing.T) {
	obj, _ := gridOBJ(30, 20, bowl)
	open := func(save *framework.Save) *scene {
		return onLevel(t, `mesh = "level.obj"`, obj, heap(10, "Mass = 2"), save)
	}
	want, s := open(nil), open(nil)
	for range 8 {
		want.run(0.3)
		s.run(0.3)
		must(t, s.Rewind(s.Tick()-3))
		s.run(3 * s.Delta())
		s = open(s.savedGame())
		if s.Checksum() != want.Checksum() {
			t.Fatalf("the checksums differ at tick %d", s.Tick())
		}
	}
}

func TestAnEditedModelWakesWhatSleepsOnItAndChangesTheMod(t *testing.T) {
	open := func(height float64, save *framework.Save) *scene {
		obj, _ := gridOBJ(2, 8, func(_, _ float64) float64 { return height })
		return onLevel(t, `mesh = "level.obj"`, obj, `solid("wedge", { PosY = 0.4 })`, save)
	}
	s := open(0, nil)
	s.run(1)
	s.wantAwake(0)
	edited := open(-2, s.savedGame())
	edited.run(2)
	edited.near("the height on the lower floor", edited.position(0).Y, -1.6, 0.006)
	before, err := s.Fingerprints()
	must(t, err)
	after, err := edited.Fingerprints()
	must(t, err)
	if before[0] == after[0] {
		t.Error("the mod's fingerprint does not cover its model")
	}
}

// This is also run on other CPUs. The heights are exact in binary, so that only physics can differ.
func TestGoldenHeapOfEveryShape(t *testing.T) {
	obj, heights := gridOBJ(16, 16, func(x, z float64) float64 { return (x*x + z*z) / 16 })
	script := ""
	for i, name := range slices.Sorted(maps.Keys(movers)) {
		script += fmt.Sprintf(movers[name], fmt.Sprintf("PosX = %d / 3, PosY = %d, AngVelZ = 2", i, 1+i))
	}
	for level, want := range map[string]uint64{`mesh = "level.obj"`: 0x881c3ad1974fbbdb, heights: 0x84c7dcc18dd94cb9} {
		s := onLevel(t, level, obj, script, nil)
		s.run(2)
		if s.Checksum() != want {
			t.Errorf("on %.7s the checksum is %#x, want %#x", level, s.Checksum(), want)
		}
	}
}

func TestAShapeThatCoversTooManyTrianglesIsRefused(t *testing.T) {
	row := "[" + strings.Repeat("0,", 230) + "],"
	s := onLevel(t, "heights = ["+strings.Repeat(row, 230)+"]", "", `box{ PosY = 0.5, HalfX = 2, HalfZ = 2 }`, nil)
	if err := s.Step(); err == nil || !strings.Contains(err.Error(), "Body covers more than 100000 triangles") {
		t.Errorf("the step gives %v", err)
	}
	s.set(0, "Transform.PosY", 9)
	s.run(0.1)
}

func TestALevelFromGLTFHasItsNodesPlaces(t *testing.T) {
	const level = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
		"nodes": [{"name": "Floor", "mesh": 0, "translation": [0, -2, 0], "scale": [4, 4, 4]}, {"name": "Cloud", "mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-1, 0, -1], "max": [1, 0, 1]}],
		"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "level.bin", "byteLength": 36}]}`
	var prints []framework.Fingerprint
	for _, height := range []float32{0, 0.25} {
		corners, err := binary.Append(nil, binary.LittleEndian, []float32{-1, height, -1, 0, height, 1, 1, height, -1})
		must(t, err)
		s := openFiles(t, fstest.MapFS{
			"scene/mod.toml": {Data: []byte(levelTOML + "[collider.level]\nmesh = \"level.gltf\"\nonly = \"Floor\"")},
			"scene/main.lua": {Data: []byte(sceneLua + "ball{ PosY = 1 } end }")}, "scene/level.gltf": {Data: []byte(level)}, "scene/level.bin": {Data: corners},
		}, "", nil)
		s.run(1.5)
		s.near("the ball's height", s.position(0).Y, -1.5+4*float64(height), 0.006)
		mods, err := s.Fingerprints()
		must(t, err)
		prints = append(prints, mods[0])
	}
	if prints[0] == prints[1] {
		t.Error("the mod's fingerprint does not cover the model's buffer")
	}
}
