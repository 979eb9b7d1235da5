//go:build !nowindow

package cli

import (
	"github.com/rs/zerolog"

	"github.com/tnxrun/tnx/plugins/window"
)

type realDisplay struct {
	*window.Window
	look look
}

func newDisplay(log zerolog.Logger, l look) (display, error) {
	w, err := window.New(log)
	if err != nil {
		return nil, err
	}
	w.Options = window.Options{Title: l.title, Name: l.name, Icon: l.icon, NoInspector: l.noInspector}
	return realDisplay{w, l}, nil
}

func (d realDisplay) show(w world) {
	stage := window.Stage{App: w.App, Render: w.render}
	if w.replay == nil {
		stage.Input, stage.UI = w.input, w.ui.UI()
	}
	if d.look.offersLobby && w.menus != nil {
		stage.OnF10 = func() { offerLobby(w) }
	}
	d.Show(stage)
}
