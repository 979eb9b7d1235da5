package lint

import (
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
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
		}
	}
}
