package load

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/discover"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
)

// repeat formats a pattern with each number below n, and the one after it.
func repeat(n int, pattern string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.NewReplacer("$i", fmt.Sprint(i), "$j", fmt.Sprint(i+1)).Replace(pattern))
	}
	return b.String()
}

func TestThousandComponents(t *testing.T) {
	g := mustLoad(t, inMemory("mod.name = 'game'\n"+repeat(1000, "component.CPart$i.fields.V = { type = 'i32', default = $i }\n")+
		"entity.All.components = ["+repeat(1000, "'Part$i',")+"]"))
	all := must(g.Mods[0].Entity("All"))
	for i := range 1000 {
		c := must(all.Component(fmt.Sprint("Part", i)))
		if c != all.Components[i] || g.Components[c.Index] != c || c.Fields[0].Default.Number != float64(i) {
			t.Fatalf("component %d is %+v", i, c)
		}
	}
}

func TestLimits(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"generations": {repeat(100, "entity.E$i.extends = 'E$j'\n") + "entity.E100 = {}", "more than 63 ancestors"},
		"inheritance": {
			repeat(2000, "component.P$i = {}\n") + "entity.All.components = [" + repeat(2000, "'P$i',") + "]\n" + repeat(2000, "entity.E$i.extends = 'All'\n"),
			"more than 131072 components, fields and enum values",
		},
		"values":     {"settings.a = [" + strings.Repeat("1,", 200_000) + "]", "more than 131072 values"},
		"matches":    {repeat(1000, "entity.E$i = {}\nsystem.s$i.script = 's.lua'\n"), "more than 32768 pairs"},
		"types":      {repeat(5000, "entity.E$i = {}\n"), "more than 4096 entity types"},
		"components": {repeat(5000, "component.P$i = {}\n"), "more than 4096 components"},
		"fields":     {"[component.P.fields]\n" + repeat(40_000, "F$i = 'f32'\n"), "more than 32768 fields"},
		"systems":    {repeat(2000, "system.s$i.script = 's.lua'\n"), "more than 1024 systems"},
		"misses":     {repeat(3000, "component.Part$i = {}\n") + "entity.E.components = [" + repeat(30_000, "'X$i',") + "]", "no more are looked up"},
		"noise":      {"[engine]\n" + repeat(30_000, "key$i = 1\n"), "more errors than the 1000 shown"},
		"long cycle": {repeat(200, "system.s$i = { script = 's.lua', before = 's$j' }\n") + "system.s200 = { script = 's.lua', before = 's0' }", "s99 -> … -> s0"},
	} {
		t.Run(name, func(t *testing.T) {
			_, list := Load(inMemory("mod.name = 'game'\n" + c.text))
			if !slices.ContainsFunc(list, func(d *diag.Diagnostic) bool { return strings.Contains(d.Message, c.want) }) {
				t.Errorf("no diagnostic has %q:\n%.1000v", c.want, list)
			}
		})
	}
}

func TestReferenceNamesEveryKey(t *testing.T) {
	reference, err := os.ReadFile("../../../docs/toml.md")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, shape := range []tomldoc.Shape{discover.Manifest, engineShape, componentShape, fieldShape, entityShape, patchShape, systemShape, spawnShape} {
		names = append(names, shape.Names()...)
	}
	g := mustLoad(t, inMemory("mod.name = 'game'"))
	for _, c := range g.Components {
		names = append(names, "C"+c.Name)
		for _, f := range c.Fields {
			names = append(names, f.Name)
		}
	}
	for _, name := range names {
		if !strings.Contains(string(reference), "`"+name+"`") {
			t.Errorf("docs/toml.md does not describe %s", name)
		}
	}
}

func TestReferenceExampleLoads(t *testing.T) {
	reference, err := os.ReadFile("../../../docs/toml.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(reference), "```toml\n")
	example, _, _ := strings.Cut(rest, "```")
	g := mustLoad(t, inMemory(strings.NewReplacer("orchard", "game", "apple.lua", "s.lua").Replace(example)))
	equal(t, "apples", g.Spawns[0].Count, "50")
}

// countedFS counts the entries of the folders that are listed.
type countedFS struct {
	fstest.MapFS
	listed *int
}

func (c countedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := c.MapFS.ReadDir(name)
	*c.listed += len(entries)
	return entries, err
}

// Sub hides that of MapFS, which would go around ReadDir.
func (c countedFS) Sub(dir string) (fs.FS, error) { return fs.Sub(struct{ fs.ReadDirFS }{c}, dir) }

func TestAFolderIsListedOnce(t *testing.T) {
	const scripts = 1000
	manifest := "mod.name = 'game'\n" + repeat(scripts, "entity.E$i.script = 'ai/$i.lua'\n")
	files := countedFS{fstest.MapFS{"game/mod.toml": {Data: []byte(manifest)}}, new(int)}
	for i := range scripts {
		files.MapFS[fmt.Sprintf("game/ai/%d.lua", i)] = &fstest.MapFile{}
	}
	mustLoad(t, Options{Mods: []string{"game"}, Bundled: files})
	if *files.listed < scripts || *files.listed >= 2*scripts {
		t.Errorf("%d entries were listed, for %d scripts", *files.listed, scripts)
	}
}
