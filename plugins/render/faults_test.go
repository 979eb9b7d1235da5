package render_test

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/scripting"
)

func TestFaults(t *testing.T) {
	diagtest.Run(t, "testdata/*.txtar", func(dir string) diag.List {
		plugin := &render.Plugin{}
		app, err := framework.New(framework.Options{Mods: []string{filepath.Join(dir, "game")}, Plugins: []framework.Plugin{plugin, &scripting.Plugin{}}})
		if list, failed := errors.AsType[diag.List](err); failed {
			return list
		}
		defer func() { must(t, app.Close()) }()
		must(t, app.Step())
		before := app.Checksum()
		_, err = plugin.HUD()
		if err == nil || app.Checksum() != before {
			t.Fatalf("draw gave %v, or changed the checksum", err)
		}
		return append(app.Warnings(), diag.From(err))
	})
}
