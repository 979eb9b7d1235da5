package discover

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
)

var bundled = fstest.MapFS{
	"swarm/mod.toml":   {Data: []byte("mod.name = 'swarm'")},
	"support/mod.toml": {Data: []byte("mod.name = 'support'")},
}

func TestDiagnostics(t *testing.T) {
	diagtest.Run(t, "testdata/*.txtar", func(dir string) diag.List {
		named, _ := filepath.Glob(filepath.Join(dir, "*", manifestName))
		libraries, _ := filepath.Glob(filepath.Join(dir, "lib"))
		var c tomldoc.Checker
		Find(&c, named, libraries, nil)
		return c.Diagnostics()
	})
}

// dirs returns the folders of the mods that are found, in load order.
func dirs(t *testing.T, named []string, modDirs ...string) string {
	t.Helper()
	var c tomldoc.Checker
	var found []string
	for _, m := range Find(&c, named, modDirs, bundled) {
		found = append(found, filepath.ToSlash(m.Dir))
	}
	if c.Errors() > 0 {
		t.Fatal(c.Diagnostics())
	}
	return strings.Join(found, " ")
}

func TestWhereModsAreFound(t *testing.T) {
	t.Chdir(diagtest.Write(t, `
-- mine/game/mod.toml --
mod = { name = "game", depends.support = "*", optional.extra = "*" }
-- mine/support-1.0/mod.toml --
mod.name = "support"
-- mine/extra/mod.toml --
mod.name = "extra"
-- lib/support/mod.toml --
mod.name = "support"
-- lib/tool/mod.toml --
mod.name = "tool"
-- alone/game/mod.toml --
mod = { name = "game", depends.support = "*" }
-- swarm/mod.toml --
mod.name = "swarm"
-- support/notes.txt --
`))
	for _, c := range []struct{ named, modDirs, want string }{
		{"alone/game", "", "<bundled>/support alone/game"},
		{"mine/game/", "", "mine/support-1.0 mine/game"},
		{"mine/game/mod.toml mine/game ./mine/../mine/game", "lib lib/", "lib/support mine/game"},
		{"mine/game support", "lib", "<bundled>/support mine/game"},
		{"mine/game mine/extra", "", "mine/extra mine/support-1.0 mine/game"},
		{"swarm tool", "lib", "swarm lib/tool"},
	} {
		if got := dirs(t, strings.Fields(c.named), strings.Fields(c.modDirs)...); got != c.want {
			t.Errorf("%s with --mods %q: got %s, want %s", c.named, c.modDirs, got, c.want)
		}
	}
	t.Chdir("mine/game")
	if got := dirs(t, []string{"mod.toml"}); got != "../support-1.0 ." {
		t.Errorf("from inside the mod: got %s", got)
	}
}

func TestOrderIgnoresArgumentOrder(t *testing.T) {
	t.Chdir(diagtest.Write(t, `
-- a/mod.toml --
mod = { name = "a", depends.c = "*" }
-- b/mod.toml --
mod.name = "b"
-- c/mod.toml --
mod.name = "c"
-- d/mod.toml --
mod.name = "d"
`))
	for _, named := range []string{"a b c d", "d c b a", "b d a"} {
		if got := dirs(t, strings.Fields(named)); got != "b c a d" {
			t.Errorf("%s: got %s", named, got)
		}
	}
}

func TestDefinitionsAreSorted(t *testing.T) {
	t.Chdir(diagtest.Write(t, "-- mod.toml --\nmod.name = 'm'\n-- defs/b.toml --\n-- defs/a/z.toml --\n-- defs/a.toml --\n-- defs/.git/x.toml --\n"))
	var files []string
	for _, doc := range Find(&tomldoc.Checker{}, []string{"."}, nil, nil)[0].Docs {
		files = append(files, filepath.ToSlash(doc.Pos().File))
	}
	if want := []string{"mod.toml", "defs/a.toml", "defs/a/z.toml", "defs/b.toml"}; !slices.Equal(files, want) {
		t.Errorf("got %v, want %v", files, want)
	}
}

// refused checks that Find gives no mods, and one diagnostic that says want.
func refused(t *testing.T, named, modDirs []string, files fstest.MapFS, want string) {
	t.Helper()
	var c tomldoc.Checker
	mods, list := Find(&c, named, modDirs, files), c.Diagnostics()
	if mods != nil || len(list) != 1 || !strings.Contains(filepath.ToSlash(list[0].Render()), want) {
		t.Errorf("%v: want no mods and %q, got %d mods and:\n%v", named, want, len(mods), list)
	}
}

func TestBadArguments(t *testing.T) {
	t.Chdir(diagtest.Write(t, "-- mods/game/mod.toml --\nmod.name = 'game'\n-- game.zip --\n-- other.toml --\n-- game.7z --\n-- notepad/mod.toml.txt --\n"))
	for argument, want := range map[string]string{
		"swram":      `did you mean "swarm"?`,
		"mods/gmae":  `did you mean "mods/game"?`,
		"nothing":    "one of: support, swarm",
		"mods":       "such as mods/game",
		"notepad":    "rename mod.toml.txt to mod.toml",
		"game.zip":   "cannot read the archive",
		"game.7z":    "only zip archives are read, and not .7z",
		"other.toml": "this file is not a mod.toml",
		"":           "no mod is named",
	} {
		refused(t, strings.Fields(argument), nil, bundled, want)
	}
	refused(t, []string{"swarm"}, []string{"nope"}, bundled, "--mods nope: error: there is no such folder")
}

func TestAnArchiveInAnArchiveIsNamed(t *testing.T) {
	f := folder{dir: "artifact.zip", zipped: true, files: fstest.MapFS{"game-1.0.0.zip": {}}}
	if d := f.check(); d == nil || !strings.Contains(d.Hint, `another archive, "game-1.0.0.zip"`) {
		t.Errorf("got %+v", d)
	}
}

func TestLimits(t *testing.T) {
	mod := func(manifest string, count int, data string) fstest.MapFS {
		files := fstest.MapFS{"m/mod.toml": {Data: []byte("mod.name = 'm'\n" + manifest)}}
		for i := range count {
			files[fmt.Sprintf("m/defs/%d.toml", i)] = &fstest.MapFile{Data: []byte(data)}
		}
		return files
	}
	var needs strings.Builder
	for i := range maxRequirements + 1 {
		fmt.Fprintf(&needs, "mod.optional.m%d = '*'\n", i)
	}
	refused(t, []string{"m"}, nil, mod(needs.String(), 0, ""), "at most 256 dependencies")
	refused(t, []string{"m"}, nil, mod("", maxDefsEntries, ""), "more than 4096 files")
	refused(t, []string{"m"}, nil, mod("", 5, strings.Repeat("#", tomldoc.MaxSize)), "definitions exceed")
}

func TestLinksStayInsideTheMod(t *testing.T) {
	t.Chdir(diagtest.Write(t, "-- m/mod.toml --\nmod.name = 'm'\n-- m/real.lua --\n-- outside/a.toml --\n"))
	if err := os.Symlink("real.lua", "m/in.lua"); err != nil {
		t.Skip("this system cannot make links:", err)
	}
	if err := os.Symlink("../outside/a.toml", "m/out.lua"); err != nil {
		t.Fatal(err)
	}
	m := Find(&tomldoc.Checker{}, []string{"m"}, nil, nil)[0]
	if _, err := m.ReadFile("in.lua"); err != nil {
		t.Errorf("a link inside the mod: %v", err)
	}
	if _, err := m.ReadFile("out.lua"); err == nil || !strings.Contains(err.Error(), "cannot read") {
		t.Errorf("a link out of the mod gave the error %v", err)
	}
	if err := os.Symlink("../outside", "m/defs"); err != nil {
		t.Fatal(err)
	}
	refused(t, []string{"m"}, nil, nil, "cannot list the folder")
}
