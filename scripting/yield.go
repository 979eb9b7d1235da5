package scripting

import (
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/state/heap"
)

// firmFunctions returns the plugins' functions that every mod has.
func firmFunctions(app *framework.App) []framework.Function {
	return slices.DeleteFunc(slices.Clone(app.Functions()), func(f framework.Function) bool { return f.Yields })
}

// yieldingFunctions returns those that only api 2 has, if no other has taken their names.
func yieldingFunctions(app *framework.App) []framework.Function {
	firm := firmFunctions(app)
	return slices.DeleteFunc(slices.Clone(app.Functions()), func(f framework.Function) bool {
		return !f.Yields || slices.ContainsFunc(firm, func(other framework.Function) bool { return overlaps(other.Name, f.Name) })
	})
}

// addYielding adds them to the tnx of a mod with api 2. It returns the names that a misspelt one may be meant for.
func (m *mod) addYielding(api *heap.Table) (names []string) {
	if !isOrdinary(m.Mod) {
		return nil
	}
	functions := yieldingFunctions(m.rt.app)
	m.addFunctions(api, functions, false)
	for _, f := range functions {
		name, _, _ := strings.Cut(f.Name, ".")
		names = append(names, name)
	}
	return slices.Compact(names)
}
