package cli

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

type dataLayout struct {
	Name    string          `json:"name"`
	Mod     string          `json:"mod"`
	Values  []datumLayout   `json:"values"`
	Removed []removalLayout `json:"removed"`
}

type datumLayout struct {
	// Path has a string for each key, and a number from 1 for each place in a list.
	Path    []any  `json:"path"`
	Value   any    `json:"value"`
	Mod     string `json:"mod"`
	Default bool   `json:"default"`
	diag.Pos
}

type removalLayout struct {
	Row string `json:"row"`
	Mod string `json:"mod"`
	diag.Pos
}

func describeData(tables []*schema.DataTable) (described []dataLayout) {
	for _, t := range tables {
		d := dataLayout{Name: t.Name, Mod: t.Mod.Name, Removed: []removalLayout{}}
		d.add([]any{}, t.Root)
		for _, r := range t.Removed {
			d.Removed = append(d.Removed, removalLayout{r.Key, r.Mod.Name, r.Pos})
		}
		described = append(described, d)
	}
	return described
}

// add lists the values in a datum. A list of plain values is one, since a mod sets it whole.
func (d *dataLayout) add(path []any, datum *schema.Datum) {
	if !slices.ContainsFunc(datum.Items, func(item *schema.Datum) bool { return !datum.List || item.Value == nil }) {
		d.Values = append(d.Values, datumLayout{path, datum.Plain(), datum.Mod.Name, datum.Default, datum.Pos})
		return
	}
	for i, item := range datum.Items {
		var step any = item.Key
		if datum.List {
			step = i + 1
		}
		d.add(append(slices.Clip(path), step), item)
	}
}

func (l *layout) dataText() string {
	t := newTable("data", "value", "set by")
	for _, d := range l.Data {
		table := d.Mod + ":" + d.Name
		for _, v := range d.Values {
			name, by := table, v.Mod
			for _, step := range v.Path {
				if index, isIndex := step.(int); isIndex {
					name += "[" + strconv.Itoa(index) + "]"
				} else {
					name += "." + step.(string)
				}
			}
			if v.Default {
				by += " (default)"
			}
			t.add(name, v.valueText(), by)
		}
		for _, r := range d.Removed {
			t.add(table+"."+r.Row, "removed", r.Mod)
		}
	}
	return t.text()
}

func (d datumLayout) valueText() string {
	const longest = 64
	encoded, _ := json.Marshal(d.Value) // Data has no NaN.
	text := string(encoded)
	if s, isText := d.Value.(string); isText {
		text = strconv.Quote(s)
	}
	if short := fmt.Sprintf("%.*s", longest, text); short != text {
		return short + "…"
	}
	return text
}
