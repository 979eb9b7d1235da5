package load

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework/diag/diagtest"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

// spellDatum writes each plain value with the mod that set it, and a * if that was by default.
func spellDatum(d *schema.Datum) string {
	if d.Value != nil {
		return fmt.Sprint(d.Value, "@", d.Mod.Name, map[bool]string{true: "*"}[d.Default])
	}
	var items []string
	for _, item := range d.Items {
		items = append(items, strings.TrimPrefix(item.Key+"="+spellDatum(item), "="))
	}
	return "{" + strings.Join(items, " ") + "}"
}

func TestDataMerges(t *testing.T) {
	const declared = `data_fields.t = { n = { type = "number", default = 1 }, m = { type = "map", of = "number", default.x = 2 } }` + "\n"
	// The mods a and b depend on base, and c on a.
	for name, c := range map[string]struct{ base, a, b, c, want string }{
		"tables merge in the order of writing": {
			base: `data.t = { z = { y = 1, x = 2 }, k = 3 }`, a: `data."base:t" = { c = 4, z = { a = 5, y = 6 } }`,
			want: "{z={y=6@a x=2@base a=5@a} k=3@base c=4@a}",
		},
		"any other value replaces": {
			base: `data.t = { list = [1, 2], table.x = 1, plain = 1 }`, a: `data."base:t" = { list = [3], table = false, plain.x = 2 }`,
			want: "{list={3@a} table=false@a plain={x=2@a}}",
		},
		"the later of two strangers wins": {base: `data.t.x = 0`, a: `data."base:t".x = 1`, b: `data."base:t".x = 2`, want: "{x=2@b}"},
		"defaults are merged into, row by row": {
			base: declared + `data.t = { p = {}, q = { m.y = 3, n = 4 } }`, a: `data."base:t".p.m.x = 5`,
			want: "{p={n=1@base* m={x=5@a}} q={n=4@base m={x=2@base* y=3@base}}}",
		},
		"an added field reaches every row": {
			base: `data_fields.t = {}` + "\ndata.t.p = {}", a: `data_fields."base:t".k = { type = "bool", default = true }`, b: `data."base:t".q = {}`,
			want: "{p={k=true@a*} q={k=true@a*}}",
		},
		"a name means what it does to its writer": {
			base: "entity.E = {}\n" + `data_fields.t.e = { type = "entity_type", default = "E" }` + "\ndata.t.p = {}",
			a:    "entity.E = {}\n" + `data."base:t" = { q.e = "E", r.e = "EPoint", s = {} }`,
			want: "{p={e=base:E@base*} q={e=a:E@a} r={e=tnx:EPoint@a} s={e=base:E@base*}}",
		},
		"declared rows may be a list": {base: declared + `data.t = [{ n = 7 }]`, want: "{{n=7@base m={x=2@base*}}}"},
		"a mod replaces a row in its place": {
			base: `data.t = { p = { x = 1 }, q = 2 }`, a: `data_remove."base:t" = ["p"]` + "\n" + `data."base:t".p.y = 3`, want: "{p={y=3@a} q=2@base}",
		},
		"a removal beats a later stranger":    {base: `data.t.p.x = 1`, a: `data_remove."base:t" = ["p"]`, b: `data."base:t".p.y = 2`, want: "{}"},
		"a removal beats an earlier stranger": {base: `data.t.p.x = 1`, b: `data_remove."base:t" = ["p"]`, a: `data."base:t".p.y = 2`, want: "{}"},
		"a dependant brings a row back": {
			base: `data.t.p.x = 1`, a: `data_remove."base:t" = ["p"]`, b: `data_remove."base:t" = ["p"]`, c: `data."base:t".p.y = 2`, want: "{p={y=2@c}}",
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := mustLoad(t, optionsIn(diagtest.Write(t, fmt.Sprintf(`
-- base/mod.toml --
mod.name = "base"
%s
-- a/mod.toml --
mod = { name = "a", depends.base = "*" }
%s
-- b/mod.toml --
mod = { name = "b", depends.base = "*" }
%s
-- c/mod.toml --
mod = { name = "c", depends.a = "*" }
%s
`, c.base, c.a, c.b, c.c))))
			equal(t, "the table", spellDatum(g.Data[0].Root), c.want)
		})
	}
}

func TestDataTablesAgreesWithDataTable(t *testing.T) {
	o := optionsIn(diagtest.Write(t, `
-- a/mod.toml --
mod.name = "a"
data = { both = {}, hidden = {}, "a:shadowed" = {}, once = {} }
-- b/mod.toml --
mod.name = "b"
data.both = {}
-- c/mod.toml --
mod = { name = "c", depends = { a = "*", b = "*" } }
data."c:hidden" = {}
`))
	o.Builtins = []Source{{Name: "plugin", TOML: "data = { shadowed = {}, given = {} }"}}
	g := mustLoad(t, o)
	for _, m := range g.Mods {
		var want []*schema.DataTable
		for _, table := range g.Data {
			if meant, _ := m.DataTable(table.Name); meant == table {
				want = append(want, table)
			}
		}
		equal(t, m.Name, m.DataTables(), fmt.Sprint(want))
	}
	equal(t, "c", g.Mods[2].DataTables(), "[tnx:given a:shadowed a:once c:hidden]")
}

func TestAPluginKeepsATableOfTheSameName(t *testing.T) {
	for _, k := range dataKeys {
		o, read := inMemory("mod.name = 'game'\n"+k.Name+".x = 1"), 0
		o.Tables = []Table{{Name: k.Name, Plugin: "old", Read: func(_ *schema.Mod, n *tomldoc.Node, _ *tomldoc.Checker) { read += n.Count() }}}
		if g := mustLoad(t, o); read != 1 || len(g.Data) != 0 {
			t.Errorf("[%s]: the plugin read %d values, and the engine %d tables", k.Name, read, len(g.Data))
		}
	}
}

func TestDefaultsCannotMultiplyDataWithoutBound(t *testing.T) {
	lines := func(format string, count int) string {
		var b strings.Builder
		for i := range count {
			fmt.Fprintf(&b, format+"\n", i)
		}
		return b.String()
	}
	for _, fields := range []string{
		lines(`f%d = { type = "bool", optional = true }`, 5000),
		`f = { type = "any", default = [` + strings.Repeat("1,", 5000) + `] }`,
		`f = { type = "string", default = "` + strings.Repeat("x", 500_000) + `" }`,
	} {
		_, list := Load(inMemory("mod.name = 'game'\n[data_fields.t]\n" + fields + "\n[data.t]\n" + lines("r%d = {}", 5000)))
		if len(list) != 1 || !strings.Contains(list[0].Message, "values of data") {
			t.Errorf("for %.40s, got %.300v", fields, list)
		}
	}
}
