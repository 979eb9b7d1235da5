package framework_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/framework/schema"
)

// readWeather loads a folder of mods with a plugin that claims [weather], and
// appends what it reads to seen.
func readWeather(t *testing.T, seen *[]string) diagtest.Check {
	read := func(m *schema.Mod, table framework.Node) {
		for _, entry := range table.Entries("storm") {
			fields := entry.Fields("a storm", "force", "wet", "hits")
			force, _ := fields["force"].Number(0, 12)
			wet, _ := fields["wet"].Bool()
			*seen = append(*seen, fmt.Sprint(m.Name, ":", entry.Key(), " ", force, wet, fields["hits"].Value()))
			for _, item := range fields["hits"].Array() {
				if name, ok := item.Text(); ok {
					if _, err := m.Entity(name); err != nil {
						item.Report(err)
					}
				}
			}
		}
	}
	return func(dir string) diag.List {
		mods, _ := filepath.Glob(filepath.Join(dir, "*"))
		plugin := build(func(r *framework.Registry) { r.Table("weather", read) })
		app, err := framework.New(framework.Options{Mods: mods, Plugins: []framework.Plugin{plugin}})
		if list, failed := errors.AsType[diag.List](err); failed {
			return list
		}
		must(t, app.Close())
		return app.Warnings()
	}
}

func TestAPluginReadsItsTableInLoadOrder(t *testing.T) {
	var seen []string
	diagtest.RunText(t, `
-- a/mod.toml --
mod = { name = "a", depends.b = "*" }
weather.squall = { force = 7, hits = ["Tree"] }
weather.breeze = {}
-- a/defs/more.toml --
weather.gale.wet = true
-- b/mod.toml --
mod.name = "b"
entity.Tree = {}
weather.gale.force = 9
`, readWeather(t, &seen))
	const want = "b:gale 9 false <nil>; a:squall 7 false [Tree]; a:breeze 0 false <nil>; a:gale 0 true <nil>"
	if got := strings.Join(seen, "; "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAPluginsDiagnosticsJoinTheLoaders(t *testing.T) {
	diagtest.RunText(t, `
-- game/mod.toml --
mod.name = "game"
entity.Tree.extends = "Plant" # error: unknown entity type "Plant"
[weather.gale]
force = 13      # error@9: force must be a number from 0 to 12, not 13
wet = "true"    # error: wet must be true or false # hint: remove the quotes
hits = ["Tre", 1] # error@9: unknown entity type "Tre" # hint: "Tree" # error@16: each item of hits must be a string
forse = 1       # error@1: unknown key "forse" in a storm # hint: "force"
[weather."a b"] # error: not a valid storm name
hits = "Tree"   # error: hits must be an array # hint: hits = \["Tree"\]
force = nan     # error: finite
-- game/defs/a.toml --
weather.gale = {} # error: \[weather\] entry gale is already defined at game/mod.toml:3
weather.calm = 0  # error: a storm must be a table, not 0
wether.fog = {}   # error: unknown key "wether" # hint: "weather"
-- game/defs/b.toml --
weather = 1 # error: weather must be a table
`, readWeather(t, new([]string)))
}

func TestATableHasOneOwner(t *testing.T) {
	for name, owner := range map[string]string{"entity": "the engine", "mod": "the engine", "weather": "plugin test"} {
		_, err := load("", func(r *framework.Registry) {
			r.Table("weather", nil)
			r.Table(name, nil)
		})
		if want := "claims the table [" + name + "], which belongs to " + owner; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
