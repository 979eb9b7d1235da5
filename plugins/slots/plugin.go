// Package slots lets client scripts save the world under a name and load it again, through tnx.slots.
//
// A world can be saved only between ticks, and is loaded by making another App. So a script only
// asks. The plugin acts when the tick is over, and the script finds the result in its next update,
// which after a load is in the new world:
//
//	tnx.slots.save ─ request ─ publish ─▶ Store ─▶ DIR/GAME/slot-NAME.sav.gz
//	tnx.slots.load ─ request ─ publish ─▶ Plugin.Load ─▶ another App, with the same Store
//
// Slots are this peer's own, and none of this is simulation state.
package slots

import (
	"errors"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/preferences"
)

// Plugin adds tnx.slots. The zero value saves to memory, and cannot load.
type Plugin struct {
	// Store should be the same for all the Apps of one run.
	Store *Store
	// Load makes the App that is to take this one's place, with Options.Save and Options.AcceptLoss.
	// It is called at the end of a tick, so the caller of Step is the one to close this App.
	Load func(save *framework.Save, acceptLoss bool) error
	// Joined is set for a peer that has joined a session. It cannot save, since a save has the host's profile.
	Joined bool

	waiting []request
	// shown has the results that the running update of the client scripts can read.
	shown []result
	// replaced is set once Load has succeeded. The results are then for the next App's scripts.
	replaced bool
}

// An action is what a script can ask for.
type action string

const (
	saving   action = "save"
	loading  action = "load"
	deleting action = "delete"
)

type request struct {
	action      action
	name, label string
	acceptLoss  bool
}

type result struct {
	request
	err error
}

// Name returns "slots".
func (*Plugin) Name() string { return "slots" }

// Build adds the script functions, and arranges for their requests to be met.
func (p *Plugin) Build(r *framework.Registry) error {
	if p.Store == nil {
		p.Store = &Store{}
	}
	r.Feature(framework.Feature{Enable: func() {
		for _, f := range p.functions() {
			r.ClientFunction(f)
		}
	}})
	r.OnLoad(func(app *framework.App) error {
		p.Store.open(preferences.Folder(p.Store.Dir, app.Game()))
		return nil
	})
	r.OnClientUpdate(func() {
		p.shown = nil
		if !p.replaced {
			p.shown, p.Store.results = p.Store.results, nil
		}
	})
	r.OnRewind(func() { p.waiting = nil }) // The tick that asked has failed.
	r.OnPublish(p.published)
	return nil
}

// published never fails the game: a full disk is for the player to hear of, and to try again.
func (p *Plugin) published(app *framework.App) error {
	waiting := p.waiting
	p.waiting = nil
	for _, asked := range waiting {
		err := p.meet(app, asked)
		if err != nil {
			app.Log().Warn().Str("cause", describe(err)).Msgf("cannot %s the slot %q", asked.action, asked.name)
		}
		p.Store.addResult(result{asked, err})
	}
	return nil
}

func (p *Plugin) meet(app *framework.App, asked request) error {
	if err := p.refusal(app, asked.action); err != nil {
		return err
	}
	switch asked.action {
	case saving:
		return p.Store.save(app, asked.name, asked.label)
	case deleting:
		return p.Store.delete(asked.name)
	}
	save, err := p.Store.read(asked.name)
	if err == nil {
		err = p.Load(save, asked.acceptLoss)
	}
	p.replaced = err == nil
	return err
}

// refusal says why an action cannot be done in this run, whatever the slot.
func (p *Plugin) refusal(app *framework.App, a action) error {
	switch {
	case a == saving && p.Joined:
		return errors.New("only the host can save a game that is played online")
	case a == loading && app.Online():
		return errors.New("a game cannot be loaded while playing online")
	case a == loading && p.replaced:
		return errors.New("another slot has just been loaded")
	case a == loading && p.Load == nil:
		return errors.New("a game cannot be loaded in this kind of run")
	}
	return nil
}

// describe returns the cause of a failure for a player to read. It has no path, since a script may show it.
func describe(err error) string {
	d := cause(err)
	return strings.Join(append([]string{d.Message}, d.Notes...), "\n")
}

// cause picks the first error out of the diagnostics of loading.
func cause(err error) *diag.Diagnostic {
	list, _ := errors.AsType[diag.List](err)
	for _, d := range list {
		if d.Severity == diag.Error {
			return d
		}
	}
	return diag.From(err)
}
