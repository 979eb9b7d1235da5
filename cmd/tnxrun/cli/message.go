package cli

import (
	"context"
	"embed"
	"errors"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/plugins/ui"
)

//go:embed message/mod.toml
var messageMod embed.FS

// showMessage is a dialog for a system that has none of its own. It opens the process's one window, until that is closed.
func (r *runner) showMessage(title, text string) error {
	window, err := newDisplay(r.log, r.look())
	if err != nil {
		return err
	}
	w := world{input: &input.Plugin{}, render: &render.Plugin{Watched: true}, ui: &ui.Plugin{}}
	w.App, err = framework.New(framework.Options{
		Mods: []string{framework.BundledPrefix + "message"}, Bundled: messageMod, Plugins: []framework.Plugin{w.input, w.render, w.ui},
	})
	if err != nil {
		return err
	}
	w.ui.Open(func(u *ui.UI) bool {
		u.Theme.Size = 15
		open := u.Menu(title, ui.Place{Width: 760})
		u.Label(text)
		if u.Button("Close") || !open {
			w.Quit()
		}
		return true
	})
	failure := window.Run(context.Background(), func(ctx context.Context) {
		window.show(w)
		err = w.Run(ctx, window.Pace(-1))
	})
	return errors.Join(failure, err, w.Close())
}
