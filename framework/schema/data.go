package schema

import (
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
)

// A DataTable is one [data.NAME], after every mod has changed it.
type DataTable struct {
	Name string
	Mod  *Mod
	Pos  diag.Pos
	// Type is a map or a list of tables if [data_fields] declares the rows, and otherwise nil.
	Type *DataType
	// Root has the rows as its Items.
	Root *Datum
	// Removed lists the rows that mods have removed, and that none has written again.
	Removed []RemovedRow
}

// String returns the name that means the table in every mod, such as "base:weapons".
func (t *DataTable) String() string { return t.Mod.Name + ":" + t.Name }

// A RemovedRow is one entry of a [data_remove].
type RemovedRow struct {
	Key string
	Mod *Mod
	Pos diag.Pos
}

// A Datum is one value in a data table.
type Datum struct {
	// Key is empty for an item of a list.
	Key string
	// Value is a float64, a string or a bool, or nil for a table or a list.
	Value any
	// Items holds what is in a table or a list. Declared fields are in the order of their
	// declarations, and other keys in the order in which mods first wrote them.
	Items []*Datum
	List  bool
	// Default reports that the value comes from the declaration of its field.
	Default bool
	// Mod set the value at Pos. For a table, it is the mod that began it.
	Mod *Mod
	Pos diag.Pos
}

// Plain returns a copy of the value as a float64, string, bool, []any or map[string]any.
func (d *Datum) Plain() any {
	if d.Value != nil {
		return d.Value
	}
	if d.List {
		list := make([]any, len(d.Items))
		for i, item := range d.Items {
			list[i] = item.Plain()
		}
		return list
	}
	table := make(map[string]any, len(d.Items))
	for _, item := range d.Items {
		table[item.Key] = item.Plain()
	}
	return table
}

// A DataKind is the name of a type in [data_fields].
type DataKind string

// The kinds of data.
const (
	DataNumber  DataKind = "number"
	DataInteger DataKind = "integer"
	DataBool    DataKind = "bool"
	DataString  DataKind = "string"
	DataEnum    DataKind = "enum"
	// DataEntityType and DataComponent are strings of the form "mod:Name".
	DataEntityType DataKind = "entity_type"
	DataComponent  DataKind = "component"
	// DataRow is the key of a row in a data table.
	DataRow  DataKind = "row"
	DataList DataKind = "list"
	// DataMap is a table with any keys, and DataRecord one with declared fields.
	DataMap    DataKind = "map"
	DataRecord DataKind = "table"
	DataAny    DataKind = "any"
)

// A DataType says what a Datum may be.
type DataType struct {
	Kind DataKind
	// Values names the members of an enum.
	Values []string
	// Abstract lets an entity type be abstract.
	Abstract bool
	// Table is the one that a row is in.
	Table *DataTable
	// Item is the type of what a list or a map holds.
	Item *DataType
	// Fields is for a record.
	Fields []*DataField
}

// A DataField is one declared key of a record.
type DataField struct {
	Name string
	Type *DataType
	// Optional reports that a record may lack the field.
	Optional bool
	Mod      *Mod
	Pos      diag.Pos
}

var dataScope = scope[DataTable]{"data table", "data", func(m *Mod) *names[*DataTable] { return &m.data }}

// DataTable returns the data table that a name means in this mod, as Component does.
func (m *Mod) DataTable(name string) (*DataTable, error) {
	owner, local := split(name)
	return dataScope.find(m, name, owner, local)
}

// DataTables returns the tables that their bare names mean in this mod, in load order.
func (m *Mod) DataTables() []*DataTable {
	var tables []*DataTable
	inDependencies := map[string]int{}
	for _, owner := range slices.Concat([]*Mod{m.game.Builtin}, m.reach, []*Mod{m}) {
		for _, name := range owner.data.order {
			tables = append(tables, owner.data.byName[name])
			if owner != m && owner != m.game.Builtin {
				inDependencies[name]++
			}
		}
	}
	return slices.DeleteFunc(tables, func(t *DataTable) bool {
		switch {
		case t.Mod == m:
			return false
		case m.data.byName[t.Name] != nil:
			return true
		case t.Mod == m.game.Builtin:
			return inDependencies[t.Name] > 0
		}
		return inDependencies[t.Name] > 1
	})
}

// DependsOn reports whether other is a direct or indirect dependency.
func (m *Mod) DependsOn(other *Mod) bool {
	at, found := slices.BinarySearchFunc(m.reach, other, func(a, b *Mod) int { return a.index - b.index })
	return other == m.game.Builtin || found && m.reach[at] == other
}
