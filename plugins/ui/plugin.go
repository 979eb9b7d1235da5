package ui

import (
	"errors"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/plugins/render"
)

// Plugin adds tnx.ui for client scripts, and draws their widgets over the HUD. It needs the plugin render.
// The zero value is ready to add to an App.
type Plugin struct {
	input  *input.Plugin
	render *render.Plugin
	ui     *UI
	// screens has those that are open, the top one last.
	screens []Screen
	// updating is set between the UI's Begin and its End.
	updating, hasClient bool
	used                usage
}

// A Screen is a menu that is written in Go. It adds its widgets in each update, until it returns false.
type Screen func(*UI) (open bool)

// Name returns "ui".
func (*Plugin) Name() string { return "ui" }

// Build adds the script functions.
func (p *Plugin) Build(r *framework.Registry) error {
	p.ui = New()
	r.Feature(framework.Feature{Enable: func() {
		for _, f := range p.functions() {
			r.ClientFunction(f)
		}
	}})
	r.OnLoad(func(app *framework.App) error {
		var found bool
		p.render, found = framework.PluginOf[*render.Plugin](app)
		if !found {
			return errors.New("it needs the plugin render")
		}
		p.input, found = framework.PluginOf[*input.Plugin](app)
		if found {
			p.input.Intercept = p.intercept
		}
		p.render.Overlay(p.ui.Draw)
		for _, m := range app.Game().Mods {
			p.hasClient = p.hasClient || m.Client.Path != ""
		}
		return nil
	})
	r.OnClientUpdate(p.begin)
	r.OnPublish(func(app *framework.App) error {
		if !app.Redoing() && (p.updating || !p.hasClient) {
			p.Update()
		}
		return nil
	})
	return nil
}

// UI returns the widgets, for a window to Poll and Filter, once the plugin is built.
func (p *Plugin) UI() *UI { return p.ui }

// Open shows a screen over the client scripts' widgets, and in place of any other until it closes.
// Call it on the goroutine that ticks. The screen runs after each tick, and must not change the world.
func (p *Plugin) Open(s Screen) { p.screens = append(p.screens, s) }

// Update runs the top screen. Each tick does so, and so call it only to show one while the game is not ticking.
func (p *Plugin) Update() {
	if !p.updating && len(p.screens) == 0 && len(p.ui.shown.panels) == 0 {
		return
	}
	if !p.updating {
		p.begin()
	}
	if top := len(p.screens) - 1; top >= 0 {
		p.ui.Disabled = false
		if !p.screens[top](p.ui) {
			p.screens = append(p.screens[:top], p.screens[top+1:]...)
		}
	}
	p.ui.End()
	p.updating = false
}

func (p *Plugin) begin() {
	settings := p.render.Settings()
	p.ui.Begin(float64(settings.Width), float64(settings.Height))
	p.updating, p.used = true, usage{}
}
