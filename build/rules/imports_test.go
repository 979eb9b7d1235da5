// Package rules tests the shape of the repository.
package rules

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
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
	module + "framework/state/heap":    {"framework", "scripting"},
	"github.com/hajimehoshi/ebiten/v2": {"plugins/window"},
	"github.com/ebitengine":            {"plugins/window"},
	"C":                                {},
}

func within(path, prefix string) bool { return strings.HasPrefix(path+"/", prefix+"/") }

func allowed(file, path string) bool {
	for prefix, folders := range confined {
		if within(path, prefix) && !slices.ContainsFunc(folders, func(folder string) bool { return within(file, folder) }) {
			return false
		}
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
	} {
		if allowed(folder, path) {
			t.Errorf("%s may import %s", folder, path)
		}
	}
}

func TestImportsFollowTheLayers(t *testing.T) {
	root, checked := os.DirFS("../.."), 0
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || name[0] == '.' {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			if checked++; !allowed(name, strings.Trim(spec.Path.Value, `"`)) {
				t.Errorf("%s imports %s", name, spec.Path.Value)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}
