// Package rules tests the shape of the repository.
package rules

import (
	"slices"
	"strings"
	"testing"
)

const module = "github.com/tnxrun/tnx/"

// mayImport lists the other top-level folders that each one's code may use.
var mayImport = map[string][]string{
	"storage":   {},
	"systems":   {"storage"},
	"framework": {"storage", "systems"},
	"scripting": {"storage", "systems", "framework"},
	"plugins":   {"storage", "systems", "framework", "scripting"},
	"mods":      {},
	"cmd":       {"storage", "systems", "framework", "scripting", "plugins", "mods"},
	"build":     {"storage", "systems", "framework", "scripting", "plugins", "mods", "cmd"},
}

// confined lists imports that only some folders may use.
var confined = map[string][]string{
	"github.com/yuin/gopher-lua":       {"scripting"},
	"github.com/BurntSushi/toml":       {"framework"},
	"github.com/rs/zerolog":            {"framework", "scripting", "plugins", "cmd", "build"},
	"github.com/mmcloughlin/avo":       {"build"},
	module + "systems/wide":            {"systems", "scripting", "build"},
	module + "systems/hierarchy":       {"systems", "framework"},
	module + "framework/state/heap":    {"framework", "scripting"},
	"github.com/hajimehoshi/ebiten/v2": {"plugins/window"},
	"github.com/quic-go/quic-go":       {"plugins/netplay/quicnet"},
	"github.com/ebitengine":            {"plugins/window"},
	"C":                                {},
}

func within(path, prefix string) bool { return strings.HasPrefix(path+"/", prefix+"/") }

func isInternal(path string) bool { return strings.Contains("/"+path+"/", "/internal/") }

// pluginOf returns the folder, such as "plugins/render", of the plugin that has a file.
func pluginOf(file string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(file, "plugins/"), "/")
	return "plugins/" + name
}

// allowed reports whether a file may import a path. Beyond the tables above, a plugin may use no
// internal package but its own, since a third party's could not.
func allowed(file, path string) bool {
	for prefix, folders := range confined {
		if within(path, prefix) && !slices.ContainsFunc(folders, func(folder string) bool { return within(file, folder) }) {
			return false
		}
	}
	if within(file, "plugins") && isInternal(path) && !within(path, module+pluginOf(file)) {
		return false
	}
	folder, _, _ := strings.Cut(file, "/")
	inner, ours := strings.CutPrefix(path, module)
	target, _, _ := strings.Cut(inner, "/")
	layers, known := mayImport[folder]
	return known && (!ours || target == folder || slices.Contains(layers, target))
}

func TestTheRulesRefuseSomething(t *testing.T) {
	for folder, path := range map[string]string{
		"storage": "github.com/rs/zerolog", "systems": module + "framework/diag", "framework": "github.com/yuin/gopher-lua/ast",
		"plugins": module + "systems/wide", "misc": "fmt", "plugins/render": "github.com/hajimehoshi/ebiten/v2",
		"plugins/input": module + "framework/state/heap", "plugins/audio": module + "plugins/internal/asset",
		"plugins/window": module + "plugins/render/internal/raster", "plugins/nearby": module + "framework/internal/load",
	} {
		if allowed(folder, path) {
			t.Errorf("%s may import %s", folder, path)
		}
	}
}

func TestImportsFollowTheLayers(t *testing.T) {
	for _, f := range repository(t) {
		for _, path := range f.imports() {
			if !allowed(f.name, path) {
				t.Errorf("%s imports %s", f.name, path)
			}
		}
	}
}
