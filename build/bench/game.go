package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/tnxrun/tnx/cmd/tnxrun/cli"
)

const (
	gamePrefix = "game/"
	gameTicks  = 120
)

// games are mods written as a newcomer would, with nothing tuned.
var games = []string{"towers", "boids", "skirmish", "melee", "bullets", "traffic", "village", "plain"}

// A gameRun is the outcome of playing a game from its start. tables.lua prints one too.
type gameRun struct {
	// Mean is of whole ticks, the first and slowest included.
	Mean time.Duration `json:"mean_ns"`
	// Entities, at the end, shows that each runner played much the same game. Their random numbers differ.
	Entities int `json:"entities"`
}

// gameSuite plays each game in tnx, and its scripts on plain tables in LuaJIT and in PUC Lua.
func gameSuite(w workshop, runs int) suite {
	var names []string
	for _, mod := range games {
		names = append(names, gamePrefix+mod)
	}
	return suite{names, func(names []string) (string, error) {
		t := newTable("Case", "tnx, ms a tick", "LuaJIT", "PUC Lua 5.1", "Times as fast as LuaJIT", "As PUC Lua", "Entities at the end, in each")
		for _, name := range names {
			best, err := w.raceGame(strings.TrimPrefix(name, gamePrefix), runs)
			if err != nil {
				return t.String(), fmt.Errorf("%s: %w", name, err)
			}
			t.add(gameRow(name, best)...)
		}
		return t.String(), nil
	}}
}

// raceGame returns the fastest run of tnx, of LuaJIT and of PUC Lua, which take turns. That of
// a peer that is not installed is nil.
func (w workshop) raceGame(mod string, runs int) ([]*gameRun, error) {
	runners := []func() (gameRun, error){
		func() (run gameRun, err error) {
			err = w.inChild(gamePrefix+mod, &run)
			return run, err
		},
		func() (gameRun, error) { return w.playOnTables("luajit", mod, gameTicks) },
		func() (gameRun, error) { return w.playOnTables("lua5.1", mod, gameTicks) },
	}
	best := make([]*gameRun, len(runners))
	for range runs {
		for i, play := range runners {
			switch run, err := play(); {
			case errors.Is(err, errMissing):
			case err != nil:
				return nil, err
			case best[i] == nil || run.Mean < best[i].Mean:
				best[i] = &run
			}
		}
	}
	return best, nil
}

func gameRow(name string, best []*gameRun) []string {
	times, ratios, entities := []string{name}, []string{}, []string{}
	for i, run := range best {
		if run == nil {
			times, ratios = append(times, "not installed"), append(ratios, "")
			continue
		}
		times, entities = append(times, milliseconds(run.Mean)), append(entities, strconv.Itoa(run.Entities))
		if i > 0 {
			ratios = append(ratios, figure(float64(run.Mean)/float64(best[0].Mean)))
		}
	}
	return append(append(times, ratios...), strings.Join(entities, ", "))
}

func (w workshop) playGame(mod string, ticks int) (gameRun, error) {
	summary, err := w.tnxrun(mod, ticks)
	return gameRun{summary.Tick.Mean, summary.Entities}, err
}

// A summary is the part of tnxrun's JSON that is needed here.
type summary struct {
	Entities int `json:"entities"`
	Tick     struct {
		Mean time.Duration `json:"mean"`
	} `json:"tick_ns"`
}

// tnxrun plays a mod as the command does, with one worker.
func (w workshop) tnxrun(mod string, ticks int, set ...string) (s summary, err error) {
	var output bytes.Buffer
	args := []string{"run", w.path("mods/" + mod), "--headless", "--json", "--ticks", strconv.Itoa(ticks), "--set", "workers=1"}
	for _, setting := range set {
		args = append(args, "--set", setting)
	}
	if cli.Main(cli.Options{Args: args, Stdout: &output}) != 0 {
		return s, fmt.Errorf("tnxrun failed: %s", &output)
	}
	err = json.Unmarshal(output.Bytes(), &s)
	return s, err
}

func (w workshop) playOnTables(interpreter, mod string, ticks int) (run gameRun, err error) {
	if _, err := exec.LookPath(interpreter); err != nil {
		return run, errMissing
	}
	definitions, err := w.luaDefinitions(mod)
	if err != nil {
		return run, err
	}
	file := w.path(mod + ".lua")
	if err := os.WriteFile(file, []byte(definitions), 0o644); err != nil {
		return run, err
	}
	err = decodeOutput(exec.Command(interpreter, w.path("peers/tables.lua"), file, strconv.Itoa(ticks)), &run)
	return run, err
}
