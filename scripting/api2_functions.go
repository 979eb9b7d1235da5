package scripting

import (
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/state/heap"
)

// addAPI2Functions gives a mod with api 2 the plugins' functions that need it. It returns the names that a misspelt one may be meant for.
func (m *mod) addAPI2Functions(api *heap.Table) (names []string) {
	if !isOrdinary(m.Mod) {
		return nil
	}
	functions := m.rt.app.API2Functions()
	m.addFunctions(api, functions, false)
	for _, f := range functions {
		name, _, _ := strings.Cut(f.Name, ".")
		names = append(names, name)
	}
	return slices.Compact(names)
}
