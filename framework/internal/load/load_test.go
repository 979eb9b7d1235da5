package load

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/framework/schema"
)

func mustLoad(t *testing.T, o Options) *schema.Game {
	t.Helper()
	g, list := Load(o)
	if len(list) > 0 {
		t.Fatalf("unexpected diagnostics:\n%v", list)
	}
	checkWhole(t, g)
	return g
}

// inMemory loads a manifest as a bundled mod, beside an empty script.
func inMemory(manifest string) Options {
	files := fstest.MapFS{"game/mod.toml": {Data: []byte(manifest)}, "game/s.lua": {}}
	return Options{Mods: []string{"game"}, Bundled: files}
}

func equal(t *testing.T, what string, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("%s:\n got %s\nwant %s", what, text, want)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func componentNames(list []*schema.Component) (names []string) {
	for _, c := range list {
		names = append(names, c.Mod.Name+":"+c.Name)
	}
	return names
}

func initTexts(inits []schema.Init) (texts []string) {
	for _, i := range inits {
		text := fmt.Sprintf("%s=%v", i.Field, i.Number)
		if i.Text != "" {
			text = fmt.Sprintf("%s=%s", i.Field, i.Text)
		} else if i.Max != i.Number {
			text += fmt.Sprintf("..%v", i.Max)
		}
		texts = append(texts, text)
	}
	return texts
}

func fieldTexts(c *schema.Component) string {
	text := fmt.Sprint(c.Tier, " ", c.Group)
	for _, f := range c.Fields {
		text += fmt.Sprintf(" %s:%s", f.Name, f.Kind)
		if f.Default.Number != 0 {
			text += fmt.Sprintf("=%.10g", f.Default.Number)
		} else if f.Default.Text != "" {
			text += "=" + f.Default.Text
		}
	}
	return text
}

func TestOrchard(t *testing.T) {
	g := mustLoad(t, Options{Mods: []string{"testdata/orchard"}})
	m := g.Mods[0]
	equal(t, "mod", []any{m.Name, m.Version, m.Main.Path, m.Settings}, "[orchard 1.0.0 main.lua map[apples:200 title:Café]]")
	equal(t, "Ripeness", fieldTexts(must(m.Component("Ripeness"))), "temporal none Age:f32 Worth:i32=5 Stage:enum=1 Sweet:bool=1 Tree:entity")
	equal(t, "Picked", fieldTexts(must(m.Component("Picked"))), "cold render")

	apple, fruit := must(m.Entity("Apple")), must(m.Entity("Fruit"))
	equal(t, "lineage", []bool{apple.Parent == fruit, apple.Abstract, fruit.Abstract}, "[true false true]")
	equal(t, "components", componentNames(apple.Components), "[tnx:Transform orchard:Ripeness tnx:Velocity tnx:Color tnx:MeshRef]")
	equal(t, "inherited", []any{apple.Systems, apple.Width, apple.EntitiesPerChunk}, "[[gravity integrate] wide 64]")
	equal(t, "scripts", []any{apple.Script.Path, apple.Script.Pos.Line, fruit.Script.Path == ""}, "[apple.lua 18 true]")
	equal(t, "defaults", initTexts(apple.Defaults), "[Ripeness.Worth=1..3 Ripeness.Stage=0 Color.R=1 Color.G=0.2 MeshRef.Mesh=sphere]")
	equal(t, "the parent's defaults", initTexts(fruit.Defaults), "[Ripeness.Worth=9 Ripeness.Stage=0]")

	wind, drag := g.Systems[0], g.Systems[1]
	equal(t, "query", []any{componentNames(wind.With), componentNames(wind.Without)}, "[[tnx:Velocity] [tnx:JoltBody]]")
	equal(t, "order", []any{wind.After[0] == drag, len(wind.Before), wind.Width, drag.Width}, "[true 0 auto scalar]")

	apples, point := g.Spawns[0], g.Spawns[1]
	equal(t, "set", initTexts(apples.Set), "[Transform.PosX=-9..9 Transform.PosY=4 Color.B=0.5]")
	equal(t, "spawns", []any{apples.Count, apples.Pos.Line, point.Count, point.Scene, point.Entity.Name}, "[50 34 1 night EPoint]")
}

func TestBuiltins(t *testing.T) {
	o := inMemory("mod.name = 'game'\nengine.numeric = 'fixed'")
	o.Builtins = []Source{{Name: "plugin", TOML: "[component.CVoice]\ntier = 'static'\nfields.Pitch = 'simfloat'\n[entity.ESpeaker]\nextends = 'EPoint'\ncomponents = ['Voice']"}}
	g := mustLoad(t, o)
	var got []string
	for _, c := range g.Components {
		got = append(got, c.Name+" "+strings.ReplaceAll(fieldTexts(c), ":fixed32", ""))
	}
	for _, e := range g.Entities {
		got = append(got, strings.ReplaceAll(fmt.Sprint(e.Name, componentNames(e.Components), e.Systems), "tnx:", ""))
	}
	equal(t, "built-ins", strings.Join(got, "\n"), `Transform temporal none PosX PosY PosZ RotQx RotQy RotQz RotQw=1
Translation temporal none PosX PosY PosZ
Rotation temporal none RotQx RotQy RotQz RotQw=1
Velocity temporal phys VelX VelY VelZ
RigidBody temporal phys VelX VelY VelZ AngVelX AngVelY AngVelZ
JoltBody temporal phys Shape:enum Motion:enum ShapeHalfExtentX=0.5 ShapeHalfExtentY=0.5 ShapeHalfExtentZ=0.5 Mass=1 Friction=0.5 Restitution GravityScale=1 Trigger:bool Layer:u32=1 Mask:u32=4294967295 LinearDamping AngularDamping Plane:enum
Scale volatile render ScaleX:f32=1 ScaleY:f32=1 ScaleZ:f32=1
Color volatile render R:f32=1 G:f32=1 B:f32=1 A:f32=1
MeshRef volatile render Mesh:name=cube Texture:name Frame:i32 Columns:i32=1 Rows:i32=1
VisualTransform volatile render PosX PosY PosZ
Separation temporal none Radius=0.5 Strength=1
CameraLayer cold none Projection:enum Fov:f32=60 Size:f32=10 Near:f32=0.1 Far:f32=1000 Priority:f32
Voice static none Pitch
VisualRotation volatile render RotQx RotQy RotQz RotQw=1
Parent temporal none Entity:entity PosX PosY PosZ RotQx RotQy RotQz RotQw=1
EInstanced[Transform JoltBody MeshRef Color Scale] []
EPlayer[Transform Velocity MeshRef Color Scale] []
EPoint[Transform] []
EInterpEntity[Transform VisualTransform MeshRef Color Scale] [smooth]
ESpeaker[Transform Voice] []`)
}

func TestFaultyBuiltinSource(t *testing.T) {
	o := inMemory("mod.name = 'game'")
	o.Builtins = []Source{{Name: "plugin", TOML: "[component.Transform]\n[engine]"}}
	_, list := Load(o)
	equal(t, "diagnostics", list, `plugin:1:12: error: component Transform is already defined at <built-in>/builtin.toml:9:12
plugin:2:2: error: unknown key "engine" in built-in definitions`)

	o.Builtins = []Source{{Name: "plugin", TOML: "["}}
	if g, list := Load(o); g != nil || !list.Failed() {
		t.Errorf("a source that is not TOML gave a game, or no error: %v", list)
	}
}

func TestEngineDefaults(t *testing.T) {
	equal(t, "engine", mustLoad(t, inMemory("mod.name = 'game'")).Engine, "{128 1 true 8 float [0 -9.81 0]  20 131072 262144 0 0 0 0 auto auto}")
}

func TestLaterModsAndOverridesWin(t *testing.T) {
	g := mustLoad(t, optionsIn(diagtest.Write(t, `
-- a/mod.toml --
mod = { name = "a", depends.b = "*" }
engine = { tick_rate = 30.0, workers = "auto", temporal_frames = 2, gravity = 0, simd = "auto" }
settings = { count = 1, title = "x", hard = false, sizes = [1], map = { w = 1, h = 2 } }
-- b/mod.toml --
mod.name = "b"
[engine]
tick_rate = 60
physics_interval = 2
workers = 3
smooth_rate = 5
gravity = [1, 2, 3]
max_renderable_entities = 1_000_000
max_render_entities = 1
max_dual_entities = 2
max_phys_entities = 3
-- set --
simd=off
engine.numeric="fixed"
rollback=false
width=scalar
max_cached_entities=2e6
a.count=5
a.count=-1.5
a.title=007
a.hard=true
a.sizes=[2,3]
a.map.h=9
`)))
	equal(t, "engine", g.Engine, "{30 2 false 8 fixed [0 0 0]  5 1000000 2000000 1 2 3 0 off scalar}")
	equal(t, "settings", g.Mods[1].Settings, "map[count:-1.5 hard:true map:map[h:9 w:1] sizes:[2 3] title:007]")
}

func TestNamesBelongToTheirMods(t *testing.T) {
	g := mustLoad(t, optionsIn(diagtest.Write(t, `
-- base/mod.toml --
mod.name = "base"
component.Health.fields.Points = "i32"
entity.Tree = { components = ["Health"], defaults.Health.Points = 1 }
-- middle/mod.toml --
mod = { name = "middle", depends.base = "*" }
-- game/mod.toml --
mod = { name = "game", depends.middle = "*" }
component.CHealth.fields.Points = "f32"
component.Transform = {}
[entity.Tree]
extends = "base:Tree"
components = ["Health", "Transform", "tnx:CTransform"]
defaults."game:Health".Points = 0.5
`)))
	tree := must(g.Mods[2].Entity("Tree"))
	equal(t, "components", componentNames(tree.Components), "[base:Health game:Health game:Transform tnx:Transform]")
	equal(t, "defaults", initTexts(tree.Defaults), "[Health.Points=1 Health.Points=0.5]")
	equal(t, "who chose them", []string{tree.Defaults[0].Mod.Name, tree.Defaults[1].Mod.Name}, "[base game]")
}
