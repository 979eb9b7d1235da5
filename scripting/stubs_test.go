package scripting

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state/heap"
)

// declared returns the fields of a class in the stubs, and the functions of its variable.
func declared(stubs, class, variable string) (names []string) {
	fields := regexp.MustCompile(`(?m)^---@class ` + regexp.QuoteMeta(class) + `\n(---@field .*\n)*`).FindString(stubs)
	for _, match := range slices.Concat(
		regexp.MustCompile(`@field (\w+)`).FindAllStringSubmatch(fields, -1),
		regexp.MustCompile(`(?m)^function `+variable+`[.:]([\w.]+)`).FindAllStringSubmatch(stubs, -1),
	) {
		names = append(names, match[1])
	}
	return names
}

func keysOf(t *heap.Table) (names []string) {
	for name := range t.All() {
		names = append(names, name.Text())
	}
	return names
}

func TestStubsMatchTheRuntime(t *testing.T) {
	p := &Plugin{}
	app, err := framework.New(framework.Options{
		Mods: []string{"m"}, Plugins: []framework.Plugin{p},
		Bundled: fstest.MapFS{"m/mod.toml": {Data: []byte("[mod]\nname = 'm'\napi = 2\n")}},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close() //nolint:errcheck // Nothing has run.
	rt, m := p.rt, p.rt.modNamed("m")
	stubs, err := Stubs(app, m.Mod, nil)
	if err != nil {
		t.Fatal(err)
	}
	methods := func(c *construct) []string { return slices.Collect(maps.Keys(c.members)) }
	for class, members := range map[string][]string{
		"tnx":        slices.Concat(computed, rt.clientMembers, keysOf(m.tnx.Table())),
		"tnx.Entity": slices.Concat(entityValues, entityHooks, methods(rt.builtins), methods(rt.ordinaryBuiltins)),
		"tnx.Main":   slices.Concat(mainHooks, playerHooks, methods(rt.mainMethods())),
		"tnx.Client": slices.Clone(clientHooks),
		"tnx.Bit":    keysOf(m.bit.Table()),
		"tnx.Driver": keysOf((&driver{rt: rt}).table(m, TestOptions{})),
	} {
		got := declared(string(stubs), class, strings.TrimPrefix(class, "tnx."))
		slices.Sort(got)
		slices.Sort(members)
		if !slices.Equal(got, members) {
			t.Errorf("%s differs:\nstubs.lua.tmpl has %v\nthe runtime has    %v", class, got, members)
		}
	}
}
