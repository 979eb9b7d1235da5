package scripting_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/scripting"
)

const patience = 100 // ticks

// play runs every mod in a folder until one calls tnx.quit or fails. Not doing
// either is a fault, so that a case whose assertions never ran cannot pass.
func play(t *testing.T, set ...string) diagtest.Check {
	return func(dir string) diag.List {
		folders, err := os.ReadDir(dir)
		if err != nil {
			t.Fatal(err)
		}
		options := framework.Options{Set: set, Plugins: []framework.Plugin{&scripting.Plugin{}}}
		for _, folder := range folders {
			options.Mods = append(options.Mods, filepath.Join(dir, folder.Name()))
		}
		app, err := framework.New(options)
		if list, failed := errors.AsType[diag.List](err); failed {
			return list
		}
		defer func() {
			if err := app.Close(); err != nil {
				t.Error(err)
			}
		}()
		if err := app.Run(t.Context(), framework.Pace{Ticks: patience}); err != nil {
			// Loading may have foreseen the error, and must then have used the same words.
			fault := diag.From(err)
			foresaw := func(d *diag.Diagnostic) bool { return d.Line == fault.Line && d.Message == fault.Message }
			return append(slices.DeleteFunc(app.Warnings(), foresaw), fault)
		}
		if app.Tick() == patience {
			t.Errorf("%s never called tnx.quit", dir)
		}
		return app.Warnings()
	}
}

func TestCases(t *testing.T) {
	for _, setting := range []string{"width=auto", "width=scalar", "numeric=fixed", "rollback=false"} {
		t.Run(setting, func(t *testing.T) { diagtest.Run(t, "testdata/*.txtar", play(t, setting)) })
	}
}
