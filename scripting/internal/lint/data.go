package lint

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

const dataPath api = "tnx.data"

// A datum is one of some values in a data table: one alone, or any row if the key is computed.
// What is in it is worked out when a script first asks.
type datum struct {
	path   string
	values []*schema.Datum
	// declared is nil for a table without [data_fields].
	declared *schema.DataType

	names   []string
	members map[string]*datum
	element *datum
}

// dataTable returns tnx.data.key.
func (c *checker) dataTable(key *ast.StringExpr) value {
	m, path := c.file.Mod, string(dataPath)+"."+key.Value
	owner, _, qualified := strings.Cut(key.Value, ":")
	switch {
	case qualified && c.mods[owner] != nil:
		m = c.mods[owner]
	case qualified && owner != c.env.Game.Builtin.Name:
		c.open[m] = true
		return absent{path: path}
	}
	lookup := dataName{m, key.Value}
	found, known := c.dataTables[lookup]
	if !known {
		found.table, found.err = m.DataTable(key.Value)
		c.dataTables[lookup] = found
	}
	if found.err != nil {
		f := c.finding(key, found.err, false)
		f.subject = path
		c.add(f)
		return absent{path: path}
	}
	if c.data[found.table] == nil {
		c.data[found.table] = &datum{path: found.table.String(), values: []*schema.Datum{found.table.Root}, declared: found.table.Type}
	}
	return c.data[found.table].known()
}

type dataName struct {
	mod  *schema.Mod
	name string
}

type dataLookup struct {
	table *schema.DataTable
	err   error
}

// known returns nil unless there is something to check: the keys of a table, or the values of an enum.
func (d *datum) known() value {
	if d.declared == nil && len(d.values) > 0 {
		d.index()
		if d.element != nil {
			return d
		}
	}
	if t := d.declared; t != nil && (t.Item != nil || t.Kind == schema.DataRecord || t.Kind == schema.DataEnum) {
		return d
	}
	return nil
}

// index leaves element nil if a value that is not declared is no table.
func (d *datum) index() {
	if d.members != nil {
		return
	}
	d.members = map[string]*datum{}
	if d.declared == nil && slices.ContainsFunc(d.values, func(v *schema.Datum) bool { return v.Value != nil }) {
		return
	}
	d.element = &datum{path: d.path + "[…]"}
	member := func(name string, declared *schema.DataType) *datum {
		if d.members[name] == nil {
			d.names, d.members[name] = append(d.names, name), &datum{path: d.path + "." + name, declared: declared}
		}
		return d.members[name]
	}
	if d.declared != nil {
		d.element.declared = d.declared.Item
		for _, f := range d.declared.Fields {
			member(f.Name, f.Type)
		}
	}
	for _, v := range d.values {
		d.element.values = append(d.element.values, v.Items...)
		for _, item := range v.Items {
			if !v.List {
				inner := member(item.Key, d.element.declared)
				inner.values = append(inner.values, item)
			}
		}
	}
}

func (d *datum) item() value {
	d.index()
	return d.element.known()
}

// dataMember lets a script test for a key that another mod may add, unless it is near a declared field.
func (c *checker) dataMember(d *datum, key *ast.StringExpr) value {
	if d.declared != nil && d.declared.Kind == schema.DataEnum {
		return nil // It is a method of strings.
	}
	d.index()
	if member := d.members[key.Value]; member != nil {
		return member.known()
	}
	missing := c.missing(d.path, key, c.choices(d.names))
	if f := missing.finding; d.declared != nil && d.declared.Kind == schema.DataRecord {
		if f.near() {
			f.subject = ""
		} else {
			c.add(f)
		}
	}
	return missing
}

// checkDataEnum checks a string that a value is compared with.
func (c *checker) checkDataEnum(d *datum, written *ast.StringExpr) {
	if d.declared == nil || d.declared.Kind != schema.DataEnum {
		return
	}
	if values := c.choices(d.declared.Values); values != nil && !slices.Contains(d.declared.Values, written.Value) {
		c.report(written, fault(diag.Suggest(written.Value, values), "%.80q is not a value of %s", written.Value, d.path), false)
	}
}
