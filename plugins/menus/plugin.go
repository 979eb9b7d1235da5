// Package menus has the two screens that nearly every game needs, ready for one call of tnx.menus to
// open: one for rebinding the controls, and the lobby, for hosting and joining. They are made of
// the widgets of package ui, and so take the game's theme.
package menus

import (
	"errors"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/plugins/ui"
)

// Plugin adds tnx.menus. It needs the plugins input and ui.
type Plugin struct {
	// Lobby is shared with whatever starts the sessions. Without one, the screen says that this run cannot.
	Lobby *Lobby
	// Disabled opens no screen, for a replay, in which nobody could close one.
	Disabled bool

	app   *framework.App
	input *input.Plugin
	ui    *ui.Plugin
	open  screenName
}

// A screenName is how scripts know a screen, or "" for none.
type screenName string

const controlsName, lobbyName screenName = "controls", "lobby"

// Name returns "menus".
func (*Plugin) Name() string { return "menus" }

// Build adds the script functions.
func (p *Plugin) Build(r *framework.Registry) error {
	r.Feature(framework.Feature{Enable: func() { p.addFunctions(r) }})
	r.OnLoad(func(app *framework.App) error {
		p.app = app
		p.input, _ = framework.PluginOf[*input.Plugin](app)
		p.ui, _ = framework.PluginOf[*ui.Plugin](app)
		if p.input == nil || p.ui == nil {
			return errors.New("it needs the plugins input and ui")
		}
		return nil
	})
	return nil
}

func (p *Plugin) addFunctions(r *framework.Registry) {
	r.ClientFunction(p.opener(controlsName, "Opens a screen on which the player rebinds the actions.", p.OpenControls))
	r.ClientFunction(p.opener(lobbyName, "Opens a screen on which the player hosts, joins or leaves a game.", p.OpenLobby))
	r.ClientFunction(framework.Function{
		Name: "menus.current", Doc: "Returns which of these screens is open, or nil.", Returns: `"controls"|"lobby"|nil`,
		Run: func(framework.Call) (state.Value, error) {
			if p.open == "" {
				return state.Value{}, nil
			}
			return state.String(string(p.open)), nil
		},
	})
}

func (p *Plugin) opener(name screenName, doc string, open func()) framework.Function {
	return framework.Function{Name: "menus." + string(name), Doc: doc, Run: func(c framework.Call) (state.Value, error) {
		if c.ReadOnly {
			return state.Value{}, diag.Errorf(diag.Pos{}, "a screen cannot be opened from draw").WithHint("open it in the client script's update")
		}
		open()
		return state.Value{}, nil
	}}
}

// OpenControls opens the rebinding screen, unless a screen is open.
func (p *Plugin) OpenControls() { p.show(controlsName, (&controlsScreen{Plugin: p}).update) }

// OpenLobby opens the lobby, unless a screen is open.
func (p *Plugin) OpenLobby() { p.show(lobbyName, newLobbyScreen(p).update) }

// LobbyIsOpen lets a runner hold an offline game meanwhile.
func (p *Plugin) LobbyIsOpen() bool { return p.open == lobbyName }

// show keeps the actions at rest while a screen is open, since any key may be typed or chosen there.
func (p *Plugin) show(name screenName, screen ui.Screen) {
	if p.open != "" || p.Disabled {
		return
	}
	p.open = name
	p.input.Suspend(true)
	p.ui.Open(func(u *ui.UI) bool {
		if screen(u) {
			return true
		}
		p.open = ""
		p.input.Suspend(false)
		return false
	})
}

// place centres a menu that is so many font sizes wide.
func place(u *ui.UI, sizes float64) ui.Place {
	return ui.Place{Width: sizes * u.FontSize()}
}
