package physics_test

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/plugins/physics"
	"github.com/tnxrun/tnx/scripting"
)

// Each case ends with a diagnostic or with tnx.quit, so that its assertions are known to have run.
func TestScripts(t *testing.T) {
	for _, numeric := range []string{"numeric=float", "numeric=fixed"} {
		diagtest.Run(t, "testdata/*.txtar", func(dir string) diag.List {
			app, err := framework.New(framework.Options{
				Mods: []string{filepath.Join(dir, "game")}, Set: []string{numeric}, Plugins: []framework.Plugin{&physics.Plugin{}, &scripting.Plugin{}},
			})
			if list, failed := errors.AsType[diag.List](err); failed {
				return list
			}
			defer func() { must(t, app.Close()) }()
			for range 1000 {
				if err := app.Step(); err != nil {
					return diag.List{diag.From(err)}
				} else if app.Quitting() {
					return app.Warnings()
				}
			}
			return diag.List{diag.Errorf(diag.Pos{}, "the case never ended")}
		})
	}
}
