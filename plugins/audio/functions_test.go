package audio

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/scripting"
	"github.com/tnxrun/tnx/storage"
)

// drawer calls a read-only hook, as a renderer does.
type drawer struct{}

func (drawer) Name() string { return "drawer" }

func (drawer) Build(r *framework.Registry) error {
	draw := &framework.Hook{Name: "draw", Main: true, ReadOnly: true}
	r.Hook(draw)
	r.OnPublish(func(*framework.App) error { return draw.Call(storage.Entity{}) })
	return nil
}

// firstTick adds files that an archive cannot hold.
func firstTick(t *testing.T, binary map[string][]byte) diagtest.Check {
	return func(dir string) diag.List {
		for name, data := range binary {
			must(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
		}
		app, err := framework.New(framework.Options{Mods: []string{dir}, Plugins: []framework.Plugin{&Plugin{}, &scripting.Plugin{}, drawer{}}})
		if list, failed := errors.AsType[diag.List](err); failed {
			return list
		}
		must(t, err)
		defer func() { must(t, app.Close()) }()
		if err := app.Step(); err != nil {
			return diag.List{diag.From(err)}
		}
		return app.Warnings()
	}
}

const manifest = `-- mod.toml --
mod = { name = "game", main = "main.lua" }
entity.Spark = { components = ["CColor"], script = "spark.lua" }
`

func TestFaultyFiles(t *testing.T) {
	bare := wave(SampleRate, 1, 0, nil)
	diagtest.RunText(t, manifest+`-- spark.lua --
return {}
-- main.lua --
return { never = function()
  tnx.sound.play("gone.wav")  -- error@18: gone.wav
  local maybe = "perhaps.ogg" -- warning: perhaps.ogg
  local play, sound = tnx.sound.play, { play = print }
  play("intro")               -- warning: cannot be used as a sound
  play([[cut.ogg]])           -- warning: cannot read the sound cut.ogg
  sound.play("intro")
  local unused = "aac.mp3"    -- warning: in the AAC format
  play("aac.mp3")             -- warning: in the AAC format
  tnx.sound.play("aac.mp3")   -- error: in the AAC format
  tnx.sound.play("part.oga")  -- warning: part of the sound part.oga
  tnx.sound.play("song.flac") -- error: cannot be used as a sound -- hint: convert it to .wav, .ogg, .oga or .mp3
  tnx.sound.play("song.wav")  -- error: in the FLAC format -- hint: Ogg Vorbis
  tnx.sound.play("text.ogg")  -- error: not a WAV, Ogg or MP3 file
  tnx.sound.play("part.ogg")  -- warning: part of the sound part.ogg is left out: in its stream 2
  tnx.sound.play("part.ogg")
  tnx.sound.play("cut.ogg")   -- error: cannot read the sound cut.ogg
  tnx.sound.play("cut.wav")   -- error: cannot read the sound cut.wav: it is cut short
  tnx.sound.play("empty.wav") -- error: no samples
end }
-- song.wav --
fLaC
-- aac.mp3 --
ADIF
-- text.ogg --
la la la
-- cut.ogg --
OggS
`, firstTick(t, map[string][]byte{
		"part.ogg": lossyOgg(t), "part.oga": lossyOgg(t), "cut.wav": bare[:30], "empty.wav": bare,
	}))
}

func TestFaultyCalls(t *testing.T) {
	const spark = "-- spark.lua --\nreturn {}\n"
	in := func(hook, line string) string {
		return "-- main.lua --\nreturn { " + hook + " = function(self)\n" + line + "\nend }\n"
	}
	for _, archive := range []string{
		spark + in("update", `tnx.sound.play() -- error: must be a string, not nil`),
		spark + in("update", `tnx.sound.play("a.wav", { volum = 1 }) -- error: no option "volum" -- hint: volume`),
		spark + in("update", `tnx.sound.play("a.wav", { volume = 0/0 }) -- error: volume must be from 0 to 16`),
		spark + in("update", `tnx.sound.play("a.wav", { pitch = 0 }) -- error: pitch must be from`),
		spark + in("update", `tnx.sound.play("a.wav", { loop = 1 }) -- error: loop must be true or false`),
		spark + in("update", `tnx.sound.play("b" .. ".wav") -- error: b.wav`),
		spark + in("update", "pcall(tnx.sound.play, 'main.lua')\ntnx.sound.play('main.lua') -- error: cannot be used as a sound"),
		spark + in("update", `tnx.sound.stop("a.wav") -- error: takes a sound, not "a.wav"`),
		spark + in("draw", `tnx.sound.play("a.wav") -- error: only reads`),
		spark + in("draw", `tnx.sound.stop(nil) -- error: only reads`),
		spark + "-- main.lua --\ntnx.sound.play('a.wav') -- error: while scripts are loading\nreturn {}\n",
		in("update", `self.s = tnx.sound.play("a.wav", { loop = true }) tnx.spawn("Spark")`) +
			"-- spark.lua --\nreturn { on_spawn = function()\ntnx.sound.stop(tnx.state.s) -- error: cosmetic code cannot stop\nend }\n",
	} {
		diagtest.RunText(t, manifest+archive, firstTick(t, map[string][]byte{"a.wav": files["game/flat.wav"].Data}))
	}
}
