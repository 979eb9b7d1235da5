package lint_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/scripting"
)

// radar is a plugin with one of each thing that the checker follows.
type radar struct{}

func (radar) Name() string { return "radar" }

func (radar) Build(r *framework.Registry) error {
	bands := func(*schema.Mod) []string { return []string{"short", "long"} }
	r.Function(framework.Function{Name: "radar.tune", Params: []framework.Param{{Name: "band", Choices: bands}}})
	r.Function(framework.Function{Name: "radar.scan", TakesQuery: true, Returns: "tnx.AnyEntity[]"})
	r.Hook(&framework.Hook{Name: "on_echo", Params: []framework.Param{{Name: "other", Type: "tnx.AnyEntity"}}})
	r.OnLiteral(func(l framework.Literal) error {
		switch {
		case l.Function == "radar.tune" && l.Text != "short" && l.Text != "long":
			return diag.Warnf(diag.Pos{}, "no band %q, direct: %t", l.Text, l.Direct)
		case l.Text == "ping" && l.Field != nil:
			return diag.Warnf(diag.Pos{}, "ping in %s, direct: %t", l.Field, l.Direct)
		case l.Text == "ping":
			return diag.Warnf(diag.Pos{}, "ping under %q", l.Key)
		}
		return nil
	})
	return nil
}

// load loads every mod in a folder. The plugin comes last, as a third party's does.
func load(t *testing.T) diagtest.Check {
	return func(dir string) diag.List {
		folders, err := os.ReadDir(dir)
		if err != nil {
			t.Fatal(err)
		}
		options := framework.Options{Plugins: []framework.Plugin{&scripting.Plugin{}, radar{}}}
		for _, folder := range folders {
			options.Mods = append(options.Mods, filepath.Join(dir, folder.Name()))
		}
		app, err := framework.New(options)
		if list, failed := errors.AsType[diag.List](err); failed {
			return list
		}
		if err := errors.Join(err, app.Close()); err != nil {
			t.Error(err)
		}
		return app.Warnings()
	}
}

func TestCases(t *testing.T) { diagtest.Run(t, "testdata/*.txtar", load(t)) }
