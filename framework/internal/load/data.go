package load

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/discover"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

// The top-level tables that make up data.
const (
	dataKey       = "data"
	dataFieldsKey = "data_fields"
	dataRemoveKey = "data_remove"
)

// dataKeys give way to a plugin's table of the same name, which may be older than they are.
var dataKeys = []tomldoc.Key{
	{Name: dataKey, Form: tomldoc.AsTable, Doc: "tables of values for scripts, and changes to other mods'", Example: "[data.weapons.bow]"},
	{Name: dataFieldsKey, Form: tomldoc.AsTable, Doc: "the fields of a data table's rows", Example: "[data_fields.weapons]"},
	{Name: dataRemoveKey, Form: tomldoc.AsTable, Doc: "rows to take out of other mods' data tables", Example: `data_remove."base:weapons" = ["bow"]`},
}

// A dataLoader builds the data tables. It reads every declaration of fields first. Then each mod
// in turn removes rows and merges its values into a draft, which checks them where they are written.
// What depends on all the mods, a missing field or row, is checked as the drafts are finished.
type dataLoader struct {
	*loader
	// entries holds the items of each top-level table, by mod.
	entries map[string]map[*discover.Mod][]*tomldoc.Node
	mods    []*discover.Mod

	// bare lists the tables that were first named without their mod.
	bare     []*schema.DataTable
	drafts   map[*schema.DataTable]*draft
	removals map[rowName]*removal
	fields   map[*schema.DataType]map[string]*schema.DataField
	defaults map[*schema.DataField]*draft
	members  map[enumMember]bool
	// faults holds those that finishing has found, since each row has a copy of a faulty default.
	faults map[dataFault]bool

	tables, values quota
}

type rowName struct {
	table *schema.DataTable
	key   string
}

// A removal is the first of a row since it was last written, with all the mods that ask for it.
type removal struct {
	schema.RemovedRow
	by []*schema.Mod
}

// declareData adds the tables to the game, still empty.
func (l *loader) declareData(mods []*discover.Mod, claimed []Table) *dataLoader {
	d := &dataLoader{
		loader: l, mods: mods, entries: map[string]map[*discover.Mod][]*tomldoc.Node{},
		drafts: map[*schema.DataTable]*draft{}, removals: map[rowName]*removal{},
		fields: map[*schema.DataType]map[string]*schema.DataField{}, defaults: map[*schema.DataField]*draft{},
		members: map[enumMember]bool{}, faults: map[dataFault]bool{},
		tables: quota{what: "data tables", most: 1 << 10, hint: "put like things in one table, as its rows"},
		values: quota{what: "values of data, counting each field of each row", most: 1 << 19, hint: "use fewer rows or fields, and keep bulk data in a Lua file"},
	}
	for _, k := range dataKeys {
		byMod := map[*discover.Mod][]*tomldoc.Node{}
		d.entries[k.Name] = byMod
		if !slices.ContainsFunc(claimed, func(t Table) bool { return t.Name == k.Name }) {
			l.each(k.Name, func(m *discover.Mod, n *tomldoc.Node) { byMod[m] = append(byMod[m], n) })
		}
	}
	for _, m := range mods {
		seen := map[string]bool{}
		for _, n := range slices.Concat(d.entries[dataFieldsKey][m], d.entries[dataKey][m]) {
			name := strings.TrimPrefix(n.Key, m.Name+":")
			if seen[name] || strings.Contains(name, ":") || !l.spend(&d.tables, 1, n.KeyPos()) {
				continue
			}
			seen[name] = true
			if owner, local, _ := strings.Cut(name, "."); slices.ContainsFunc(mods, func(m *discover.Mod) bool { return m.Name == owner }) && local != "" {
				l.Errorf(n.KeyPos(), "%s is not a valid data table name", tomldoc.Quote(name)).
					WithHint("a colon follows a mod's name: " + tomldoc.Quote(owner+":"+local))
			} else {
				l.Identifier(n.KeyPos(), "data table", name)
			}
			t := &schema.DataTable{Name: name, Mod: m.Mod, Pos: n.KeyPos()}
			l.game.Data, d.drafts[t] = append(l.game.Data, t), &draft{}
			if name == n.Key {
				d.bare = append(d.bare, t)
			}
		}
	}
	return d
}

// fill needs the game to be linked.
func (d *dataLoader) fill() {
	for _, m := range d.mods {
		d.eachTable(dataFieldsKey, m, d.declareFields)
	}
	for _, m := range d.mods {
		d.eachTable(dataRemoveKey, m, d.removeRows)
		d.eachTable(dataKey, m, d.write)
	}
	for _, t := range d.bare {
		d.warnOfNamesake(t)
	}
	for _, t := range d.game.Data {
		t.Root = d.finish(nil, d.drafts[t], t.Type, t.String())
		if t.Root == nil {
			t.Root = &schema.Datum{Mod: t.Mod, Pos: t.Pos}
		}
		for _, row := range d.drafts[t].items {
			if r := d.removals[rowName{t, row.key}]; r != nil {
				t.Removed = append(t.Removed, r.RemovedRow)
			}
		}
	}
}

// eachTable passes over the tables of absent optional dependencies.
func (d *dataLoader) eachTable(key string, m *discover.Mod, visit func(*discover.Mod, *schema.DataTable, *tomldoc.Node)) {
	for _, n := range d.entries[key][m] {
		if owner, _, qualified := strings.Cut(n.Key, ":"); qualified && slices.Contains(m.Absent, owner) {
			continue
		}
		if t := find(d.loader, m.DataTable, n.Key, n.KeyPos(), d.tables.spent()); t != nil {
			visit(m, t, n)
		}
	}
}

func (d *dataLoader) write(m *discover.Mod, t *schema.DataTable, n *tomldoc.Node) {
	root := d.drafts[t]
	if t.Mod == m.Mod && root.node == nil && t.Type != nil && n.Kind == tomldoc.Array {
		t.Type.Kind = schema.DataList
	}
	if n.Kind == tomldoc.Table {
		n = n.WithEntries(slices.DeleteFunc(slices.Clone(n.Items()), func(row *tomldoc.Node) bool {
			return !d.revive(m.Mod, rowName{t, row.Key})
		}))
	}
	d.merge(root, source{mod: m.Mod}, n, t.Type, t.String())
}

// warnOfNamesake catches a change to a dependency's table that lacks the dependency's name, or has
// it before a dot, as in [data.base.weapons].
func (d *dataLoader) warnOfNamesake(t *schema.DataTable) {
	at := slices.IndexFunc(d.game.Data, func(other *schema.DataTable) bool {
		dotted := other.Mod.Name == t.Name && d.drafts[t].byKey[other.Name] != nil
		return other != t && (other.Name == t.Name || dotted) && t.Mod.DependsOn(other.Mod)
	})
	if at >= 0 {
		other := d.game.Data[at]
		d.Add(diag.Warnf(t.Pos, "this is a data table of %s, and changes nothing in %s", t.Mod.Name, other.Mod.Name).
			WithHint(fmt.Sprintf("to change that mod's, write %q here; to keep your own, write %q", other, t)))
	}
}

// revive reports whether a mod may write a row. One that knows nothing of a removal means to change
// the old row, so the removal wins, as it would have if the two had loaded the other way round.
func (d *dataLoader) revive(m *schema.Mod, row rowName) bool {
	r := d.removals[row]
	if r != nil && !slices.ContainsFunc(r.by, func(remover *schema.Mod) bool { return remover == m || m.DependsOn(remover) }) {
		return false
	}
	delete(d.removals, row)
	return true
}

func (d *dataLoader) removeRows(m *discover.Mod, t *schema.DataTable, n *tomldoc.Node) {
	if t.Mod == m.Mod {
		d.Errorf(n.KeyPos(), "%s is this mod's own data table", t).WithHint("delete its rows from [data], or name another mod's table")
		return
	}
	keys, _ := d.Value(n, tomldoc.Key{Name: tomldoc.Quote(n.Key), Form: tomldoc.AsStrings, Example: fmt.Sprintf(`%q = ["bow"]`, t)})
	root := d.drafts[t]
	for _, key := range keys.Items() {
		name := rowName{t, key.Text}
		switch r := d.removals[name]; {
		case r != nil:
			if r.by[len(r.by)-1] != m.Mod {
				r.by = append(r.by, m.Mod)
			}
		case root.byKey[key.Text] != nil:
			*root.byKey[key.Text] = draft{key: key.Text}
			d.removals[name] = &removal{schema.RemovedRow{Key: key.Text, Mod: m.Mod, Pos: key.Pos()}, []*schema.Mod{m.Mod}}
		case len(m.Absent) == 0: // Or else the row may be one that an absent mod adds.
			d.lacksRow(t, key)
		}
	}
}

func (d *dataLoader) lacksRow(t *schema.DataTable, key *tomldoc.Node) {
	d.miss(key.Pos(), func() error {
		hint := cmp.Or(diag.Suggest(key.Text, d.drafts[t].keys()), "`tnxrun layout` lists its rows")
		return diag.Errorf(diag.Pos{}, "data table %s has no row %s", t, tomldoc.Quote(key.Text)).WithHint(hint)
	})
}

// miss reports a fault whose hint takes a search, and so counts towards maxMisses.
func (d *dataLoader) miss(pos diag.Pos, fault func() error) {
	try(d.loader, func(string) (struct{}, error) { return struct{}{}, fault() }, "", pos, false)
}
