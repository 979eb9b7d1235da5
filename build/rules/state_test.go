package rules

import (
	"fmt"
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strings"
	"testing"
)

// pluginNames returns "scripting", and the name of each folder of plugins.
func pluginNames(sources []source) []string {
	names := []string{"scripting"}
	for _, s := range sources {
		if within(s.name, "plugins") {
			names = append(names, path.Base(pluginOf(s.name)))
		}
	}
	return names
}

// pluginState lists where the core spells the name of a plugin's state. Such a name is the plugin's
// own, alone or before a dot. Alone it may also be a phase or a table, so that counts only in a call of State.
func pluginState(sources []source, plugins []string) (faults []string) {
	for _, s := range sources {
		if !within(s.name, "framework") && !within(s.name, "storage") && !within(s.name, "systems") {
			continue
		}
		stateNames := map[ast.Node]bool{}
		for node := range ast.Preorder(s.File) {
			if call, ok := node.(*ast.CallExpr); ok && len(call.Args) > 0 {
				method, ok := call.Fun.(*ast.SelectorExpr)
				stateNames[call.Args[0]] = ok && method.Sel.Name == "State"
			}
			if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
				owner, _, dotted := strings.Cut(strings.Trim(literal.Value, "\"`"), ".")
				if slices.Contains(plugins, owner) && (dotted || stateNames[node]) {
					faults = append(faults, fmt.Sprintf("%s names the state %s", s.name, literal.Value))
				}
			}
		}
	}
	return faults
}

func TestTheCoreNamesNoPluginsState(t *testing.T) {
	sources := repository(t)
	for _, fault := range pluginState(sources, pluginNames(sources)) {
		t.Error(fault)
	}
}

func TestNamesOfStateAreFound(t *testing.T) {
	plugins := pluginNames(repository(t))
	for _, c := range []struct {
		file, value string
		want        int
	}{
		{"framework/a.go", `"profile." + mod`, 1}, {"storage/a.go", "`scripting.mod.`", 1}, {"systems/a/a.go", `app.State("physics", false)`, 1},
		{"framework/a.go", `app.State("tnx", false)`, 0}, {"framework/a.go", `phase("physics")`, 0}, {"plugins/audio/a.go", `"audio.loops"`, 0},
	} {
		if got := pluginState(sample(t, c.file, "var v = "+c.value), plugins); len(got) != c.want {
			t.Errorf("%s in %s has the faults %q, want %d", c.value, c.file, got, c.want)
		}
	}
}
