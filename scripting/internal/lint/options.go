package lint

import (
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// options checks the table of options of a plugin's function, whose query finds an entity.
func (c *checker) options(f *framework.Function, given *table, found entity) {
	var names []string
	for _, option := range f.Options {
		names = append(names, option.Name)
	}
	first := c.firstUse(given, f)
	for _, part := range given.entries {
		if part.key == nil {
			continue
		}
		switch i := slices.Index(names, part.key.Value); {
		case i < 0 && first:
			c.report(part.key, fault(diag.Suggest(part.key.Value, names), "there is no option %.40q", part.key.Value), false)
		case i >= 0 && f.Options[i].Type == "tnx.Fields":
			c.fieldValues(found, part.value)
			c.fieldless(part.key.Value, part.value)
		}
	}
}

// fieldless reports a tag or an optional component that an option names with no field. A spawn would add
// it, so that looks like a test for it. Any other's empty table may be there for a script to fill.
func (c *checker) fieldless(option string, v value) {
	components, ok := v.(*table)
	if !ok || !c.firstUse(components, "fieldless") {
		return
	}
	isMarker := func(component *schema.Component) bool {
		return len(component.Fields) == 0 || slices.ContainsFunc(c.env.Game.Entities, func(t *schema.Entity) bool { return t.IsOptional(component) })
	}
	for _, outer := range components.entries {
		if fields, ok := outer.value.(*table); ok && outer.key != nil && len(fields.entries) == 0 && slices.ContainsFunc(c.componentsNamed(outer.key.Value), isMarker) {
			hint := fmt.Sprintf("to ask whether an entity has it, use the query: { with = { %q } } or { without = { %[1]q } }", outer.key.Value)
			c.report(outer.key, fault(hint, "%s names no field of %.80s, and so asks nothing of it", option, outer.key.Value), false)
		}
	}
}
