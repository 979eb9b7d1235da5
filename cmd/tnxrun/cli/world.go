package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/animation"
	"github.com/tnxrun/tnx/plugins/audio"
	"github.com/tnxrun/tnx/plugins/character"
	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/plugins/menus"
	"github.com/tnxrun/tnx/plugins/nearby"
	"github.com/tnxrun/tnx/plugins/netplay"
	"github.com/tnxrun/tnx/plugins/particles"
	"github.com/tnxrun/tnx/plugins/paths"
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/plugins/preferences"
	"github.com/tnxrun/tnx/plugins/profile"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/plugins/slots"
	"github.com/tnxrun/tnx/plugins/tilemap"
	"github.com/tnxrun/tnx/plugins/ui"
	"github.com/tnxrun/tnx/scripting"
)

// A world is a loaded App and its scripting plugin.
type world struct {
	*framework.App
	scripts *scripting.Plugin
	input   *input.Plugin
	render  *render.Plugin
	ui      *ui.Plugin
	menus   *menus.Plugin
	sparks  *particles.Plugin
	profile *profile.Plugin
	slots   *slots.Plugin
	replay  *framework.Replay // nil unless one is being played
}

// driver returns the functions of a test's argument.
func (w world) driver() []framework.Function {
	return slices.Concat(w.input.Driver(), w.render.Driver(), w.sparks.Driver(), w.ui.Driver(), w.slots.Driver())
}

// An outcome starts every command's JSON.
type outcome struct {
	OK          bool      `json:"ok"`
	Diagnostics diag.List `json:"diagnostics"`
}

// A result is what a command has to say: an object for --json, and otherwise text.
type result interface {
	text() string
	setOutcome(outcome)
}

func (o *outcome) setOutcome(to outcome) { *o = to }
func (*outcome) text() string            { return "" }

// withWorld loads the mods, runs a command on them, and reports how it went. The
// command may give a result as well as an error.
func (r *runner) withWorld(mods []string, command func(world) (result, error)) error {
	w, err := r.newWorld(mods)
	if err != nil {
		return r.printOutcome(nil, nil, err)
	}
	r.show(w.Warnings())
	res, err := command(w)
	return r.printOutcome(res, w.Warnings(), errors.Join(err, w.Close()))
}

func (r *runner) newWorld(mods []string) (world, error) { return r.worldFrom(mods, nil) }

// worldFrom continues a running world if it is given one, and otherwise starts as the flags say.
func (r *runner) worldFrom(mods []string, running *framework.Save) (w world, err error) {
	w.profile, w.slots, w.menus = &profile.Plugin{}, r.newSlots(mods), &menus.Plugin{Lobby: r.lobby, Disabled: r.replay != ""}
	if r.replay == "" && !r.joining { // A replay has its own, as a host does, and must not change the player's.
		w.profile.Dir = r.profile
	}
	w.scripts = &scripting.Plugin{Audit: r.audit, ScalarOnly: r.scalarOnly, WatchdogFactor: r.watchdogFactor}
	w.input, w.render, w.ui, w.sparks = &input.Plugin{}, &render.Plugin{Watched: r.drawing}, &ui.Plugin{}, &particles.Plugin{}
	w.input.Ray = w.render.Ray
	if r.luaProfile != "" {
		// A reload starts a new one, since the lines of the old may have moved.
		w.scripts.Profile = cmp.Or(r.sharedProfile, &scripting.Profile{})
	}
	sounds := &audio.Plugin{Thorough: r.thorough}
	if r.display != nil {
		sounds.Mixer = r.display.Mixer()
	}
	options := framework.Options{
		Mods: mods, ModDirs: r.modDirs, Bundled: r.Bundled, Set: r.set, Seed: r.seed, Log: r.log, HashTicks: r.hashTicks,
		Players: r.players, Online: r.online,
		Plugins: []framework.Plugin{
			w.input, w.profile, &tilemap.Plugin{}, &physics.Plugin{}, &nearby.Plugin{}, &paths.Plugin{}, &character.Plugin{},
			w.render, w.ui, sounds, &preferences.Plugin{Store: r.local.preferences}, w.slots, w.menus, &animation.Plugin{}, w.sparks,
		},
	}
	if !r.withoutScripts {
		options.Plugins = append(options.Plugins, w.scripts)
	}
	if r.online { // First, so that no other plugin's error keeps a tick from it.
		options.Plugins = slices.Insert(options.Plugins, 0, framework.Plugin(&netplay.Plugin{}))
	}
	if r.Plugins != nil {
		options.Plugins = append(options.Plugins, r.Plugins()...)
	}
	if err := r.readStart(&options); err != nil {
		return w, err
	}
	w.replay, options.Save = options.Replay, cmp.Or(running, options.Save)
	r.applyGameSettings(&options)
	w.App, err = framework.New(options)
	if err != nil {
		return w, err
	}
	if r.stats {
		w.MeasureZones()
	}
	// A running world's profile is newer than the files, unlike that of a saved one.
	if options.Save == nil || running != nil {
		return w, nil
	}
	if err := w.profile.Refresh(w.App); err != nil {
		return w, errors.Join(err, w.Close())
	}
	return w, nil
}

func (r *runner) printOutcome(res result, shown diag.List, err error) error {
	faults := diagnostics(err)
	r.show(faults)
	r.faults = faults
	if res == nil {
		res = &outcome{}
	}
	res.setOutcome(outcome{OK: err == nil, Diagnostics: append(append(diag.List{}, shown...), faults...)})
	var writeErr error
	if r.json {
		writeErr = json.NewEncoder(inertJSON{r.Stdout}).Encode(res)
	} else if text := res.text(); text != "" {
		_, writeErr = io.WriteString(r.Stdout, text)
	}
	if writeErr != nil {
		r.show(diagnostics(fmt.Errorf("cannot write to standard output: %w", writeErr)))
	}
	if err != nil || writeErr != nil {
		return errReported
	}
	return nil
}

// diagnostics flattens an error, which may join several.
func diagnostics(err error) diag.List {
	switch err := err.(type) { //nolint:errorlint // It takes the error apart, a level at a time.
	case nil:
		return nil
	case diag.List:
		return err
	case interface{ Unwrap() []error }:
		var list diag.List
		for _, part := range err.Unwrap() {
			list = append(list, diagnostics(part)...)
		}
		return list
	}
	return diag.List{diag.From(err)}
}
