package load

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/framework/schema"
)

// optionsIn names every mod in a folder, with the lines of its file "set" as overrides.
func optionsIn(dir string) Options {
	mods, _ := filepath.Glob(filepath.Join(dir, "*", "mod.toml"))
	set, _ := os.ReadFile(filepath.Join(dir, "set"))
	return Options{Mods: mods, Set: strings.Fields(string(set))}
}

func TestDiagnostics(t *testing.T) {
	diagtest.Run(t, "testdata/errors/*.txtar", func(dir string) diag.List {
		g, list := Load(optionsIn(dir))
		if g == nil {
			t.Errorf("no game for the case in %s", dir)
			return list
		}
		checkWhole(t, g)
		checkPresentation(t, list)
		return list
	})
}

func checkPresentation(t *testing.T, list diag.List) {
	t.Helper()
	for _, d := range list {
		if d.Hint == "" || d.Line > 0 && (d.Column == 0 || d.Source == "") {
			t.Errorf("a hint, column or source line is missing from:\n%s", d.Render())
		}
	}
	if !slices.IsSortedFunc(list, func(a, b *diag.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	}) {
		t.Errorf("diagnostics are out of order:\n%v", list)
	}
}

// checkWhole checks what a game promises even when it has errors.
func checkWhole(t *testing.T, g *schema.Game) {
	t.Helper()
	checkInits := func(e *schema.Entity, inits []schema.Init) {
		for _, init := range inits {
			if !e.Has(init.Field.Component) || init.Mod == nil || init.Max < init.Number {
				t.Errorf("%s has the unsound value %+v", e.Name, init)
			}
		}
	}
	for i, e := range g.Entities {
		if e.Index != i || e.Parent.Is(e) || e.EntitiesPerChunk%8 != 0 || slices.Contains(e.Components, nil) {
			t.Errorf("unsound entity type %+v", e)
		}
		checkInits(e, e.Defaults)
	}
	for _, s := range g.Spawns {
		if s.Entity.Abstract {
			t.Errorf("a spawn of the abstract type %s was kept", s.Entity.Name)
		}
		checkInits(s.Entity, s.Set)
	}
	for _, s := range g.Systems {
		dangling := func(other *schema.System) bool { return other == s || !slices.Contains(g.Systems, other) }
		if s.Script.Path == "" || slices.ContainsFunc(slices.Concat(s.Before, s.After), dangling) {
			t.Errorf("unsound system %+v", s)
		}
	}
	if e := g.Engine; e.MaxRenderableEntities > e.MaxCachedEntities {
		t.Errorf("unsound arenas in %+v", e)
	}
}

func TestBrokenMarks(t *testing.T) {
	g, _ := Load(optionsIn(diagtest.Write(t, `
-- game/mod.toml --
mod.name = "game"
component.Bad.fields.X = "string"
[entity]
Sound.components = ["Transform"]
BadDefault = { extends = "Sound", defaults.Transform.X = 1 }
BadField.components = ["Bad"]
BadComponent.components = ["Nope"]
BadParent.extends = "Nope"
BadScript.script = "nope.lua"
Heir.extends = "BadScript"
`)))
	var broken []string
	for _, e := range g.Entities {
		if e.Broken {
			broken = append(broken, e.Name)
		}
	}
	equal(t, "broken types", broken, "[BadField BadComponent BadParent BadScript Heir]")
}

func FuzzLoad(f *testing.F) {
	for _, path := range []string{"testdata/orchard/mod.toml", "testdata/orchard/defs/fruit.toml"} {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(strings.Replace(string(text), "orchard", "game", 1), "game.apples=1")
	}
	cases, _ := filepath.Glob("testdata/errors/*.txtar")
	for _, path := range cases {
		text, _ := os.ReadFile(path)
		for _, file := range txtar.Parse(text).Files {
			f.Add(string(file.Data), "gravity=[0,1,0]")
		}
	}
	f.Fuzz(func(t *testing.T, text, set string) {
		o := inMemory(text)
		o.Set = []string{set}
		g, list := Load(o)
		if g != nil {
			checkWhole(t, g)
		} else if !list.Failed() {
			t.Error("there is no game and no error")
		}
	})
}
