package framework

import (
	"fmt"
	"iter"
	"reflect"
	"strconv"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// Data is the rows of a data table, each as a T. They are its own copies, so nothing that is
// done to a slice or a map in one reaches scripts.
//
// A field of a struct stands for the key in its tag `tnx:"name"`, or else for the key that is
// its name apart from case and underscores. A struct need not have them all, and a key that a
// row lacks leaves the zero value.
//
//	Go                                  holds
//	float64, float32                    a number
//	int, uint8 and the like             a whole number that fits
//	bool, string                        the same; a string also an enum or the name of a row
//	*schema.Entity, *schema.Component   the definition that a string names
//	[]T, map[string]T, a struct         a list, a table, a table
//	*T                                  a T, or nil for a key that is absent
//	any                                 anything, as schema.Datum.Plain gives it
type Data[T any] struct {
	keys  []string
	rows  []T
	index map[string]int
}

// BindData reads a data table: a mod's as "mod:name", and a plugin's by its name. Call it
// in an OnLoad function or later. The error is a diag.List of all that does not fit.
func BindData[T any](a *App, name string) (*Data[T], error) {
	table, err := findData(a.Game(), name)
	if err != nil {
		return nil, diag.List{diag.From(err)}
	}
	var decoder dataDecoder
	if table.Root.Value != nil {
		decoder.fail(table.Root.Pos, "", "%s is a single value, and has no rows", table)
	}
	if table.Type != nil {
		decoder.checkFields(reflect.TypeFor[T](), table.Type.Item, table)
	}
	d := &Data[T]{rows: make([]T, len(table.Root.Items)), index: map[string]int{}}
	for i, row := range table.Root.Items {
		key := row.Key
		if table.Root.List {
			key = strconv.Itoa(i + 1)
		}
		d.keys, d.index[key] = append(d.keys, key), i
		decoder.decode(reflect.ValueOf(&d.rows[i]).Elem(), row, table.String()+"."+key)
	}
	if len(decoder.faults) > 0 {
		return nil, decoder.faults
	}
	return d, nil
}

func findData(game *schema.Game, name string) (*schema.DataTable, error) {
	owner, _, qualified := strings.Cut(name, ":")
	for _, t := range game.Data {
		if !qualified && t.Name == name && t.Mod != game.Builtin {
			return nil, diag.Errorf(diag.Pos{}, "the data table %s is a mod's", name).WithHint(fmt.Sprintf("write %q", t))
		}
		if t.String() == name || !qualified && t.Name == name {
			return t, nil
		}
	}
	for _, m := range game.Mods {
		if qualified && m.Name == owner {
			return m.DataTable(name)
		}
	}
	if qualified && owner != game.Builtin.Name {
		return nil, fmt.Errorf("%q names the mod %s, which is not loaded", name, owner)
	}
	return game.Builtin.DataTable(name)
}

// Len returns the number of rows.
func (d *Data[T]) Len() int { return len(d.rows) }

// Get returns the row of a name, and whether there is one. Those of a list are "1", "2" and so on.
func (d *Data[T]) Get(name string) (row T, ok bool) {
	if i, ok := d.index[name]; ok {
		return d.rows[i], true
	}
	return row, false
}

// All yields the rows with their names, in the order that scripts see.
func (d *Data[T]) All() iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		for i, key := range d.keys {
			if !yield(key, d.rows[i]) {
				return
			}
		}
	}
}
