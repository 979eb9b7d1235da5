package lint_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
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

func TestFindingsAreBounded(t *testing.T) {
	var archive strings.Builder
	archive.WriteString("-- game/mod.toml --\nmod.name = 'game'\nentity.A.script = 'a.lua'\n-- game/a.lua --\nlocal A = {}\n")
	for i := range 2000 {
		fmt.Fprintf(&archive, "function A:step%d() self:stop%[1]d() tnx.radar.tune('band%[1]d') end\n", i)
	}
	archive.WriteString("return A\n")
	found := load(t)(diagtest.Write(t, archive.String()))
	if len(found) != 200 || found.Failed() || found[0].Hint != `did you mean "step0"?` {
		t.Errorf("want 100 warnings of the checker's and 100 of the plugin's, and got %d:\n%.500s", len(found), found.Error())
	}
}
