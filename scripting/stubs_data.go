package scripting

import (
	"strings"

	"github.com/tnxrun/tnx/framework/schema"
)

// addData declares tnx.data, with a class for each table and one for its rows.
func (s *stubs) addData(tables []*schema.DataTable) {
	class := func(t *schema.DataTable) string { return "data." + t.Mod.Name + "." + t.Name }
	directory, types := declaration{Type: "tnx.Data"}, map[*schema.DataTable]string{}
	for _, t := range tables {
		types[t] = s.addDataTable(t, class(t))
	}
	for _, t := range s.mod.DataTables() {
		directory.Members = append(directory.Members, declaration{Name: stubKey(t.Name), Type: types[t]})
	}
	for _, t := range tables {
		directory.Members = append(directory.Members, declaration{Name: stubKey(t.String()), Type: types[t]})
	}
	s.Data = append(s.Data, directory)
}

// addDataTable returns the table's type.
func (s *stubs) addDataTable(t *schema.DataTable, class string) string {
	row := declaration{Type: class + ".Row", Members: rowFields(t)}
	typeOf := func(d *schema.Datum) string {
		if d.Value == nil && !d.List {
			return row.Type
		}
		return settingType(d.Value)
	}
	if t.Root.Value != nil {
		return typeOf(t.Root)
	}
	table, other := declaration{Type: class}, row.Type
	for _, d := range t.Root.Items {
		if typeOf(d) != row.Type {
			other = "any"
		}
		table.Members = append(table.Members, declaration{Name: stubKey(d.Key), Type: typeOf(d)})
	}
	s.Data = append(s.Data, row)
	if t.Root.List {
		return other + "[]"
	}
	table.Members = append(table.Members, declaration{Name: "[string]", Type: other})
	s.Data = append(s.Data, table)
	return class
}

// rowFields returns the declared fields, or else every key that any row has.
func rowFields(t *schema.DataTable) (fields []declaration) {
	if t.Type != nil {
		return dataFields(t.Type.Item)
	}
	place := map[string]int{}
	for _, row := range t.Root.Items {
		for _, d := range row.Items {
			switch at, seen := place[d.Key]; {
			case row.List:
			case !seen:
				place[d.Key], fields = len(fields), append(fields, declaration{Name: stubKey(d.Key), Type: settingType(d.Value)})
			case fields[at].Type != settingType(d.Value):
				fields[at].Type = "any"
			}
		}
	}
	return append(fields, declaration{Name: "[string]", Type: "any"})
}

func dataFields(record *schema.DataType) (fields []declaration) {
	for _, f := range record.Fields {
		d := declaration{Name: f.Name, Type: dataType(f.Type)}
		if f.Optional {
			d.Name += "?"
		}
		fields = append(fields, d)
	}
	return fields
}

func dataType(t *schema.DataType) string {
	switch t.Kind {
	case schema.DataNumber, schema.DataInteger, schema.DataString, schema.DataAny:
		return string(t.Kind)
	case schema.DataBool:
		return "boolean"
	case schema.DataEnum:
		return union(t.Values)
	case schema.DataEntityType:
		return "tnx.TypeName"
	case schema.DataComponent:
		return "tnx.ComponentName"
	case schema.DataList:
		return "(" + dataType(t.Item) + ")[]"
	case schema.DataMap:
		return "table<string, " + dataType(t.Item) + ">"
	case schema.DataRecord:
		var fields []string
		for _, f := range dataFields(t) {
			fields = append(fields, f.Name+": "+f.Type)
		}
		return "{ " + strings.Join(fields, ", ") + " }"
	}
	return "string"
}
