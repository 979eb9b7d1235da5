package cli

import (
	"fmt"
	"strconv"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

type defaultLayout struct {
	Component string `json:"component"`
	Field     string `json:"field"`
	Value     any    `json:"value"`
	Mod       string `json:"mod"`
}

type valueRange struct {
	Min float64 `json:"min"`
	Max float64 `json:"max"`
}

func describeDefaults(e *schema.Entity) []defaultLayout {
	described := []defaultLayout{}
	for _, init := range e.Defaults {
		described = append(described, defaultLayout{e.Key(init.Field.Component), init.Field.Name, asWritten(init), init.Mod.Name})
	}
	return described
}

// asWritten returns a default in the form that it has in TOML.
func asWritten(init schema.Init) any {
	switch f := init.Field; {
	case f.Kind == storage.KindBool:
		return init.Number != 0
	case f.Kind == storage.KindEnum:
		return f.Values[int(init.Number)]
	case f.Kind == storage.KindName:
		return init.Text
	case init.Max > init.Number:
		return valueRange{init.Number, init.Max}
	}
	return init.Number
}

func (d defaultLayout) valueText() string {
	switch v := d.Value.(type) {
	case string:
		return fmt.Sprintf("%.64q", v)
	case float64:
		return strconv.FormatFloat(v, 'g', 10, 64)
	case valueRange:
		return fmt.Sprintf("%.10g to %.10g", v.Min, v.Max)
	}
	return fmt.Sprint(d.Value)
}

func (l *layout) defaultsText() string {
	t := newTable("default", "on", "value", "set by")
	for _, e := range l.Entities {
		for _, d := range e.Defaults {
			t.add(d.Component+"."+d.Field, e.Name, d.valueText(), d.Mod)
		}
	}
	return t.text()
}
