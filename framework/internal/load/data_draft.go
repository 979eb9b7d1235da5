package load

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

// A draft is a value of data that later mods may still change.
type draft struct {
	key string
	// node is where the value was written, or where a table was begun. It is nil while there is no value.
	node *tomldoc.Node
	source
	// writer is the last mod to have written to it.
	writer *schema.Mod
	// text is a string, with any name in it resolved.
	text  string
	items []*draft
	byKey map[string]*draft
	// faulty reports a value that was refused, or a key that was, so that nothing more is said of what it lacks.
	faulty bool
}

// A source is a mod's [data], or a default in its [data_fields].
type source struct {
	mod       *schema.Mod
	isDefault bool
}

// entry returns the draft of a table's key, which may be new.
func (v *draft) entry(key string) *draft {
	if v.byKey[key] == nil {
		v.add(&draft{key: key})
	}
	return v.byKey[key]
}

func (v *draft) add(entry *draft) {
	if v.byKey == nil {
		v.byKey = map[string]*draft{}
	}
	v.items, v.byKey[entry.key] = append(v.items, entry), entry
}

// keys lists those that a hint may offer.
func (v *draft) keys() (keys []string) {
	for _, item := range v.items[:min(len(v.items), mostChoices)] {
		if item.node != nil {
			keys = append(keys, item.key)
		}
	}
	return keys
}

// mostChoices bounds the names that a misspelling is compared with.
const mostChoices = 1000

// merge writes n over v: tables merge, and any other value replaces. The type may be nil.
func (d *dataLoader) merge(v *draft, from source, n *tomldoc.Node, t *schema.DataType, path string) {
	t = cmp.Or(t, anyData)
	k, _ := findDataKind(t.Kind)
	_, fits := d.Value(n, tomldoc.Key{Name: path, Form: k.form, Doc: "write " + k.value})
	switch merges := n.Kind == tomldoc.Table && v.node != nil && v.node.Kind == tomldoc.Table; {
	case !fits || !d.spend(&d.values, 1+len(t.Fields), n.Pos()):
		v.faulty = true
		return
	case merges && v.isDefault:
		v.node, v.source = n, from
	case merges:
	case v.writer == from.mod && !v.isDefault:
		d.Errorf(n.KeyPos(), "%s is already set at %s", path, v.node.KeyPos()).WithHint("remove one of the two")
		return
	default:
		*v = draft{key: v.key, node: n, source: from}
		for _, f := range t.Fields {
			if standard := d.defaults[f]; standard != nil {
				v.add(d.clone(standard, n.Pos()))
			}
		}
	}
	v.writer = from.mod
	if n.Kind == tomldoc.String {
		v.text, fits = d.resolve(from.mod, n, t, path)
		v.faulty = !fits
	}
	for i, item := range n.Items() {
		if n.Kind == tomldoc.Array {
			v.items = append(v.items, &draft{})
			d.merge(v.items[i], from, item, t.Item, itemPath(path, i))
		} else if inner, ok := d.typeOfKey(t, item, path); ok {
			d.merge(v.entry(item.Key), from, item, inner, path+"."+item.Key)
		} else {
			v.faulty = true
		}
	}
}

func itemPath(list string, i int) string { return list + "[" + strconv.Itoa(i+1) + "]" }

// bytesPerValue makes the copies of a long default count for what they take to print.
const bytesPerValue = 256

// clone gives a record its own copy of a default, for later mods to merge into.
func (d *dataLoader) clone(v *draft, pos diag.Pos) *draft {
	twin := *v
	twin.items, twin.byKey = nil, nil
	if !d.spend(&d.values, len(v.items)+len(v.text)/bytesPerValue, pos) {
		return &twin
	}
	for _, item := range v.items {
		if v.byKey == nil {
			twin.items = append(twin.items, d.clone(item, pos))
		} else {
			twin.add(d.clone(item, pos))
		}
	}
	return &twin
}

// typeOfKey reports a key that a record does not have.
func (d *dataLoader) typeOfKey(table *schema.DataType, n *tomldoc.Node, path string) (*schema.DataType, bool) {
	if table.Kind != schema.DataRecord {
		return table.Item, true
	}
	if f := d.fields[table][n.Key]; f != nil {
		return f.Type, true
	}
	d.miss(n.KeyPos(), func() error {
		var names []string
		for _, f := range table.Fields[:min(len(table.Fields), mostChoices)] {
			names = append(names, f.Name)
		}
		return diag.Errorf(diag.Pos{}, "unknown field %s in %s", tomldoc.Quote(n.Key), path).
			WithHint(cmp.Or(diag.Suggest(n.Key, names), "declare it in [data_fields]"))
	})
	return nil, false
}

// resolve returns a string as scripts get it. A name is looked up in the mod that wrote it, and
// then qualified, so that it means the same to every other.
func (d *dataLoader) resolve(m *schema.Mod, n *tomldoc.Node, t *schema.DataType, path string) (string, bool) {
	switch t.Kind {
	case schema.DataEnum:
		if d.members[enumMember{t, n.Text}] {
			return n.Text, true
		}
		d.miss(n.Pos(), func() error {
			return diag.Errorf(diag.Pos{}, "%s is not a value of %s", tomldoc.Quote(n.Text), path).
				WithHint(cmp.Or(diag.Suggest(n.Text, t.Values[:min(len(t.Values), mostChoices)]), "see the field's values in [data_fields]"))
		})
	case schema.DataComponent:
		if c := find(d.loader, m.Component, n.Text, n.Pos(), false); c != nil {
			return c.Mod.Name + ":" + c.Name, true
		}
	case schema.DataEntityType:
		e := find(d.loader, m.Entity, n.Text, n.Pos(), false)
		if e != nil && (t.Abstract || !e.Abstract) {
			return e.Mod.Name + ":" + e.Name, true
		}
		if e != nil {
			d.Errorf(n.Pos(), "%s must be a type that can be spawned, and %s is abstract", path, e.Name).
				WithHint("name a type that extends it, or declare the field with abstract = true")
		}
	default:
		return n.Text, true
	}
	return "", false
}

// A dataFault is something that a value lacks.
type dataFault struct {
	node    *tomldoc.Node
	missing string
}

// firstFault reports whether a value has not been found to lack this before.
func (d *dataLoader) firstFault(v *draft, missing string) bool {
	fault := dataFault{v.node, missing}
	if d.faults[fault] || d.misses == maxMisses || d.values.spent() {
		return false
	}
	d.faults[fault] = true
	return true
}

// finish returns nil for a draft that has no value. The type may be nil.
func (d *dataLoader) finish(parent, v *draft, t *schema.DataType, path string) *schema.Datum {
	if v == nil || v.node == nil {
		return nil
	}
	t = cmp.Or(t, anyData)
	datum := &schema.Datum{Key: v.key, List: v.node.Kind == tomldoc.Array, Default: v.isDefault, Mod: v.mod, Pos: v.node.Pos()}
	add := func(item *draft, t *schema.DataType, path string) {
		if finished := d.finish(v, item, t, path); finished != nil {
			datum.Items = append(datum.Items, finished)
		}
	}
	switch {
	case v.node.Kind == tomldoc.String:
		datum.Value = v.text
		if t.Kind == schema.DataRow {
			d.checkRow(v, t.Table, path)
		}
	case t.Kind == schema.DataRecord && !d.values.spent():
		for _, f := range t.Fields {
			if v.byKey[f.Name] == nil && !f.Optional && !v.faulty && d.firstFault(v, f.Name) {
				d.lacksField(parent, v, f, path)
			}
			add(v.byKey[f.Name], f.Type, path+"."+f.Name)
		}
	case datum.List:
		for i, item := range v.items {
			add(item, t.Item, itemPath(path, i))
		}
	case v.node.Kind == tomldoc.Table:
		for _, item := range v.items {
			add(item, t.Item, path+"."+item.key)
		}
	default:
		datum.Value = v.node.Plain()
	}
	return datum
}

// lacksField suspects that a row which resembles another mod's was meant to change that one.
func (d *dataLoader) lacksField(parent, v *draft, f *schema.DataField, path string) {
	d.miss(v.node.Pos(), func() error {
		var others []string
		for _, key := range parent.keys() {
			if parent.byKey[key] != nil && parent.byKey[key].mod != v.mod {
				others = append(others, key)
			}
		}
		hint := fmt.Sprintf("give it a value: its declaration at %s has no default", f.Pos)
		if near := diag.Nearest(v.key, others); near != "" {
			hint = fmt.Sprintf("did you mean to change %q? Otherwise %s", near, hint)
		}
		return diag.Errorf(diag.Pos{}, "%s needs the field %q", path, f.Name).WithHint(hint)
	})
}

// checkRow blames a row that is gone on the mod that removed it, unless the value's mod knew of that.
func (d *dataLoader) checkRow(v *draft, t *schema.DataTable, path string) {
	if row := d.drafts[t].byKey[v.text]; row != nil && (row.node != nil || row.faulty) || !d.firstFault(v, v.text) {
		return
	}
	switch r := d.removals[rowName{t, v.text}]; {
	case r == nil:
		d.lacksRow(t, v.node)
	case r.Mod == v.mod || v.mod.DependsOn(r.Mod):
		d.Errorf(v.node.Pos(), "%s names the row %s of %s, which is removed at %s", path, tomldoc.Quote(v.text), t, r.Pos).
			WithHint("name another row")
	default:
		d.Errorf(r.Pos, "the row %s of %s is removed, and %s still names it", tomldoc.Quote(v.text), t, path).
			WithHint(fmt.Sprintf("change that value too, or remove its row; it is set at %s", v.node.Pos()))
	}
}
