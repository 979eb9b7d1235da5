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

type enumMember struct {
	enum *schema.DataType
	name string
}

// A dataKind says how a type is declared, and how its values are written.
type dataKind struct {
	kind schema.DataKind
	form tomldoc.Form
	// value is an example of one.
	value string
	// needs is the key that a declaration must have besides type, as in the example.
	needs, example string
	// aliases are what people call the type elsewhere.
	aliases string
}

var dataKinds = []dataKind{
	{kind: schema.DataNumber, form: tomldoc.AsNumber, value: "1.5", aliases: "simfloat f32 f64 float double real"},
	{kind: schema.DataInteger, form: tomldoc.AsInteger, value: "3", aliases: "i32 u32 int uint"},
	{kind: schema.DataBool, form: tomldoc.AsBool, value: "true", aliases: "boolean"},
	{kind: schema.DataString, form: tomldoc.AsString, value: `"some text"`, aliases: "name str text"},
	{kind: schema.DataEnum, form: tomldoc.AsString, value: "one of its values, in quotes", needs: "values", example: enumExample},
	{kind: schema.DataEntityType, form: tomldoc.AsString, value: `"Orc"`, aliases: "entity type"},
	{kind: schema.DataComponent, form: tomldoc.AsString, value: `"CBurning"`},
	{kind: schema.DataRow, form: tomldoc.AsString, value: "a row's name, in quotes", needs: "of", example: `{ type = "row", of = "weapons" }`, aliases: "ref reference"},
	{kind: schema.DataList, form: tomldoc.AsArray, value: "[first, second]", needs: "of", example: `{ type = "list", of = "number" }`, aliases: "array"},
	{kind: schema.DataMap, form: tomldoc.AsTable, value: "{ key = value }", needs: "of", example: `{ type = "map", of = "number" }`, aliases: "dict"},
	{
		kind: schema.DataRecord, form: tomldoc.AsTable, value: "{ field = value }", needs: "fields",
		example: `{ type = "table", fields = { gold = "integer" } }`, aliases: "struct object record",
	},
	{kind: schema.DataAny, form: tomldoc.AsAnything},
}

// anyData stands in for a type that is undeclared or faulty.
var anyData = &schema.DataType{Kind: schema.DataAny}

func findDataKind(kind schema.DataKind) (dataKind, bool) {
	if at := slices.IndexFunc(dataKinds, func(k dataKind) bool { return k.kind == kind }); at >= 0 {
		return dataKinds[at], true
	}
	return dataKind{}, false
}

func dataKindNames() (names []string) {
	for _, k := range dataKinds {
		names = append(names, string(k.kind))
	}
	return names
}

var (
	dataItemShape = tomldoc.Shape{Name: "the type of an item", Keys: []tomldoc.Key{
		{Name: "type", Form: tomldoc.AsString, Required: true, Doc: "what it holds", Example: `type = "number"`},
		{Name: "values", Form: tomldoc.AsStrings, Doc: "the members of an enum", Example: `values = ["melee", "ranged"]`},
		{Name: "of", Form: tomldoc.AsString | tomldoc.AsTable, Doc: "the type of what a list or a map holds, or the data table of a row", Example: `of = "number"`},
		{Name: "fields", Form: tomldoc.AsTable, Doc: "the fields of a table", Example: `fields = { gold = "integer" }`},
		{Name: "abstract", Form: tomldoc.AsBool, Doc: "whether an entity type may be abstract", Example: "abstract = true"},
	}}
	dataFieldShape = tomldoc.Shape{Name: "a field of data", Keys: slices.Concat(dataItemShape.Keys, []tomldoc.Key{
		{Name: "default", Form: tomldoc.AsAnything, Doc: "the value in a row that gives none"},
		{Name: "optional", Form: tomldoc.AsBool, Doc: "whether a row may give none, so that it reads as nil", Example: "optional = true"},
	})}
)

// declareFields reads a [data_fields.NAME], of the table's owner or of a mod that adds to its rows.
func (d *dataLoader) declareFields(m *discover.Mod, t *schema.DataTable, n *tomldoc.Node) {
	if _, ok := d.Value(n, tomldoc.Key{Name: n.Key, Form: tomldoc.AsTable, Example: `data_fields.weapons = { damage = "number" }`}); !ok {
		return
	}
	if t.Type == nil && t.Mod != m.Mod {
		d.Errorf(n.KeyPos(), "mod %s declares no fields for %s, so none can be added", t.Mod.Name, t).
			WithHint("its rows can have any key: write yours in [data]")
		return
	}
	if t.Type == nil {
		t.Type = &schema.DataType{Kind: schema.DataMap, Item: &schema.DataType{Kind: schema.DataRecord}}
	}
	for _, item := range n.Items() {
		f := d.addField(m.Mod, t.Type.Item, item)
		if f != nil && t.Mod != m.Mod && !f.Optional && d.defaults[f] == nil {
			f.Optional = true
			d.Errorf(f.Pos, "field %s is added to another mod's rows, which cannot know of it", f.Name).
				WithHint("give it a default, or optional = true")
		}
	}
}

// addField returns nil if the record has one of that name.
func (d *dataLoader) addField(m *schema.Mod, record *schema.DataType, n *tomldoc.Node) *schema.DataField {
	if first := d.fields[record][n.Key]; first != nil {
		d.Errorf(n.KeyPos(), "field %s is already declared at %s", n.Key, first.Pos).WithHint("rename or remove one of the two")
		return nil
	}
	d.Identifier(n.KeyPos(), "field", n.Key)
	t, r := d.dataType(m, n, dataFieldShape)
	f := &schema.DataField{Name: n.Key, Type: t, Mod: m, Pos: n.KeyPos()}
	optional, standard := r.Get("optional"), r.Get("default")
	f.Optional = optional != nil && optional.Bool
	switch {
	case standard != nil && f.Optional:
		d.Errorf(optional.KeyPos(), "field %s has a default, so it is never absent", f.Name).WithHint("remove either default or optional")
	case standard != nil:
		d.defaults[f] = &draft{key: f.Name}
		d.merge(d.defaults[f], source{m, true}, standard, t, "the default of "+f.Name)
	case t == anyData || r.Faulty("default") || r.Faulty("optional"):
		f.Optional = true // So that no row is blamed.
	}
	if d.fields[record] == nil {
		d.fields[record] = map[string]*schema.DataField{}
	}
	record.Fields, d.fields[record][f.Name] = append(record.Fields, f), f
	return f
}

// dataType reads the name of a type, or a table that describes one.
func (d *dataLoader) dataType(m *schema.Mod, n *tomldoc.Node, shape tomldoc.Shape) (*schema.DataType, tomldoc.Record) {
	var r tomldoc.Record
	name := n
	if n.Kind == tomldoc.Table {
		r = d.Record(n, shape)
		name = r.Get("type")
	} else {
		name, _ = d.Value(n, tomldoc.Key{Name: n.Key, Form: tomldoc.AsString | tomldoc.AsTable, Example: n.Key + ` = { type = "number", default = 1 }`})
	}
	if name == nil {
		return anyData, r
	}
	k, known := findDataKind(schema.DataKind(name.Text))
	if !known {
		d.miss(name.Pos(), func() error {
			return diag.Errorf(diag.Pos{}, "%s is not a type of data", tomldoc.Quote(name.Text)).WithHint(dataKindHint(name.Text))
		})
		return anyData, r
	}
	for _, key := range dataItemShape.Names()[1:] {
		if given := r.Get(key); given != nil && key != k.needs && (key != "abstract" || k.kind != schema.DataEntityType) {
			d.Errorf(given.KeyPos(), "the type %q does not take the key %q", k.kind, key).WithHint("remove it, or change the type")
		}
	}
	detail := r.Get(k.needs)
	switch {
	case k.needs == "":
		return &schema.DataType{Kind: k.kind, Abstract: r.Get("abstract") != nil && r.Get("abstract").Bool}, r
	case r.Faulty(k.needs):
	case detail == nil || k.kind == schema.DataEnum && len(detail.Items()) == 0:
		d.Errorf(name.Pos(), "the type %q needs %q", k.kind, k.needs).WithHint("for example: " + k.example)
	default:
		return d.compoundType(m, k, detail), r
	}
	return anyData, r
}

// compoundType reads the key that a kind needs.
func (d *dataLoader) compoundType(m *schema.Mod, k dataKind, detail *tomldoc.Node) *schema.DataType {
	t := &schema.DataType{Kind: k.kind}
	switch k.kind {
	case schema.DataEnum:
		for _, v := range detail.Items() {
			if d.members[enumMember{t, v.Text}] {
				d.Errorf(v.Pos(), "the enum has the value %s twice", tomldoc.Quote(v.Text)).WithHint("remove one of the two")
			}
			t.Values, d.members[enumMember{t, v.Text}] = append(t.Values, v.Text), true
		}
	case schema.DataRow:
		if _, ok := d.Value(detail, tomldoc.Key{Name: detail.Key, Form: tomldoc.AsString, Example: k.example}); ok {
			t.Table = find(d.loader, m.DataTable, detail.Text, detail.Pos(), d.tables.spent())
		}
		if t.Table == nil {
			return anyData
		}
	case schema.DataRecord:
		for _, n := range detail.Items() {
			d.addField(m, t, n)
		}
	default:
		t.Item, _ = d.dataType(m, detail, dataItemShape)
	}
	return t
}

func dataKindHint(name string) string {
	if strings.ContainsAny(name, "[<") {
		return `write a list as { type = "list", of = "number" }`
	}
	for _, k := range dataKinds {
		if slices.Contains(strings.Fields(k.aliases), strings.ToLower(name)) {
			return "use " + cmp.Or(k.example, fmt.Sprintf("%q", k.kind))
		}
	}
	return diag.Suggest(name, dataKindNames())
}
