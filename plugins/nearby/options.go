package nearby

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/nearby/internal/spatial"
	"github.com/tnxrun/tnx/storage"
)

const (
	whereExample = `{ Unit = { Team = "red" } }`
	boxExample   = "box = { min = { x = 0, z = 0 }, max = { x = 10, z = 5 } }"
	cornerType   = "{ x?: number, y?: number, z?: number }"
)

// options lists the keys of a script's table of options.
var options = []framework.Param{
	{Name: "where", Type: "tnx.Fields"},
	{Name: "where_not", Type: "tnx.Fields"},
	{Name: "except", Type: "tnx.Entity"},
	{Name: "limit", Type: "number"},
	{Name: "box", Type: "{ min?: " + cornerType + ", max?: " + cornerType + " }"},
}

func fault(hint, format string, values ...any) error {
	return diag.Errorf(diag.Pos{}, format, values...).WithHint(hint)
}

// readOptions adds a script's options to the request.
func (f *finder) readOptions(c *framework.Call, table *state.Table) (err error) {
	r := &f.request
	for key, v := range table.All() {
		switch name := key.Text(); name {
		case "where", "where_not":
			err = f.readMatches(c, name, v)
		case "except":
			r.Except = v.Entity()
			if v.Kind() != state.KindEntity {
				err = fault("for example: except = self", "except must be an entity, not %s", args.Describe(v))
			}
		case "limit":
			err = r.readLimit(v)
		case "box":
			r.Box = &r.box
			err = readBox(r.Box, v)
		default:
			err = unknownOption(key)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func unknownOption(key state.Value) error {
	var names []string
	for _, option := range options {
		names = append(names, option.Name)
	}
	return fault(diag.Suggest(key.Text(), names), "there is no option %s", args.Describe(key))
}

func (r *request) readLimit(v state.Value) error {
	n := v.Number()
	if v.Kind() != state.KindNumber || n < 0 || n != math.Floor(n) {
		return fault("for example: limit = 3", "limit must be a whole number from 0, not %s", args.Describe(v))
	}
	r.Limit, r.empty = int(min(n, math.MaxInt32)), n == 0
	return nil
}

// readMatches reads a table of components that are tables of fields.
func (f *finder) readMatches(c *framework.Call, option string, components state.Value) error {
	misshapen := func(what string, v state.Value) error {
		return fault("for example: "+option+" = "+whereExample, "%s, not %s", what, args.Describe(v))
	}
	if components.Table() == nil {
		return misshapen(option+" must be a table of components", components)
	}
	for name, fields := range components.Table().All() {
		if name.Kind() != state.KindString {
			return misshapen("a key of "+option+" must be a component's name", name)
		}
		component, err := f.component(c, name.Text())
		if err != nil {
			return err
		}
		if fields.Table() == nil {
			return misshapen(component.Name+" must be a table of fields", fields)
		}
		for name, v := range fields.Table().All() {
			if name.Kind() != state.KindString {
				return misshapen("a key of "+component.Name+" must be a field's name", name)
			}
			m := Match{Not: option == "where_not"}
			if err := m.read(component, name.Text(), v); err != nil {
				return err
			}
			f.request.matches = append(f.request.matches, m.resolve(f.store))
		}
	}
	return nil
}

// A namedComponent is what a name means in a mod.
type namedComponent struct {
	mod       *schema.Mod
	name      string
	component *schema.Component
}

// component returns the one that a script names, which some type of its query must have.
func (f *finder) component(c *framework.Call, name string) (*schema.Component, error) {
	if last := &f.named; last.mod != c.Mod || last.name != name {
		component, err := c.Mod.ScriptComponent(name)
		if err != nil {
			return nil, err
		}
		*last = namedComponent{c.Mod, name, component}
	}
	component := f.named.component
	has := func(t *storage.Type) bool { return c.App.Definition(t).Has(component) }
	if len(c.Types) > 0 && !slices.ContainsFunc(c.Types, has) {
		return nil, fault("add it to the components of "+c.App.Definition(c.Types[0]).Name,
			"no entity type that the query matches has the component %s", component.Name)
	}
	return component, nil
}

// read sets the field and the value from a script's.
func (m *Match) read(component *schema.Component, name string, v state.Value) (err error) {
	m.Field, err = component.Field(name)
	if err != nil {
		return err
	}
	wanted := state.KindNumber
	switch m.Field.Kind {
	case storage.KindBool:
		wanted = state.KindBool
		if v.Bool() {
			m.Value.Number = 1
		}
	case storage.KindEnum:
		var member int
		member, err = m.Field.Member(v.Text())
		wanted, m.Value.Number = state.KindString, float64(member)
	case storage.KindName:
		wanted, m.Value.Text = state.KindString, v.Text()
	case storage.KindEntity:
		wanted, m.Value.Number = state.KindEntity, float64(v.Entity())
	default:
		m.Value.Number = v.Number()
	}
	switch {
	case v.Kind() != wanted:
		return fault("give one "+wanted.String()+" to compare it with", "cannot match %s (%s) with %s", m.Field, m.Field.Kind, args.Describe(v))
	case math.IsNaN(v.Number()):
		return fault("look for a division of zero by zero", "cannot match %s with NaN", m.Field)
	}
	return err
}

// readBox reads two corners. The box has no end where a corner, or an axis of one, is left out.
func readBox(box *spatial.Box, v state.Value) error {
	inf := math.Inf(1)
	*box = spatial.Box{Low: [3]float64{-inf, -inf, -inf}, High: [3]float64{inf, inf, inf}}
	ok := v.Table() != nil
	if ok {
		for key, corner := range v.Table().All() {
			ok = ok && (key.Text() == "min" && readCorner(&box.Low, corner) || key.Text() == "max" && readCorner(&box.High, corner))
		}
	}
	if !ok {
		return fault("for example: "+boxExample, "box must have only min and max, and those only the numbers x, y and z")
	}
	for axis, low := range box.Low {
		if high := box.High[axis]; low > high {
			return fault("order the corners with math.min and math.max", "the box's min.%[1]c is %[2]v, which is above its max.%[1]c of %[3]v", "xyz"[axis], low, high)
		}
	}
	return nil
}

// readCorner reads { x = 1, y = 2, z = 3 } or { 1, 2, 3 }, and reports whether v is such a table.
func readCorner(corner *[3]float64, v state.Value) bool {
	if v.Table() == nil {
		return false
	}
	for key, part := range v.Table().All() {
		axis := max(slices.Index([]string{"x", "y", "z"}, key.Text()), slices.Index([]float64{1, 2, 3}, key.Number()))
		if axis < 0 || part.Kind() != state.KindNumber || math.IsNaN(part.Number()) {
			return false
		}
		corner[axis] = part.Number()
	}
	return true
}
