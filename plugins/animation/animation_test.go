package animation_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/animation"
	"github.com/tnxrun/tnx/scripting"
	"github.com/tnxrun/tnx/storage"
)

// A frame of these clips lasts a tick.
const manifest = `mod = { name = "game", api = 2, main = "main.lua" }
engine = { tick_rate = 10, temporal_frames = 16 }
entity.Hero = { components = ["CTransform", "CMeshRef", "CAnimation"], script = "hero.lua", defaults.Animation.Source = "hero" }
entity.Puff = { components = ["CMeshRef", "CAnimation"], script = "puff.lua", defaults.Animation = { Source = "hero", Clip = "hit" } }
[animation.drawn]
file = "art/hero.json"
clips."Look Up".loop = false
[animation.hero.clips]
run = { from = 4, to = 6 }
hit = { frames = [7, 8, 9], loop = false }
sway = { from = 1, to = 3, direction = "pingpong" }
nod = { from = 1, to = 3, direction = "pingpong_reverse", repeat = 3 }
limp = { frames = [1, 2], durations = [0.3, 0.1] }
`

// The keys are not in alphabetical order, and the last frame shares the first one's cell.
const sheet = `{ "frames": {
 "h 8.ase": { "frame": { "x": 0, "y": 0, "w": 2, "h": 2 }, "duration": 100 },
 "h 9.ase": { "frame": { "x": 2, "y": 2, "w": 2, "h": 2 }, "duration": 200 },
 "h 10.ase": { "frame": { "x": 0, "y": 0, "w": 2, "h": 2 }, "duration": 100 } },
 "meta": { "image": "C:\\art\\Hero.png", "size": { "w": 4, "h": 4 }, "frameTags": [
  { "name": "twice", "from": 0, "to": 1, "direction": "reverse", "repeat": "2" },
  { "name": "Look Up", "from": 1, "to": 2, "direction": "forward" } ] } }`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// keys gives scripts an input, as tnx.key().
type keys struct{}

func (keys) Name() string { return "keys" }

func (keys) Build(r *framework.Registry) error {
	r.Control(framework.Control{Name: "test:key", Max: 9})
	r.Function(framework.Function{Name: "key", Run: func(c framework.Call) (state.Value, error) {
		return state.Number(c.App.Input(c.App.Tick(), 1)["test:key"]), nil
	}})
	return nil
}

func picture(t *testing.T) string {
	var file bytes.Buffer
	must(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, 4, 4))))
	return file.String()
}

func start(t *testing.T, o framework.Options, toml, update string) *framework.App {
	t.Helper()
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"mod.toml": toml, "art/hero.json": sheet, "art/hero.png": picture(t),
		"main.lua": `return { on_start = function() tnx.state.ends = ""; tnx.spawn("Hero") end }`,
		"puff.lua": `return { on_animation_end = function(self) self:destroy() end }`,
		"hero.lua": `local play = tnx.animation.play
			return { update = function(self) local tick = tnx.tick; ` + update + ` end,
			on_animation_end = function(self, clip) tnx.state.ends = tnx.state.ends .. clip .. tnx.tick end }`,
	} {
		files["game/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	o.Mods, o.Bundled, o.Plugins = []string{"game"}, files, []framework.Plugin{keys{}, &animation.Plugin{}, &scripting.Plugin{}}
	app, err := framework.New(o)
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	must(t, app.Start())
	return app
}

// frames returns the digits of the frames of all entities, for each of some ticks.
func frames(t *testing.T, app *framework.App, ticks int) (shown string) {
	t.Helper()
	meshes, err := framework.BindComponent[struct{ Frame int32 }](app, "MeshRef")
	must(t, err)
	for range ticks {
		must(t, app.Step())
		for _, m := range meshes.All() {
			shown += fmt.Sprint(m.Frame)
		}
	}
	return shown
}

func TestClipsShowTheirFramesAndEndOnce(t *testing.T) {
	for _, c := range []struct{ update, frames, ends string }{
		{`play(self, "run")`, "456456456", ""},
		{`self.Animation.Clip = "run"`, "456456456", ""},
		{`play(self, "hit")`, "789999999", "hit4"},
		{`play(self, "hit", { restart = tick == 6 })`, "789997899", "hit4hit9"},
		{`play(self, "hit", { loop = tick < 5 })`, "789789999", "hit7"},
		{`play(self, "hit", { speed = -1 })`, "987777777", "hit4"},
		{`play(self, "run", { speed = tick < 3 and 1 or 0.5 })`, "456644556", ""},
		{`play(self, tick < 3 and "run" or "")`, "455555555", ""},
		{`play(self, "sway")`, "123212321", ""},
		{`play(self, "nod")`, "321232111", "nod8"},
		{`play(self, "limp"); assert(tnx.animation.frame(self) == (tick % 4 == 0 and 2 or 1))`, "111211121", ""},
		{`self.Animation.Source = "drawn"; play(self, "twice"); assert(self.MeshRef.Texture == "game:art/hero.json" and self.MeshRef.Rows == 2)`, "330330000", "twice7"},
		{`self.Animation.Source = "drawn"; play(self, "Look Up")`, "330000000", "Look Up4"},
		{`if tick == 1 then tnx.spawn("Puff") end`, "070809000000", ""},
	} {
		app := start(t, framework.Options{}, manifest, c.update+`; if tick == 10 then assert(tnx.state.ends == "`+c.ends+`", tnx.state.ends) end`)
		if got := frames(t, app, 9); got != c.frames {
			t.Errorf("%s: the frames are %s, want %s", c.update, got, c.frames)
		}
		must(t, app.Step())
	}
}

func TestLateInputGivesTheSameEndsAndPicture(t *testing.T) {
	const update = `local k = tnx.key()
		if k > 0 then play(self, ({ "run", "hit", "nod" })[k % 3 + 1], { speed = k / 3 }) end
		if k == 1 then tnx.spawn("Puff").Animation.Speed = 1000 end`
	for _, online := range []bool{false, true} {
		random := rand.New(rand.NewPCG(1, 2))
		prompt, late := start(t, framework.Options{}, manifest, update), start(t, framework.Options{Online: online}, manifest, update)
		must(t, late.SetSeats(1, 1))
		for round := range storage.Tick(40) {
			tick, key := round*6+1, framework.Controls{"test:key": float64(random.IntN(10))}
			must(t, errors.Join(prompt.SetInput(tick, 1, key), prompt.SetInput(tick+1, 1, nil)))
			frames(t, prompt, 5)
			frames(t, late, 5)
			must(t, errors.Join(late.SetInput(tick, 1, key), late.SetInput(tick+1, 1, nil)))
			if want, got := frames(t, prompt, 1), frames(t, late, 1); want[0] != got[0] || prompt.Checksum() != late.Checksum() {
				t.Fatalf("online %v, tick %d: frame %s, want %s; %+v", online, late.Tick(), got, want, prompt.Compare(late))
			}
		}
	}
}

// The sweep passes over entities, and tnx.animation.frame never does.
func TestTheFrameThatIsShownIsNeverLate(t *testing.T) {
	const update = `if self.state.want then assert(self.MeshRef.Frame == self.state.want and self.Animation.Done == self.state.done) end
		if math.random() < 0.02 then
			play(self, "hit", { speed = math.random(-8, 8) / 2, loop = math.random() < 0.5, restart = math.random() < 0.3 })
			self.state.want = nil
		elseif self.Animation.Clip ~= "" then
			local a, seconds, length = self.Animation, tnx.animation.time(self)
			self.state.want = 6 + tnx.animation.frame(self)
			self.state.done = a.Loop == "never" and (a.Speed > 0 and seconds > length - 1e-6 or a.Speed < 0 and seconds < 1e-6 or a.Speed == 0 and a.Done)
		end`
	frames(t, start(t, framework.Options{Set: []string{"tick_rate=120"}}, manifest, update), 5000)
}

func TestASaveGoesOnEvenIfItsClipHasGone(t *testing.T) {
	const update = `if tick == 1 then play(self, "run") end`
	app := start(t, framework.Options{}, manifest, update)
	frames(t, app, 2)
	for toml, want := range map[string]string{manifest: "6456", strings.Replace(manifest, "run =", "walk =", 1): "5555"} {
		var data bytes.Buffer
		must(t, app.Save(&data))
		save, err := framework.ReadSave(&data, "save")
		must(t, err)
		if got := frames(t, start(t, framework.Options{Save: save}, toml, update), 4); got != want {
			t.Errorf("the frames are %s, want %s", got, want)
		}
	}
}

func TestASheetCountsInTheFingerprint(t *testing.T) {
	hash := func(json string) uint64 {
		app, err := framework.New(framework.Options{Mods: []string{"game"}, Plugins: []framework.Plugin{&animation.Plugin{}}, Bundled: fstest.MapFS{
			"game/mod.toml": {Data: []byte("mod.name = 'game'\nanimation.a.file = 'hero.json'")}, "game/hero.json": {Data: []byte(json)}, "game/hero.png": {Data: []byte(picture(t))},
		}})
		must(t, err)
		prints, err := app.Fingerprints()
		must(t, errors.Join(err, app.Close()))
		return prints[0].Hash
	}
	if plain := hash(sheet); plain == hash(strings.Replace(sheet, "200", "300", 1)) || plain != hash(strings.ReplaceAll(sheet, "\n", "\r\n")) {
		t.Error("the hash must follow a duration, and not the line endings")
	}
}

func check(dir string) diag.List {
	app, err := framework.New(framework.Options{Mods: []string{dir}, Plugins: []framework.Plugin{&animation.Plugin{}, &scripting.Plugin{}}})
	if list, failed := errors.AsType[diag.List](err); failed {
		return list
	}
	defer app.Close() //nolint:errcheck // Only the diagnostics matter.
	if err := app.Step(); err != nil {
		return slices.Concat(app.Warnings(), diag.List{diag.From(err)})
	}
	return app.Warnings()
}

func TestFaults(t *testing.T) {
	diagtest.RunText(t, `-- mod.toml --
mod.name = "game"
entity.A = { components = ["CAnimation"], defaults.Animation.Source = "hro" } # error: no \[animation.hro\] # hint: hero
entity.B = { components = ["CAnimation"], defaults.Animation = { Source = "hero", Clip = "rnu" } } # error: no clip "rnu" # hint: run
[animation]
hero.clips.run.frames = [1]
none = {} # error: has no clips
gone.file = "gone.json" # error: gone.json
own.file = "hero.aseprite" # error: are not read # hint: Export Sprite Sheet
bare.file = "bare.json" # error: "bare.png" is missing
listed.clips = [1] # error: table of clips
[animation.bad.clips]
g = { frames = [1], durations = [] } # error: has no durations
h = [0, 1] # error: must be a table
a = { from = 1 } # error: both from and to
b = { from = 3, to = 1 } # error: ends before # hint: reverse
c = { frames = [1, 2, 3], durations = [1, 2] } # error: 3 frames and 2 durations
d = { fps = 3 } # error: has no frames
e = { from = 0, to = 200000000 } # error: too many frames
f = { frames = [1], direction = "revers" } # error: no direction # hint: reverse
-- bare.json --
{ "frames": [{ "frame": { "w": 1, "h": 1 }, "duration": 1 }], "meta": { "size": { "w": 1, "h": 1 } } }
`, check)
	diagtest.RunText(t, `-- mod.toml --
mod.name = "game"
entity.A = { components = ["CAnimation"], defaults.Animation.Clip = "run" } # error: cannot animate A: Animation.Source is not set
animation.hero.clips.run.frames = [1]
spawn = [{ entity = "A" }]
`, check)
	const game = `-- mod.toml --
mod = { name = "game", main = "main.lua" }
entity.A = { components = ["CAnimation", "CTransform"], defaults.Animation.Source = "hero" }
animation.hero.clips.run.frames = [1]
-- main.lua --
return { update = function()
`
	for _, line := range []string{
		`tnx.animation.play(tnx.spawn("A"), "rnu") -- warning: no clip "rnu" -- error: cannot animate A`,
		`tnx.animation.play(tnx.spawn("EPoint"), "run") -- error: no component Animation`,
		`tnx.animation.play("run") -- error: must be an entity`,
		`tnx.animation.play(tnx.spawn("A"), "run", { speed = 0 / 0 }) -- error: speed must be`,
	} {
		diagtest.RunText(t, game+line+"\nend }\n", check)
	}
}

func TestAGameWithoutTheTableIsToldToAddIt(t *testing.T) {
	diagtest.RunText(t, `-- mod.toml --
mod = { name = "game", api = 2 }
entity.A.components = ["CAnimation"] # error: unknown component # hint: has the table \[animation\]
`, check)
	diagtest.RunText(t, `-- mod.toml --
mod = { name = "game", api = 2, main = "main.lua" }
-- main.lua --
return { later = function(e) tnx.animation.play(e, "run") end } -- warning: no member -- hint: has the table \[animation\]
`, check)
}

// An older is a plugin from before this one, with the same names.
type older struct{ read bool }

func (*older) Name() string { return "older" }

func (o *older) Build(r *framework.Registry) error {
	framework.Declare[struct{ Own int32 }](r, "Animation", storage.Temporal)
	r.Table("animation", func(*schema.Mod, framework.Node) { o.read = true })
	r.Function(framework.Function{Name: "animation"})
	r.Hook(&framework.Hook{Name: "on_animation_end"})
	return nil
}

func TestAPluginKeepsItsNames(t *testing.T) {
	o := &older{}
	app, err := framework.New(framework.Options{
		Mods: []string{"game"}, Bundled: fstest.MapFS{"game/mod.toml": {Data: []byte("mod.name = 'game'\nanimation.speed = 1")}},
		Plugins: []framework.Plugin{&animation.Plugin{}, &scripting.Plugin{}, o},
	})
	must(t, err)
	must(t, app.Close())
	if !o.read {
		t.Error("the plugin was not given its table")
	}
}
