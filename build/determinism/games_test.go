package determinism

import (
	"bytes"
	"io/fs"
	"os"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/mods"
	"github.com/tnxrun/tnx/storage"
)

func when(held bool) float64 { return map[bool]float64{true: 1}[held] }

func (w world) get(e storage.Entity, field string) float64 {
	return e.Get(e.Type().Row(framework.FieldID(w.field(field))))
}

func (w world) state(mod, key string) state.Value {
	return w.State("scripting.mod."+mod, false).Get(state.String(key))
}

// bot returns the input of a player of any bundled game, who gives up after a while.
func (w world) bot() framework.Controls {
	tick := int(w.Tick())
	switch w.Game().Mods[0].Name {
	case "breakout":
		controls := framework.Controls{"launch": when(tick%40 == 9 && w.state("breakout", "mode").Text() != "lost"), "pause": when(tick == 100 || tick == 130)}
		if balls := w.entities("Ball"); len(balls) > 0 && w.state("breakout", "level").Number() == 1 {
			aim := w.get(balls[0], "Transform.PosX") + float64(tick/90%5-2)/2
			controls["steer"] = float64(int(max(-1, min(aim-w.get(w.entities("Paddle")[0], "Transform.PosX"), 1))*4)) / 4
		}
		return controls
	case "arena":
		way := [...][2]float64{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}[tick/25%8]
		if tick < 900 {
			return framework.Controls{"move_x": way[0], "move_y": way[1], "aim_x": way[0], "aim_y": way[1], "fire": 1, "nova": when(tick%400 == 399)}
		}
	case "duel":
		way := [...][2]float64{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[tick/50%4]
		return framework.Controls{"move_x": way[0], "move_y": way[1], "fire": 1, "bomb_ahead": when(tick%200 == 0)}
	case "platformer":
		x := w.get(w.entities("Fox")[0], "Transform.PosX")
		leap := func(from float64) bool { return x > from && x < from+3 }
		return framework.Controls{"move": 1, "jump": when(tick%50 != 0 && slices.ContainsFunc([]float64{16, 26, 35.5, 55, 72.8, 79.5, 88}, leap))}
	case "playground":
		return w.tour()
	case "pyramid":
		return framework.Controls{"fire": when(tick == 700)}
	}
	return nil
}

// tour takes the playground's hero up the stairs, over the bridge and into the buggy, and that into the sea.
func (w world) tour() framework.Controls {
	heroes := w.entities("Hero")
	if len(heroes) == 0 || w.get(heroes[0], "Player.Buggy") != 0 {
		return framework.Controls{"move_y": 1}
	}
	x, z, gems := w.get(heroes[0], "Transform.PosX"), w.get(heroes[0], "Transform.PosZ"), len(w.entities("Gem"))
	towards := func(from, to float64) float64 { return when(to > from+0.3) - when(to < from-0.3) }
	switch {
	case gems == 5:
		return framework.Controls{"move_x": towards(x, -2), "move_y": 1}
	case gems == 4:
		return framework.Controls{"move_x": towards(x, 11), "move_y": towards(-12+when(x > 9.6), z)}
	case z < -5:
		return framework.Controls{"move_y": -1, "jump": 1}
	}
	return framework.Controls{"move_x": towards(x, 4), "move_y": towards(1, z), "use": when(x < 6.2 && z > 0)}
}

// commands returns those of the bot, which in maze builds too little to win.
func (w world) commands() (sent []framework.Command) {
	send := func(name string, args ...state.Value) {
		c, err := framework.NewCommand("maze", name, args...)
		must(w.tb, err)
		c.Player = 1
		sent = append(sent, c)
	}
	switch tick := w.Tick(); {
	case w.Game().Mods[0].Name != "maze":
	case tick == 60:
		send("start", state.String("hard"))
	case tick == 70:
		for i, kind := range []string{"frost", "flame", "wall", "wall"} {
			send("build", state.String(kind), state.Number(4), state.Number(float64(5+i)))
		}
	case tick%100 == 0:
		send("wave", state.Number(w.state("maze", "wave").Number()+1))
	}
	return sent
}

func (w world) playAsBot(ticks int) {
	w.tb.Helper()
	for range ticks {
		must(w.tb, w.SetInput(w.Tick()+1, 1, w.bot()))
		if sent := w.commands(); sent != nil {
			must(w.tb, w.SetCommands(w.Tick()+1, sent))
		}
		must(w.tb, w.Step())
	}
}

// A playthrough is recorded by the bot, with -update, and goes on until its ending.
var playthroughs = map[string]func(world) bool{
	"breakout": func(w world) bool {
		return w.state("breakout", "mode").Text() == "lost" && w.state("breakout", "level").Number() > 1
	},
	"arena":       overrun,
	"arena_frost": overrun,
	"duel":        func(w world) bool { return w.state("duel", "won_at").Number() > 0 },
	"platformer":  func(w world) bool { return w.state("platformer", "level").Number() > 1 },
	"playground":  func(w world) bool { return len(w.entities("Gem")) == 3 && len(w.entities("Buggy")) == 0 },
	"maze":        func(w world) bool { return w.state("maze", "mode").Text() == "lost" },
	"pyramid":     func(w world) bool { return w.Tick() >= 1000 && height(w, 384) < 8 },
	"swarm":       func(w world) bool { return w.Tick() >= 512 },
}

func overrun(w world) bool {
	return w.state("arena", "ended").Number() > 0 && w.state("arena", "score").Number() > 500
}

func record(t *testing.T, mod, path string) {
	w := open(t, framework.Options{Mods: []string{mod}, Record: true})
	for !playthroughs[mod](w) {
		w.playAsBot(1)
		if w.Tick() > 20_000 {
			t.Fatal("the bot never reached the ending")
		}
	}
	var file bytes.Buffer
	must(t, w.SaveReplay(&file))
	must(t, os.WriteFile(path, file.Bytes(), 0o644))
}

// released has the mods of which players have replays. Those warn if a file has changed, even in a comment.
var released = []string{"arena", "arena_frost", "breakout", "pyramid", "swarm"}

func TestGoldenPlaythroughs(t *testing.T) {
	if testing.Short() {
		t.Skip("each game is played to its end")
	}
	bundled, err := fs.ReadDir(mods.FS(), ".")
	must(t, err)
	for _, entry := range bundled {
		mod, path := entry.Name(), "testdata/playthroughs/"+entry.Name()+".rep"
		t.Run(mod, func(t *testing.T) {
			t.Parallel()
			if *update {
				record(t, mod, path)
			}
			file, err := os.ReadFile(path)
			must(t, err)
			replay, err := framework.ReadReplay(bytes.NewReader(file), path)
			must(t, err)
			w := open(t, framework.Options{Mods: []string{mod}, Replay: replay})
			if warnings := w.Warnings(); len(warnings) > 0 && slices.Contains(released, mod) {
				t.Error(warnings)
			}
			_, last := replay.Ticks()
			must(t, w.Run(t.Context(), framework.Pace{Ticks: int(last)}))
			if !playthroughs[mod](w) {
				t.Error("the replay does not reach the ending")
			}
		})
	}
}
