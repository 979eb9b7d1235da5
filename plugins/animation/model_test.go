package animation_test

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/plugins/animation"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/scripting"
	"github.com/tnxrun/tnx/storage"
)

// arm has a square on the bone "hand", at Y = 1. In a second, "slide" takes that to X = 10, and "turn" swings it to
// X = -1, Y = 0. "reach" is only a pose, with it at Y = 5.
//
//go:embed testdata/arm.gltf
var arm string

const armManifest = `mod = { name = "game", api = 2 }
engine = { tick_rate = 10, temporal_frames = 16 }
animation.arm = { file = "arm.gltf", clips.turn.loop = false }
spawn = [{ entity = "Arm" }]
entity.Torch.components = ["CTransform", "CParent", "CBone"]
entity.Flame.components = ["CVisualTransform", "CVisualRotation", "CParent", "CBone"]
[entity.Arm]
components = ["CTransform", "CMeshRef", "CAnimation"]
defaults = { MeshRef.Mesh = "arm.gltf", Animation.Source = "arm" }
children = [{ entity = "Torch", set.Bone.Name = "hand" }, { entity = "Flame", set.Bone = { Name = "hand", PosY = 1, Scale = 2 } }]
script = "arm.lua"
`

func startArm(t *testing.T, o framework.Options, model, update string) (*framework.App, *render.Plugin) {
	t.Helper()
	drawing := &render.Plugin{Watched: true}
	o.Mods, o.Plugins = []string{"game"}, []framework.Plugin{keys{}, &animation.Plugin{}, drawing, &scripting.Plugin{}}
	o.Bundled = fstest.MapFS{"game/mod.toml": {Data: []byte(armManifest)}, "game/arm.gltf": {Data: []byte(model)}, "game/arm.lua": {Data: []byte(
		`local play = tnx.animation.play
		return { update = function(self) local tick = tnx.tick; ` + update + ` end, on_animation_end = function() tnx.state.ended = tnx.tick end }`)}}
	app, err := framework.New(o)
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	must(t, app.Start())
	return app, drawing
}

// last returns a component of the last entity that has it.
func last[T any](t *testing.T, app *framework.App, component string) (value T) {
	t.Helper()
	bound, err := framework.BindComponent[T](app, component)
	must(t, err)
	for _, v := range bound.All() {
		value = v
	}
	return value
}

type place struct{ PosX, PosY float64 }

func (p place) String() string {
	return fmt.Sprintf("%v,%v", math.Round(p.PosX*100)/100+0, math.Round(p.PosY*100)/100+0)
}

func torch(t *testing.T, app *framework.App) (at place) {
	t.Helper()
	places, err := framework.BindComponent[place](app, "Transform")
	must(t, err)
	for e, p := range places.All() {
		if app.Definition(e.Type()).Name == "Torch" {
			at = p
		}
	}
	return at
}

// drawnHand returns where the renderer has the model's one bone.
func drawnHand(drawing *render.Plugin) place {
	s := drawing.Scene()
	s.Sync()
	pose := s.Poses[0]
	from, to := s.Joints[pose.From+1], s.Joints[pose.To+1]
	mix := func(row int) float64 { return float64(from[row][3] + (to[row][3]-from[row][3])*pose.Blend) }
	return place{mix(0), mix(1)}
}

func TestAChildFollowsTheBoneThatIsDrawn(t *testing.T) {
	for update, want := range map[string]string{
		``:                                       "0,1 0,1 0,1 0,1 0,1 0,1",
		`play(self, "slide", { speed = 3 })`:     "0,1 3,1 6,1 9,1 2,1 5,1",
		`play(self, tick < 3 and "reach" or "")`: "0,5 0,5 0,1 0,1 0,1 0,1",
		`play(self, "turn", { speed = 5 }); assert(tnx.state.ended == (tick > 3 and 3 or nil))`: "0,1 -0.71,0.71 -1,0 -1,0 -1,0 -1,0",
		`self.Animation.Clip = tick < 3 and "slide" or "reach"`:                                 "0,1 1,1 2,1 1.5,3 0,5 0,5",
		`play(self, tick < 3 and "slide" or "reach", { fade = 0 })`:                             "0,1 1,1 0,5 0,5 0,5 0,5",
		`play(self, "slide", { restart = tick == 3, fade = 0.4 })`:                              "0,1 1,1 2,1 2.5,1 3,1 3.5,1",
		`play(self, tick == 3 and "reach" or "slide", { fade = 0.4 })`:                          "0,1 1,1 2,1 2.25,2 4,1 5,1",
		`if tick == 1 then play(self, "slide"); play(self, "reach") end`:                        "0,5 0,5 0,5 0,5 0,5 0,5",
	} {
		app, drawing := startArm(t, framework.Options{}, arm, update)
		var got []string
		for range 6 {
			must(t, app.Step())
			at := torch(t, app)
			got = append(got, at.String())
			if drawn := drawnHand(drawing); math.Hypot(drawn.PosX-at.PosX, drawn.PosY-at.PosY) > 0.001 {
				t.Errorf("%s: in tick %d the hand is drawn at %v, and the child is at %v", update, app.Tick(), drawn, at)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: the child is at %s, want %s", update, got, want)
		}
	}
}

func TestACosmeticChildTurnsWithItsBoneAndItsParent(t *testing.T) {
	app, _ := startArm(t, framework.Options{}, arm, `play(self, "turn", { speed = 10 }); self.Transform.RotQz, self.Transform.RotQw = 0.5^0.5, 0.5^0.5`)
	must(t, errors.Join(app.Step(), app.Step()))
	at, turn := last[place](t, app, "VisualTransform"), last[struct{ RotQz float64 }](t, app, "VisualRotation")
	if at.String() != "0,-3" || math.Abs(turn.RotQz) < 0.9999 {
		t.Errorf("it is at %v, turned by %v", at, turn)
	}
}

func TestBonesAgreeAfterLateInputAndALoad(t *testing.T) {
	const update = `local k = tnx.key()
		if k > 0 then play(self, ({ "slide", "turn", "reach" })[k % 3 + 1], { speed = k / 3, fade = k / 8 }) end`
	random := rand.New(rand.NewPCG(3, 4))
	prompt, _ := startArm(t, framework.Options{}, arm, update)
	late, _ := startArm(t, framework.Options{Online: true}, arm, update)
	must(t, late.SetSeats(1, 1))
	for round := range storage.Tick(40) {
		tick, key := round*6+1, framework.Controls{"test:key": float64(random.IntN(10))}
		must(t, errors.Join(prompt.SetInput(tick, 1, key), prompt.SetInput(tick+1, 1, nil)))
		frames(t, prompt, 6)
		frames(t, late, 5)
		must(t, errors.Join(late.SetInput(tick, 1, key), late.SetInput(tick+1, 1, nil), late.Step()))
		if prompt.Checksum() != late.Checksum() {
			t.Fatalf("tick %d: %+v", late.Tick(), prompt.Compare(late))
		}
	}
	var data bytes.Buffer
	must(t, prompt.Save(&data))
	save, err := framework.ReadSave(&data, "save")
	must(t, err)
	loaded, _ := startArm(t, framework.Options{Save: save}, arm, update)
	must(t, errors.Join(prompt.Step(), loaded.Step()))
	if got, want := torch(t, loaded), torch(t, prompt); got != want {
		t.Errorf("after a load the child is at %v, want %v", got, want)
	}
}

// The sweep passes over chunks and whole types, and tnx.animation.time never does.
func TestNoEndIsMissedInALull(t *testing.T) {
	const update = `local a, seconds, length = self.Animation, tnx.animation.time(self)
		assert(a.Done == (self.state.done or false), "the end is early or late")
		self.state.done = a.Clip == "turn" and seconds > length - 1e-6
		if math.random() < 0.01 then
			play(self, math.random() < 0.5 and "turn" or "slide", { speed = math.random(1, 8) / 8, restart = true })
			self.state.done = false
		elseif math.random() < 0.002 then
			local heir = tnx.spawn("Arm")
			play(heir, "turn", { speed = 0.25 })
			self:destroy()
		end`
	app, _ := startArm(t, framework.Options{}, arm, update)
	frames(t, app, 5000)
}

func TestAModelCountsInTheFingerprint(t *testing.T) {
	hash := func(model string) uint64 {
		app, _ := startArm(t, framework.Options{}, model, "")
		prints, err := app.Fingerprints()
		must(t, err)
		return prints[0].Hash
	}
	if hash(arm) == hash(strings.Replace(arm, "[0, 1, 0]", "[0, 2, 0]", 1)) {
		t.Error("a longer bone has the same hash")
	}
}

func TestFaultsOfModels(t *testing.T) {
	diagtest.RunText(t, `-- mod.toml --
mod.name = "game"
animation.arm.file = "arm.gltf"
animation.arm.clips.slid.loop = false # error: arm.gltf has no clip "slid" # hint: slide
animation.arm.clips.turn.fps = 3 # error: only loop
entity.A = { components = ["CAnimation"], defaults.Animation.Source = "arm.gltf" } # error: there is no # hint: as its file
animation.old.file = "arm.fbx" # error: the clips of "arm.fbx" # hint: glTF
entity.Cube = { components = ["CMeshRef", "CAnimation"], defaults.Animation.Source = "arm" } # warning: drawn as a cube # hint: MeshRef.Mesh
entity.Shown = { components = ["CMeshRef", "CAnimation"], defaults.Animation.Source = "arm" }
spawn = [{ entity = "Cube" }, { entity = "Shown", set.MeshRef.Mesh = "arm.gltf" }]
entity.Loose = { components = ["CBone"], defaults.Bone.Name = "hand" } # error: has no parent # hint: CParent
entity.Torch.components = ["CTransform", "CParent", "CBone"]
entity.Still = { components = ["CTransform"], children = [{ entity = "Torch", set.Bone.Name = "hand" }] } # error: has no model's clips
[entity.Arm]
components = ["CTransform", "CScale", "CAnimation"]
defaults.Scale.ScaleY = 2
defaults.Animation = { Source = "arm", Clip = "trun" } # error: no clip "trun" # hint: turn
children = [
  { entity = "Torch", set.Bone.Name = "hnad" }, # error: has no bone "hnad" # hint: hand
  { entity = "Torch", set.Bone.Name = "hand" }, # warning: drawn scaled # hint: Bone.Scale
  { entity = "Torch", set.Bone = { Name = "hand", Scale = 3 } }, # warning: scaled by 2, .* as if by 3
]
[entity.Cart]
components = ["CTransform"]
[entity.Giant]
components = ["CTransform", "CParent", "CScale", "CAnimation"]
defaults = { Scale.ScaleY = 0.1, Animation.Source = "arm" }
children = [{ entity = "Torch", set.Bone = { Name = "hand", Scale = 0.1 } }]
[[entity.Cart.children]]
entity = "Giant"
set.Scale.ScaleY = 5 # warning: scaled by 5, .* as if by 0.1
-- arm.gltf --
`+arm, check)
	const game = `-- mod.toml --
mod = { name = "game", main = "main.lua" }
animation.arm.file = "arm.gltf"
entity.Torch.components = ["CTransform", "CParent", "CBone"]
entity.Arm = { components = ["CAnimation", "CTransform"], defaults.Animation.Source = "arm" }
-- main.lua --
return { update = function() if tnx.tick < 0 then
`
	for _, line := range []string{
		`tnx.animation.play(tnx.spawn("Arm"), "Slide") -- warning: no clip "Slide" -- hint: slide`,
		`tnx.spawn("Torch").Bone.Name = "foot" -- warning: no bone "foot"`,
	} {
		diagtest.RunText(t, game+line+"\nend end }\n-- arm.gltf --\n"+arm, check)
	}
}
