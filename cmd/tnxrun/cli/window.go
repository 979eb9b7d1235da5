//go:build !nowindow

package cli

import (
	"github.com/rs/zerolog"

	"github.com/tnxrun/tnx/plugins/window"
)

type realDisplay struct{ *window.Window }

func newDisplay(log zerolog.Logger, l look) (display, error) {
	w, err := window.New(log)
	if err != nil {
		return nil, err
	}
	w.Options = window.Options{Title: l.title, Name: l.name, Icon: l.icon, NoInspector: l.noInspector, OnF10: l.onF10}
	return realDisplay{w}, nil
}

func (d realDisplay) show(w world) {
	stage := window.Stage{App: w.App, Render: w.render}
	if w.replay == nil {
		stage.Input, stage.UI = w.input, w.ui.UI()
	}
	d.Show(stage)
}
